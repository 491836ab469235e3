package sim

import (
	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/interp/lang"
)

// withholds reports whether a company keeps an event from the mod. The stop event is raised all the same, as the plugin makes up for it.
func (c *client) withholds(name string) bool {
	event := lang.FindEvent(name)
	return c.stage.IsAtCompany && event != nil && event.Is(lang.Withheld) && event != lang.ClassicStop
}

// contextAtCompany returns what the mod adds to a conversation's opening context. At a company, the mod is not shown the rest of it.
func (c *client) contextAtCompany() []string {
	if !c.stage.IsAtCompany || !company.NeedsContext(c.stage.Pack) {
		return nil
	}
	e := fields{"blocks": []fields{}}
	return c.send(lang.PromptContext.Name, e, nil, giving(e)).Context
}

// cannotAttach reports whether the mod would change the text of a mentioned file, which it cannot at a company.
func (c *client) cannotAttach(text string) bool {
	if !c.stage.IsAtCompany || !c.reaches(lang.PromptAttachment.Name) {
		return false
	}
	o := c.send(lang.PromptAttachment.Name, fields{"type": "file", "text": text}, nil, echo)
	return o.denied() || o.result["text"] != text
}
