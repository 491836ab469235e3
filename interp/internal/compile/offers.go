package compile

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/spec/slash"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

var validLabel = lazy.Regexp(spec.LabelPattern)

func (c *compiler) checkLabel(n *yamltree.Node, what string) {
	if !c.scope.Checked && !validLabel().MatchString(n.Text) {
		d := c.problems.Errorf(n.Pos, "bad-name", "%s may have only letters, digits, - and _, and at most 64 of them", what)
		if bare := strings.TrimPrefix(n.Text, "/"); validLabel().MatchString(bare) {
			d.Hintf("Leave out the slash.").Replace(n.Locate(0), n.Text, bare)
		}
	}
}

// offer compiles what commands and tools have in common. It returns nil after a problem.
func (c *compiler) offer(pair yamltree.Pair, section spec.Section, event *lang.Event, e lang.Type) *Hook {
	name, n := pair.Key.Text, pair.Value
	c.checkLabel(pair.Key, section.What+"'s name")
	if !c.group(n, section, c.misplacedInHook) {
		return nil
	}
	c.uses(map[bool]string{false: "commands", true: "tools"}[event == lang.OwnTool], pair.Key.Pos)
	// A fault takes the place of the answer.
	h := &Hook{Hook: lang.Hook{ID: name, Pos: pair.Key.Pos, Events: []*lang.Event{event}}, onError: denyOnError}
	at := c.start(h)
	h.Offer = &Offer{Name: name, Description: constant(name), Conditions: c.conditions(n, at.scope)}
	if description := n.Get("description"); description != nil {
		h.Offer.Description = c.shownText(description, "description", at.scope)
	}
	at.scope.Declare("e", e)
	if at.conditional = true; n.Get("do") != nil {
		h.Do = c.steps(n.Get("do"), "do", at)
	}
	c.add(h)
	return h
}

// commandNames lists the mod's own.
func commandNames(root *yamltree.Node) (names []string) {
	if n := root.Get("commands"); n != nil {
		for _, pair := range n.Pairs {
			names = append(names, pair.Key.Text)
		}
	}
	return names
}

func (c *compiler) commands(root *yamltree.Node) {
	event := lang.FindEvent("command.run")
	e, _ := eventTypes([]*lang.Event{event}, toolFilter{})
	for _, pair := range c.entries(root, "commands") {
		if slices.Contains(slash.BuiltIn(), strings.ToLower(pair.Key.Text)) {
			c.problems.Errorf(pair.Key.Pos, "name-taken", "Claude Code has a command /%s of its own", pair.Key.Text).Hintf("Choose another name.")
		}
		if h := c.offer(pair, spec.Command, event, e); h != nil {
			if h.Offer.Immediate = c.flag(pair.Value, "immediate"); h.Offer.Immediate {
				c.mod.Immediate = append(c.mod.Immediate, h.ID)
			}
			if len(h.Do) == 1 && h.Do[0].Action != nil && h.Do[0].Action.Name == "tell" {
				c.problems.Warnf(h.Do[0].Pos, "misplaced-action", "this command would show nothing, and Claude would not start on it").
					Hintf("To have Claude act, use relay. To only leave it a note, add a reply for the person.")
			}
			c.mod.Commands = append(c.mod.Commands, h.ID)
			c.needs(protocol.Command{})
			c.serve(lang.Trigger{Event: event.Name})
		}
	}
}

// ownToolNames notes the names of the mod's tools, and returns the type of mod.tools.
func (c *compiler) ownToolNames(root *yamltree.Node) lang.Type {
	all := lang.ObjectOf()
	for _, pair := range c.entries(root, "tools") {
		c.mod.Tools = append(c.mod.Tools, pair.Key.Text)
		all.Fields = append(all.Fields, lang.Text.Field(pair.Key.Text, ""))
	}
	return all
}

func (c *compiler) ownTools(root *yamltree.Node) {
	for _, pair := range c.entries(root, "tools") {
		input, inputType := c.inputSchema(pair.Value.Get("input"))
		h := c.offer(pair, spec.Tool, lang.OwnTool, lang.ObjectOf(
			inputType.Tainted(lang.Private).Named("input", ""),
			lang.Text.Field("tool", ""), lang.Text.Field("tool_use_id", ""), lang.Text.Field("agentId", ""),
		))
		if h == nil {
			continue
		}
		h.Offer.Input = input
		c.needs(protocol.Tool{})
		pattern := ToolPattern(ToolMatcher(lang.ToolName("*", h.ID)))
		c.serve(lang.Trigger{Event: lang.OwnTool.Name, Tools: pattern, Guards: true})
		c.serve(lang.Trigger{Event: "tool.check", Tools: pattern})
	}
}
