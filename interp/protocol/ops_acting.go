package protocol

// Choose asks the person a question. The answer is their text, in which several options are joined by commas.
// It fails on Esc, and with nobody there.
type Choose struct {
	Question string   `json:"question"`
	Options  []string `json:"options"`
	Multiple bool     `json:"multiple,omitempty"`
}

// CallTool calls a tool as Claude would: past every hook, and under the person's permissions. The answer is a Called.
type CallTool struct {
	Tool  string         `json:"tool"`
	Input map[string]any `json:"input"`
}

// OwnCallPrefix starts the tool_use_id of such a call.
const OwnCallPrefix = "toolu_plugin_agent_"

// Called is a tool's result, or the reason for which it was refused.
type Called struct {
	Text    string  `json:"text"`
	IsError bool    `json:"isError,omitempty"`
	Deny    *string `json:"deny,omitempty"`
}

// Slash runs a slash command, and is answered when that is done.
type Slash struct {
	Command string `json:"command"`
	Args    string `json:"args"`
}

// Fork asks a copy of the conversation. The answer is its text.
type Fork struct {
	Prompt string `json:"prompt"`
}

// Copy fills the clipboard, if there is a screen.
type Copy struct {
	Text string `json:"text"`
}

// Sound plays a file, or else the named tone, where the host can.
type Sound struct {
	Name string `json:"name,omitempty"`
	Path string `json:"path,omitempty"`
}

func (Choose) Op() string   { return "choose" }
func (CallTool) Op() string { return "callTool" }
func (Slash) Op() string    { return "slash" }
func (Fork) Op() string     { return "fork" }
func (Copy) Op() string     { return "copy" }
func (Sound) Op() string    { return "sound" }
