package transcript

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/text/lazy"
)

// A Kind is a sort of Item.
type Kind uint8

// The kinds. An Answer ends a turn, unless a SentBack follows.
const (
	Prompt Kind = iota + 1
	Call
	Result
	Answer
	SentBack
)

// An Item is one thing that happened.
type Item struct {
	Kind Kind
	Time time.Time
	// Row tells its line from all others. A session that is resumed or forked may repeat the lines of another.
	Row string
	// Cwd and Branch are as they were. Agent is empty in the main conversation.
	Cwd, Branch, Agent, Model string
	// Text is that of a Prompt, a Result or an Answer.
	Text string
	// Origin is a Prompt's, by the names that events have.
	Origin string
	// ID joins a Result to its Call.
	ID, Tool string
	// JSON is a Call's input, or the tool's own record of a Result.
	JSON string
	// IsError is a Result's, and Ran means that it is no refusal.
	IsError, Ran bool
}

// A row has the fields of a line that count. It is read with gjson, as encoding/json takes several times as long.
type row struct {
	Item
	kind, permission    string
	message, attachment gjson.Result
	isMeta, isSidechain bool
}

func parse(line []byte) ([]Item, error) {
	if !gjson.ValidBytes(line) || line[0] != '{' {
		return nil, ErrDamaged
	}
	var r row
	gjson.ParseBytes(line).ForEach(r.take)
	if r.isSidechain {
		r.Agent = cmp.Or(r.Agent, "subagent")
	}
	var items []Item
	switch content := r.message.Get("content"); {
	case r.kind == "assistant" && content.IsArray():
		items = r.fromClaude(content)
	case r.kind == "user" && (content.IsArray() || content.Type == gjson.String):
		items = r.toClaude(content)
	case r.kind == "user" || r.kind == "assistant" && content.Type != gjson.String:
		return nil, ErrDamaged
	case r.kind == "attachment" && r.attachment.Get("type").Str == "queued_command":
		items = r.prompt(textOf(r.attachment.Get("prompt")))
	}
	if items != nil && r.Time.IsZero() {
		return nil, ErrDamaged
	}
	return items, nil
}

func (r *row) take(key, value gjson.Result) bool {
	switch key.Str {
	case "type":
		r.kind = value.Str
	case "timestamp":
		r.Time, _ = time.Parse(time.RFC3339, value.Str) // A line that needs one is damaged without it.
	case "uuid":
		r.Row = value.Str
	case "cwd":
		r.Cwd = value.Str
	case "gitBranch":
		r.Branch = value.Str
	case "agentId":
		r.Agent = value.Str
	case "isSidechain":
		r.isSidechain = value.Bool()
	case "isMeta", "isCompactSummary":
		r.isMeta = r.isMeta || value.Bool()
	case "origin":
		r.Origin = value.Get("kind").Str
	case "message":
		r.message = value
	case "attachment":
		r.attachment = value
	case "toolUseResult":
		r.JSON = value.Raw
	case "permissionDecision":
		r.permission = value.Get("decision").Str
	}
	return true
}

func (r *row) fromClaude(content gjson.Result) (items []Item) {
	r.Model = r.message.Get("model").Str
	for _, block := range content.Array() {
		if input := block.Get("input"); block.Get("type").Str == "tool_use" && input.IsObject() {
			call := r.Item
			call.Kind, call.ID, call.Tool, call.JSON = Call, block.Get("id").Str, block.Get("name").Str, input.Raw
			items = append(items, call)
		}
	}
	if text := textOf(content); text != "" && r.message.Get("stop_reason").Str == "end_turn" {
		r.Kind, r.Text = Answer, text
		items = append(items, r.Item)
	}
	return items
}

func (r *row) toClaude(content gjson.Result) (items []Item) {
	for _, block := range content.Array() {
		if block.Get("type").Str == "tool_result" {
			result := r.Item
			result.Kind, result.ID, result.Text, result.IsError = Result, block.Get("tool_use_id").Str, textOf(block.Get("content")), block.Get("is_error").Bool()
			result.Ran = !result.IsError || r.permission == "accept" || strings.HasPrefix(result.Text, "Exit code ")
			items = append(items, result)
		}
	}
	if items != nil {
		return items
	}
	return r.prompt(textOf(content))
}

var (
	// A skill's line starts with its message, and that of a command which sends Claude nothing with its name.
	skill    = lazy.Regexp(`(?s)^<command-message>.*?<command-name>(.*?)</command-name>(?:\s*<command-args>(.*)</command-args>)?`)
	noPrompt = lazy.Regexp(`^(?:<(?:command-name|local-command-|bash-)|\[Request interrupted)`)
)

func (r *row) prompt(text string) []Item {
	r.Kind = Prompt
	if match := skill().FindStringSubmatch(text); match != nil {
		text = strings.TrimSpace(match[1] + " " + match[2])
	}
	switch {
	case r.isMeta && strings.HasPrefix(text, "Stop hook feedback:"):
		r.Kind = SentBack
	case r.isMeta || r.Agent != "" || text == "" || noPrompt().MatchString(text):
		return nil
	case r.Origin == "" || r.Origin == "human":
		r.Origin = "composer"
	}
	r.Text = text
	return []Item{r.Item}
}

// textOf reads content that is text, or a list of blocks.
func textOf(content gjson.Result) string {
	var texts []string
	for _, block := range content.Array() {
		if block.Type != gjson.String {
			block = block.Get("text")
		}
		if block.Str != "" {
			texts = append(texts, block.Str)
		}
	}
	return strings.Join(texts, "\n")
}
