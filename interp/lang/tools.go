package lang

import "slices"

// A Tool is one of Claude Code's own tools.
type Tool struct {
	Name string
	// Group is the name under which a hook can match it with its like.
	Group  string
	Inputs []Field
}

// The tool groups.
const (
	AnyShell = "any-shell"
	AnyEdit  = "any-edit"
	AnyRead  = "any-read"
)

// Tools lists the tools whose arguments are known. Hooks work on others too,
// with their arguments unchecked.
func Tools() []Tool { return slices.Clone(tools) }

// HostArguments lists the fields that stand beside a tool's own arguments in the host's events.
func HostArguments() []string { return []string{"tool", "tool_use_id", "agentId", "requestMeta"} }

// otherTools are Claude Code's too, with arguments that go unchecked.
var otherTools = []string{
	"Artifact", "CronCreate", "CronDelete", "CronList", "EnterPlanMode", "EnterWorktree", "ExitPlanMode", "ExitWorktree", "LSP",
	"ListAgents", "ListMcpResourcesTool", "PushNotification", "ReadMcpResourceTool", "RemoteTrigger", "ReportFindings",
	"ScheduleWakeup", "SendFile", "SendMessage", "SendUserMessage", "TaskCreate", "TaskGet", "TaskList", "TaskStop", "TaskUpdate",
	"ToolSearch", "Workflow",
}

// ToolNames lists the names of Claude Code's own tools.
func ToolNames() []string {
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	return append(names, otherTools...)
}

func input(kind Kind, name, doc string) Field {
	f := kind.Field(name, doc)
	f.NilWhenAbsent = true
	if kind != Number && kind != Switch {
		f.Type.Taint = Private
	}
	return f
}

var (
	commandInput     = input(Text, "command", "The command line.")
	descriptionInput = input(Text, "description", "What Claude says it is for.")
	filePathInput    = input(Text, "file_path", "The file.")
	shellInputs      = []Field{
		commandInput, descriptionInput,
		input(Number, "timeout", "Its time limit in milliseconds."),
		input(Switch, "run_in_background", "Whether Claude goes on without waiting."),
		input(Switch, "dangerouslyDisableSandbox", "Whether it asks to leave the sandbox."),
	}
)

var tools = []Tool{
	{"Bash", AnyShell, shellInputs},
	{"PowerShell", AnyShell, shellInputs},
	{"Monitor", AnyShell, []Field{commandInput, descriptionInput, input(Number, "timeout_ms", "Its time limit in milliseconds.")}},
	{"Edit", AnyEdit, []Field{
		filePathInput,
		input(Text, "old_string", "The text to replace."),
		input(Text, "new_string", "What replaces it."),
		input(Switch, "replace_all", "Whether every match is replaced."),
	}},
	{"Write", AnyEdit, []Field{filePathInput, input(Text, "content", "The file's new text.")}},
	{"NotebookEdit", AnyEdit, []Field{
		input(Text, "notebook_path", "The notebook."),
		input(Text, "new_source", "The cell's new text."),
		input(Text, "cell_id", "The cell."),
		input(Text, "cell_type", "code or markdown."),
		input(Text, "edit_mode", "replace, insert or delete."),
	}},
	{"Read", AnyRead, []Field{
		filePathInput,
		input(Number, "offset", "The first line."),
		input(Number, "limit", "How many lines."),
		input(Text, "pages", "Which pages of a PDF."),
	}},
	{"Grep", AnyRead, []Field{input(Text, "pattern", "What to look for."), input(Text, "glob", "Which files.")}},
	{"Glob", AnyRead, []Field{input(Text, "pattern", "Which files.")}},
	{"WebFetch", "", []Field{input(Text, "url", "The address."), input(Text, "prompt", "What Claude wants from the page.")}},
	{"WebSearch", "", []Field{
		input(Text, "query", "What to search for."),
		input(List, "allowed_domains", "The only sites to search."),
		input(List, "blocked_domains", "Sites to leave out."),
	}},
	{"Agent", "", []Field{
		descriptionInput,
		input(Text, "prompt", "The subagent's task."),
		input(Text, "subagent_type", "Its type, such as Explore."),
		input(Text, "model", "The model asked for."),
	}},
	{"Skill", "", []Field{input(Text, "skill", "The skill's name."), input(Text, "args", "What is passed to it.")}},
	{"AskUserQuestion", "", []Field{input(List, "questions", "The questions.")}},
	{"TodoWrite", "", []Field{input(List, "todos", "The whole list.")}},
}
