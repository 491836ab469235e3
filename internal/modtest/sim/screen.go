package sim

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Draw implements session.Client.
func (c *Client) Draw(paneID string, width int) ([]protocol.Node, error) {
	request := protocol.Draw{Pane: paneID, Width: width}
	if nodes, ok := c.drawings[request]; ok {
		return nodes, nil
	}
	var nodes []protocol.Node
	err := c.play(func() { nodes = c.notify(lang.Draw.Name, fields{"pane": paneID, "width": width}).View })
	c.drawings[request] = nodes
	return nodes, err
}

// Press implements session.Client.
func (c *Client) Press(button protocol.Node) error {
	return c.play(func() { c.notify(lang.Press.Name, fields{"handle": button.Handle}) })
}

func (c *Client) closePane(id string) {
	c.panes = slices.DeleteFunc(c.panes, func(open string) bool { return open == id })
}
