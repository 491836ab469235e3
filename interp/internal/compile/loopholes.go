package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// checkLoopholes warns of a hook that is valid, but sees less than its author thinks.
func (c *compiler) checkLoopholes(h *Hook, n *yamltree.Node, tools toolFilter) {
	if c.scope.Checked {
		return
	}
	c.checkMissedShell(h, n, tools)
	c.checkMissedEdits(h, tools)
	if pos, isRead := c.readAt("e.isReadOnly"); isRead && slices.Contains(h.Events, lang.FindEvent("tool.call")) && c.problems.FirstError() == nil {
		c.problems.Warnf(pos, "loophole", "e.isReadOnly is never true on tool.call").Hint = explainReadOnly
	}
}

const explainReadOnly = `Claude Code tells that only with "on: tool.check". For calls that change files, use the hook's writes key.`

// readAt finds where the hook that is being compiled reads a name.
func (c *compiler) readAt(name string) (lang.Pos, bool) {
	for _, use := range slices.Backward(c.mod.Uses) {
		if use.Hook != len(c.mod.Hooks) {
			break
		} else if use.Name == name {
			return use.Pos, true
		}
	}
	return lang.Pos{}, false
}

// readsOnly reports whether the hook reads no more of e than these fields.
func (h *Hook) readsOnly(fields ...string) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(h.Reads)), func(read string) bool {
		root, field, _ := strings.Cut(read, ".")
		return root == "e" && !slices.Contains(fields, field)
	})
}

func (c *compiler) checkMissedShell(h *Hook, n *yamltree.Node, tools toolFilter) {
	i := slices.IndexFunc(h.filterKeys, func(key string) bool { return FileFilters[key] != 0 })
	isAboutFileTools := !h.readsOnly() && !h.Refuses || h.decides(protocol.Allow)
	if i < 0 || tools.matcher == nil || tools.open || tools.mayBeIn(lang.AnyShell) || isAboutFileTools {
		return
	}
	edits, reads := tools.matcher.MatchString("Edit") && tools.matcher.MatchString("Write"), tools.matcher.MatchString("Read")
	key, example := "path", "cat or sed -i"
	switch {
	case !edits && (!reads || !h.Refuses):
		return
	case !reads:
		key, example = "writes", "sed -i or >"
	case !edits:
		key, example = "reads", "cat"
	}
	d := c.problems.Warnf(keyPos(n, "tool"), "loophole", "with this tool key, the hook misses a shell command such as %s", example).Hintf("Remove tool.")
	if given := h.filterKeys[i]; given != key {
		d.Hintf("Remove tool, and use the key %s in place of %s.", key, given)
	}
}

func (c *compiler) checkMissedEdits(h *Hook, tools toolFilter) {
	mayBe := func(tool string) bool { return tools.matcher == nil || tools.matcher.MatchString(tool) }
	if !onTools(h.Events) || !mayBe("Edit") || !mayBe("Write") || h.Reads["e.tool"] || h.Reads["e.content"] == h.Reads["e.new_string"] {
		return
	}
	for field, missed := range map[string]string{"e.content": "Edit", "e.new_string": "Write"} {
		if pos, isRead := c.readAt(field); isRead {
			c.problems.Warnf(pos, "loophole", "%s has no %s, so this misses every %[1]s", missed, field).
				Hintf("Write e.written, which is the new text of any edit, or use the hook's contains key.").Replace(pos, field, "e.written").Guess()
		}
	}
}

// An outline is what is known of a hook before its options are.
type outline struct {
	*Hook
	tools toolFilter
	// Matchers has the items that are written out, and texts the same as text.
	Matchers
	texts map[string][]string
}

// checkOverruled warns of an allow that a deny or an ask always beats.
func (c *compiler) checkOverruled(hooks []outline) {
	refusals := map[*Hook]*Step{}
	for _, h := range hooks {
		if i := slices.IndexFunc(h.Do, alwaysRefuses); i >= 0 && h.Conditions.isEmpty() && h.Once == "" && h.Cooldown == nil && h.Agent == "" {
			refusals[h.Hook] = h.Do[i]
		}
	}
	for _, h := range hooks {
		for _, step := range h.Do {
			if step.Action == nil || step.Action.Decides != protocol.Allow {
				continue
			}
			lines := exprs.PinnedLines(slices.Concat(h.When, step.When))
			for _, other := range hooks {
				refusal := refusals[other.Hook]
				if other.Hook == h.Hook {
					refusal = h.Do[max(slices.IndexFunc(h.Do, alwaysRefuses), 0)]
				}
				if what := other.covers(h, lines); refusal != nil && alwaysRefuses(refusal) && what != "" {
					c.problems.Warnf(step.Pos, "overruled", "this does nothing for %s: the %s on line %d beats an allow, wherever it stands", what, refusal.Action.Name, refusal.Pos.Line).
						Hintf("Take it out of the %s instead: with except beside runs, with ! before a path, or with unless.", refusal.Action.Name)
					break
				}
			}
		}
	}
}

func (c Conditions) isEmpty() bool { return len(c.When)+len(c.Unless) == 0 }

func alwaysRefuses(s *Step) bool {
	return s.Action != nil && (s.Action.Decides == protocol.Deny || s.Action.Decides == protocol.Ask) && s.Loop == nil && s.Conditions.isEmpty()
}

// covers names a call that an allowing hook is for, and for which the filters of o hold too. It is empty when it finds none.
func (o outline) covers(allowing outline, lines []string) string {
	hasTools := o.Tools == nil || o.tools.matcher != nil && allowing.tools.names != nil &&
		!slices.ContainsFunc(allowing.tools.known(), func(t lang.Tool) bool { return !o.tools.matcher.MatchString(t.Name) }) && !allowing.tools.open
	switch {
	case o.Hook == allowing.Hook:
		return "any call"
	case !onTools(o.Events) || !hasTools:
	case len(o.filterKeys) == 0:
		return "any call"
	case slices.Equal(o.filterKeys, []string{"runs"}) || slices.Equal(o.filterKeys, []string{"runs", "except"}) && o.Except != nil:
		for _, text := range lines {
			if line := shell.Parse(text); line.FindAll(o.Runs) != nil && line.FindAll(o.Except) == nil {
				return prose.Clip(text, 60)
			}
		}
	case len(o.filterKeys) == 1 && len(allowing.filterKeys) == 1 && FileFilters[allowing.filterKeys[0]] != 0:
		key, in := o.filterKeys[0], paths.Folders{Cwd: "/project", Root: "/project", Home: "/home"}
		applies := key == "path" || key == allowing.filterKeys[0] || key == "writes" && !allowing.tools.mayBeIn(lang.AnyRead)
		for _, text := range allowing.texts[allowing.filterKeys[0]] {
			if matched, _ := o.Globs[key].Match(paths.Target{Path: in.Abs(text)}, in); matched && applies && !strings.HasPrefix(text, "!") {
				return prose.Clip(text, 60)
			}
		}
	}
	return ""
}
