package protocol

import "encoding/json"

// An Op is something that the engine asks its host to do.
type Op interface {
	// Op is the name under which it travels.
	Op() string
}

// Next runs the chain beneath the mod. The answer is an Outcome.
type Next struct {
	// Buffer holds a streamed result back until the event is Done.
	Buffer bool `json:"buffer,omitempty"`
	// Carry is an Ask or Allow for the tool.check that lies beneath.
	Carry *Verdict `json:"carry,omitempty"`
	// Suspended lets another engine go on from here, when this is a OneShot one.
	Suspended string `json:"suspended,omitempty"`
	Changes
}

// An Outcome is what the chain beneath came to.
type Outcome struct {
	// Result is the host's own result for the event.
	Result map[string]any `json:"result,omitempty"`
	// Error is set when the chain threw.
	Error string `json:"error,omitempty"`
	// Ran tells a tool that failed from one that never started.
	Ran bool `json:"ran,omitempty"`
	// RanMillis is how long the tool ran.
	RanMillis int `json:"ranMs,omitempty"`
	// Intercepted means that a plugin beneath has answered, and the event never reached the client.
	Intercepted bool `json:"intercepted,omitempty"`
	// Trace lists the plugins beneath, outermost first.
	Trace []Link `json:"trace,omitempty"`
	// SavedTo is the file with all of a tool's result, when that is cut short and does not name it as Claude Code's would.
	SavedTo string `json:"savedTo,omitempty"`
}

// A Link is how one plugin's hook ended.
type Link struct {
	Plugin  string  `json:"plugin"`
	Outcome string  `json:"outcome"`
	Reason  string  `json:"reason,omitempty"`
	Millis  float64 `json:"ms"`
}

// Toast shows the person a passing message.
type Toast struct {
	Text string `json:"text"`
	// Millis is how long it stays; 0 leaves that to the host.
	Millis int64 `json:"ms,omitempty"`
	// Trouble must be read whole, so a host that cuts toasts short keeps it elsewhere too.
	Trouble bool `json:"trouble,omitempty"`
}

// Sleep is answered after a while.
type Sleep struct {
	Millis int64 `json:"ms"`
}

// Hold keeps a headless client from exiting until the engine abandons it.
// It is never answered.
type Hold struct{}

// Idle is answered once Claude is not in a turn.
type Idle struct{}

// Submit sends Claude a message, and is answered when it has been taken up.
type Submit struct {
	Text   string `json:"text"`
	AsUser bool   `json:"asUser,omitempty"`
}

// Record appends one line of JSON to the records.
type Record struct {
	Row string `json:"row"`
}

// Session reads facts about the session. The answer maps each field to its
// value. Besides those that mods read, there are home and repo, the repository's root.
type Session struct {
	Fields []string `json:"fields"`
}

// Env reads an environment variable. The answer is its text, empty when unset.
type Env struct {
	Name string `json:"name"`
}

// Environment is answered with all the variables, by their names.
type Environment struct{}

// Start launches a program. The answer is a Started.
type Start struct {
	Argv  []string          `json:"argv"`
	Dir   string            `json:"cwd,omitempty"`
	Env   map[string]string `json:"env,omitempty"`
	Stdin string            `json:"stdin,omitempty"`
	// PowerShell is a script to run in place of Argv on Windows.
	PowerShell string `json:"powerShell,omitempty"`
	// TimeoutMillis is for a host that can only run the program to its end, and so could not Stop it.
	TimeoutMillis int64 `json:"timeoutMs,omitempty"`
}

// Started names a running program, or says why there is none.
type Started struct {
	Process string `json:"process,omitempty"`
	// Missing is "program" or "cwd" when that does not exist.
	Missing string `json:"missing,omitempty"`
	// TimedOut means that the host has applied TimeoutMillis.
	TimedOut bool `json:"timedOut,omitempty"`
}

// Read waits for a program's next output. The answer is a Piece.
type Read struct {
	Process string `json:"process"`
}

// A Piece is some of a program's output, cut anywhere, or its end.
type Piece struct {
	Stdout string `json:"stdout,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	Exit   *Exit  `json:"exit,omitempty"`
}

// An Exit is how a program ended.
type Exit struct {
	Code   int    `json:"code"`
	Signal string `json:"signal,omitempty"`
}

// Stop ends a program and its children: with TERM, or with KILL when forced.
// After KILL a Read gives the Exit, even if a runaway child holds the pipes open.
type Stop struct {
	Process string `json:"process"`
	Force   bool   `json:"force,omitempty"`
}

// Command declares a slash command.
type Command struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Immediate   bool   `json:"immediate,omitempty"`
	// Hint says what to type after its name.
	Hint string `json:"argumentHint,omitempty"`
}

// Tool declares a tool for Claude.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Input       json.RawMessage `json:"inputSchema"`
}

// Fetch makes an HTTP request. The answer is a Response, or a WholeResponse.
type Fetch struct {
	URL           string            `json:"url"`
	Method        string            `json:"method"`
	Headers       map[string]string `json:"headers,omitempty"`
	Body          string            `json:"body,omitempty"`
	TimeoutMillis int64             `json:"timeoutMs"`
}

// A Response answers a Fetch.
type Response struct {
	Status int    `json:"status"`
	Text   string `json:"text"`
}

// A WholeResponse has the headers too, by their names in small letters.
type WholeResponse struct {
	Response
	Headers map[string]string `json:"headers,omitempty"`
}

// Model asks a small model. The answer is its text: with Choices, one of them or nothing.
type Model struct {
	Prompt  string   `json:"prompt"`
	Choices []string `json:"choices,omitempty"`
	// Model names another than the small one.
	Model string `json:"model,omitempty"`
}

func (Command) Op() string     { return "command" }
func (Tool) Op() string        { return "tool" }
func (Fetch) Op() string       { return "fetch" }
func (Model) Op() string       { return "model" }
func (Next) Op() string        { return "next" }
func (Toast) Op() string       { return "toast" }
func (Sleep) Op() string       { return "sleep" }
func (Hold) Op() string        { return "hold" }
func (Idle) Op() string        { return "idle" }
func (Submit) Op() string      { return "submit" }
func (Record) Op() string      { return "record" }
func (Session) Op() string     { return "session" }
func (Env) Op() string         { return "env" }
func (Environment) Op() string { return "environment" }
func (Start) Op() string       { return "start" }
func (Read) Op() string        { return "read" }
func (Stop) Op() string        { return "stop" }
