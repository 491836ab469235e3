package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/modctl/modctl/interp/protocol"
)

// A test looks at views the way the desktop app does.
const surface = "desktop"

// A reply answers a control request.
type reply struct {
	RequestID string `json:"request_id"`
	Error     string
	Response  json.RawMessage
}

// request sends a control request. Its reply comes on the channel.
func (c *Client) request(subtype string, fields map[string]any) (<-chan reply, error) {
	id, replied := "", make(chan reply, 1)
	c.update(func() {
		id = fmt.Sprint(subtype, len(c.replies))
		c.replies[id] = replied
	})
	fields["subtype"], fields["surface"] = subtype, surface
	return replied, c.write(map[string]any{"type": "control_request", "request_id": id, "request": fields})
}

// An element is a part of what Claude Code would draw, or else its text.
type element struct {
	text  string
	Type  string
	Props struct {
		Color, Wrap, FlexDirection, BorderStyle, Label, Href, Key, Hotkey string
		Bold, DimColor                                                    bool
		Gap                                                               int
	}
	Press    struct{ Handle int }
	Children []element
}

func (e *element) UnmarshalJSON(data []byte) error {
	type fields element
	if json.Unmarshal(data, &e.text) == nil {
		return nil
	}
	return json.Unmarshal(data, (*fields)(e))
}

func nodesOf(elements ...element) (nodes []protocol.Node) {
	for _, e := range elements {
		switch p := e.Props; e.Type {
		case "Text":
			var text strings.Builder
			for _, child := range e.Children {
				text.WriteString(child.text)
			}
			nodes = append(nodes, protocol.Node{Kind: "text", Text: text.String(), Color: p.Color, Bold: p.Bold, Dim: p.DimColor, Wrap: p.Wrap})
		case "Link":
			nodes = append(nodes, protocol.Node{Kind: "link", Text: p.Label, URL: p.Href})
		case "Button":
			nodes = append(nodes, protocol.Node{Kind: "button", Text: p.Label, ID: p.Key, Key: p.Hotkey, Handle: e.Press.Handle})
		case "Box":
			nodes = append(nodes, protocol.Node{Kind: p.FlexDirection, Border: p.BorderStyle, Gap: p.Gap, Children: nodesOf(e.Children...)})
		}
	}
	return nodes
}

// Draw implements session.Client.
func (c *Client) Draw(paneID string, width int) ([]protocol.Node, error) {
	site := map[string]any{"component": "Pane", "instance_id": paneID, "props": map[string]any{"bodyColumns": width}}
	if paneID == "" {
		site["component"], site["instance_id"] = "AbovePrompt", "band"
	}
	replied, err := c.request("ui_render", site)
	if err != nil {
		return nil, err
	}
	select {
	case r := <-replied:
		if r.Error != "" {
			return nil, errors.New(r.Error)
		}
		var drawn struct{ Tree element }
		err := json.Unmarshal(r.Response, &drawn)
		return nodesOf(drawn.Tree), err
	case <-time.After(restLimit):
		return nil, errors.New("the client did not draw the view")
	}
}

// Press implements session.Client.
func (c *Client) Press(button protocol.Node) error {
	c.update(func() { c.programsBefore = c.stage.Programs.Count() })
	if err := c.standIns.Install(); err != nil {
		return err
	}
	_, err := c.request("ui_press", map[string]any{"plugin": c.stage.Pack.Name, "handle": button.Handle, "key": button.ID})
	return errors.Join(err, c.Settle())
}
