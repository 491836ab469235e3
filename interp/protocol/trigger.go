package protocol

// A Trigger outlines some hooks: enough for a host to skip the events that
// cannot match, and to refuse the right events
// when the engine is gone.
type Trigger struct {
	Event string `json:"event"`
	// Tools is as in lang.Trigger.
	Tools string `json:"tools,omitempty"`
	// Clues are absent when any event may match. Otherwise one of them must hold.
	Clues []Clue `json:"clues,omitempty"`
	// Guards and GuardsResult are as in lang.Trigger.
	Guards       bool `json:"guards,omitempty"`
	GuardsResult bool `json:"guardsResult,omitempty"`
	// Fields and Result are nil, which stands for all of the event and of the result beneath.
	//
	// Deprecated: They kept messages to a plugin's engine short, and a plugin has none.
	Fields []string `json:"fields,omitzero"`
	Result []string `json:"result,omitzero"`
}

// A Clue is text without which a hook cannot match. It holds when the field has
// one of AnyOf in it, in any letter case, and one of Then holds too, if there
// are any. Whenever the field might hide the text, it counts as having it.
type Clue struct {
	Field string  `json:"field"`
	As    Reading `json:"as"`
	// AnyOf is ASCII, in small letters.
	AnyOf []string `json:"anyOf"`
	Then  []Clue   `json:"then,omitempty"`
}

// A Reading says how a field can hide text.
type Reading string

// The readings.
const (
	// AsText hides nothing.
	AsText Reading = "text"
	// AsLine is a shell line, which can put a word together from quoted parts, escapes, braces and variables.
	AsLine Reading = "line"
	// AsPath is a file, the start of whose path is hidden unless it is absolute. No clue has it: a link can hide all of a path.
	AsPath Reading = "path"
)
