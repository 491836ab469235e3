package protocol

// Status replaces the plugin's status line. Empty text clears it.
type Status struct {
	Text string `json:"text"`
}

// Print adds a line to the transcript, which Claude does not see.
type Print struct {
	Text string `json:"text"`
}

// Notify raises a desktop notice.
type Notify struct {
	Text string `json:"text"`
}

// Fill adds a draft to the prompt box.
type Fill struct {
	Text string `json:"text"`
}

// Open opens a pane. The answer is why it cannot be seen on a screen that is
// there, or empty.
type Open struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Rows is how tall it would like to be.
	Rows int `json:"rows"`
	// Focus gives it the keyboard.
	Focus bool `json:"focus,omitempty"`
}

// Close closes a pane.
type Close struct {
	ID string `json:"id"`
}

// Redraw has the host ask again for the views that it shows.
type Redraw struct{}

// Draw is the fields of the event that asks for a view.
type Draw struct {
	// Pane is a pane's ID, or empty for the band.
	Pane  string `json:"pane,omitempty"`
	Width int    `json:"width"`
}

// Press is the fields of the event for a button.
type Press struct {
	Handle int `json:"handle"`
}

// A Node is a part of a view.
type Node struct {
	// Kind is text, row, column, link or button.
	Kind string `json:"kind"`
	// Text is also the label of a link or button.
	Text  string `json:"text,omitempty"`
	Color string `json:"color,omitempty"`
	Bold  bool   `json:"bold,omitempty"`
	Dim   bool   `json:"dim,omitempty"`
	// Wrap and Border are in the host's words, such as truncate-end and round.
	Wrap     string `json:"wrap,omitempty"`
	Border   string `json:"border,omitempty"`
	Gap      int    `json:"gap,omitempty"`
	Children []Node `json:"children,omitempty"`
	URL      string `json:"url,omitempty"`
	// Key presses a button, whose ID stays the same from one drawing to the next.
	Key    string `json:"key,omitempty"`
	ID     string `json:"id,omitempty"`
	Handle int    `json:"handle,omitempty"`
}

func (Status) Op() string { return "status" }
func (Print) Op() string  { return "print" }
func (Notify) Op() string { return "notify" }
func (Fill) Op() string   { return "fill" }
func (Open) Op() string   { return "open" }
func (Close) Op() string  { return "close" }
func (Redraw) Op() string { return "redraw" }
