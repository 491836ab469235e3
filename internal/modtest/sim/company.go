package sim

import (
	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
)

// withholds reports whether a company keeps an event from the mod. The plugin makes up for stop, and so it is raised all the same.
func (c *Client) withholds(name string) bool {
	event := lang.FindEvent(name)
	return c.stage.IsAtCompany && event != nil && event.Is(lang.Withheld) && event != lang.ClassicStop
}

func (c *Client) announceGaps() {
	if notice := company.Notice(c.stage.Pack); c.stage.IsAtCompany && notice != "" {
		c.see(session.Toast, notice)
	}
}

// contextAtCompany returns what the mod adds to a conversation's opening context, of which it sees nothing there.
func (c *Client) contextAtCompany() []string {
	if !c.stage.IsAtCompany || !company.NeedsContext(c.stage.Pack) {
		return nil
	}
	e := fields{"blocks": []fields{}}
	return c.send(lang.PromptContext.Name, e, nil, giving(e)).Context
}

// cannotAttach reports whether the mod would change the text of a mentioned file, which it cannot at a company.
func (c *Client) cannotAttach(text string) bool {
	if !c.stage.IsAtCompany || !c.reaches(lang.PromptAttachment.Name) {
		return false
	}
	o := c.send(lang.PromptAttachment.Name, fields{"type": "file", "text": text}, nil, echo)
	return o.denied() || o.result["text"] != text
}
