package actions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func reply() *lang.Action {
	return &lang.Action{
		Name:  "reply",
		Title: "Give the answer",
		Can:   "answer EVENTS",
		Doc: "Answers one of the mod's commands or tools, and ends its steps. In a rule, it answers in the place of a slash command, a shell command or a connector's tool, which then does not run. " +
			"It can also answer a prompt, which Claude then never sees.",
		Example: `on: command.run
when: e.command == "usage"
do:
  - reply: Ask the platform team for this month's figures.`,
		Keys:    []lang.Key{{Name: "value", Label: "Answer", Form: lang.ValueForm, Required: true, Doc: "The answer, as text. A list or a group of keys is sent as JSON."}},
		Whole:   true,
		Decides: protocol.Reply,
		Check:   checkReply,
		Run:     runReply,
	}
}

func isShell(tool string) bool {
	return slices.Contains([]string{"bash", "powershell", lang.AnyShell}, strings.ToLower(tool))
}

func isServerTool(tool string) bool { return strings.HasPrefix(strings.ToLower(tool), "mcp__") }

func mayBeShell(tool string) bool {
	return isShell(tool) || strings.ContainsAny(tool, "*?") && !isServerTool(tool)
}

// takesText reports whether Claude Code accepts plain text as a tool's result. The others each have a form of their own.
func takesText(tool string) bool { return isShell(tool) || isServerTool(tool) }

func checkReply(site *lang.Site) {
	for _, event := range site.Events {
		switch {
		case event != lang.OwnTool && event != lang.CommandRun && event != lang.ToolCall && event != lang.PromptSubmit:
			site.Errorf(site.Pos, checks.MisplacedAction, "%s is no prompt, command or tool call, so reply would do nothing", event.Title()).
				Hintf("To tell Claude something, use tell. To tell the person, use toast or print.")
		case site.After:
			site.Errorf(site.Pos, checks.MisplacedAction, "in after, %s has been answered already", event.Title()).Hintf("To change the answer, use rewrite.")
		case event == lang.ToolCall && (site.Tools == nil || slices.ContainsFunc(site.Tools, func(tool string) bool { return !takesText(tool) })):
			site.Errorf(site.Pos, checks.MisplacedAction, "Claude Code takes a reply only in the place of a shell command or a connector's tool").
				Hintf("Name such tools in tool, or use deny.")
		default:
			continue
		}
		return
	}
}

func runReply(step *lang.Step) (any, error) {
	if tool := lang.Format(step.Fields["tool"]); step.Event == lang.ToolCall && !takesText(tool) {
		return nil, fmt.Errorf(messages.TakesNoReply, tool)
	}
	step.Verdict = &protocol.Verdict{Decision: protocol.Reply, Reason: strings.TrimRight(step.Mod.Mask(lang.Payload(step.Args.Value("value"))), "\n")}
	return nil, nil
}
