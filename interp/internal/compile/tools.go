package compile

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

// A toolFilter is what is known before the mod runs of the tools that a hook matches.
type toolFilter struct {
	// matcher is nil when any tool may match.
	matcher *regexp.Regexp
	// open means that tools may match whose arguments are not known.
	open bool
	// names are as written, with the mod's own tools in full. They are nil when matcher is.
	names []string
}

func (c *compiler) tools(h *Hook, hook *yamltree.Node) toolFilter {
	n := hook.Get("tool")
	switch {
	case n == nil && hook.Get("runs") != nil:
		return toolFilter{matcher: ToolMatcher(lang.AnyShell), names: []string{lang.AnyShell}}
	case n == nil:
		return toolFilter{}
	}
	var names []string
	fromOptions := false
	h.Tools = c.filter(n, "tool", func(item *yamltree.Node) {
		for _, name := range InFull(&c.mod.Manifest, "*", item.Text) {
			c.checkToolName(item, name)
			c.uses("tool: "+name, item.Pos)
			names = append(names, name)
		}
	})
	for _, item := range n.Each() {
		if exprs.HasExpression(item.Text) {
			fromOptions = true
			for _, name := range toolNames(c.fillInOptions(item.Text, func(o lang.Option) string { return lang.Format(o.Default) })) {
				c.uses("may be tool: "+name, item.Pos)
			}
		}
	}
	if fromOptions || len(names) == 0 {
		return toolFilter{open: true}
	}
	return toolFilter{ToolMatcher(names), slices.ContainsFunc(names, hasUnknownInputs), names}
}

// InFull writes out the names of the mod's own tools among those of a tool key.
func InFull(m *lang.Manifest, plugin string, value any) []string {
	names := toolNames(value)
	for i, name := range names {
		if own := slices.IndexFunc(m.Tools, func(own string) bool { return strings.EqualFold(own, name) }); own >= 0 {
			names[i] = lang.ToolName(plugin, m.Tools[own])
		}
	}
	return names
}

// otherToolNames are what other programs, and older versions, call the tools.
var otherToolNames = map[string]string{"task": "Agent", "multiedit": "Edit", "shell": lang.AnyShell, "terminal": lang.AnyShell, "any": "*", "all": "*"}

func (c *compiler) checkToolName(n *yamltree.Node, name string) {
	if c.scope.Checked {
		return
	}
	known := slices.Concat(lang.ToolNames(), []string{lang.AnyShell, lang.AnyEdit, lang.AnyRead}, c.mod.Tools)
	pos := n.Locate(strings.Index(n.Text, name))
	nearest, isSlip := prose.Nearest(name, known)
	if other := otherToolNames[strings.ToLower(name)]; other != "" {
		nearest, isSlip = other, true
	}
	switch {
	case strings.ContainsAny(name, "():"):
		c.problems.Errorf(pos, "unknown-tool", "tool takes only a tool's name, not a permission rule").
			Hintf(`For a command, write "runs: git push". For a file, write "path: src/**".`)
	case strings.ContainsAny(name, "*?"), slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) }):
	case strings.HasPrefix(strings.ToLower(name), "mcp__"):
		if strings.Count(name, "__") < 2 {
			c.problems.Errorf(pos, "unknown-tool", "this names a server, not one of its tools").
				Hintf("For all of them, write %s__*.", name).Replace(pos, name, name+"__*")
		}
	case isSlip:
		d := c.problems.Errorf(pos, "unknown-tool", "there is no tool %q", name).Hintf("Did you mean %s?", nearest)
		if d.Replace(pos, name, nearest); nearest == "*" {
			d.Hintf("For every tool, leave out tool and write \"on: tool.call\".").Fix = nil
		}
	default:
		c.problems.Warnf(pos, "unknown-tool", "modctl knows no tool %q", name).
			Hintf("For a program, write \"runs: %s\". A tool from a server is named mcp__SERVER__TOOL. If the name is right, end it with *.", name)
	}
}

// ToolPattern writes a ToolMatcher, or nil for any tool, as a lang.Trigger has it.
func ToolPattern(matcher *regexp.Regexp) string {
	if matcher == nil {
		return ""
	}
	return strings.TrimPrefix(matcher.String(), ignoreCase)
}

// known lists the tools with known arguments that may match.
func (f toolFilter) known() []lang.Tool {
	return slices.DeleteFunc(lang.Tools(), func(t lang.Tool) bool { return f.matcher != nil && !f.matcher.MatchString(t.Name) })
}

func (f toolFilter) mayBeIn(groups ...string) bool {
	return slices.ContainsFunc(f.known(), func(t lang.Tool) bool { return slices.Contains(groups, t.Group) })
}

// narrow adds the tools' arguments to the type of e, and takes out what none of them has.
func (f toolFilter) narrow(event lang.Type) lang.Type {
	var names []string
	for _, tool := range f.known() {
		event, names = event.Or(lang.ObjectOf(tool.Inputs...)), append(names, tool.Name)
	}
	if f.open {
		for _, name := range f.names {
			tool, _ := lang.FindTool(name)
			event = event.Or(lang.ObjectOf(tool.Inputs...))
		}
		// Such a tool may have an argument of the same name, of any kind.
		for i, field := range event.Fields {
			if slices.Contains(lang.WorkedOutFields(), field.Name) {
				event.Fields[i].Type = lang.Type{Taint: lang.Private}
			}
		}
		event.Item = &lang.Type{Taint: lang.Private}
		return event
	}
	event.Fields = slices.DeleteFunc(event.Fields, func(field lang.Field) bool {
		return field.Name == "path" && !f.mayBeIn(lang.AnyEdit, lang.AnyRead) || field.Name == "commands" && !f.mayBeIn(lang.AnyShell) ||
			field.Name == "written" && !f.mayBeIn(lang.AnyEdit)
	})
	if i := slices.Index(event.FieldNames(), "tool"); f.matcher != nil {
		event.Fields[i].Type.Choices = names
	}
	return event
}

func hasUnknownInputs(name string) bool {
	return !slices.ContainsFunc(lang.Tools(), func(t lang.Tool) bool {
		return strings.EqualFold(name, t.Name) || strings.EqualFold(name, t.Group)
	})
}

// toolNames flattens a value. No tool's name has a comma, bar or space in it,
// so "Edit|Write" and "Edit, Write" can only mean both.
func toolNames(value any) []string {
	return strings.FieldsFunc(lang.Format(value), func(r rune) bool { return r == ',' || r == '|' || unicode.IsSpace(r) })
}

const ignoreCase = "(?i)"

var wildcards = strings.NewReplacer(`\.\*`, ".*", `\*`, ".*", `\?`, ".")

// ToolMatcher turns the value of a tool key into a test on tool names.
func ToolMatcher(value any) *regexp.Regexp {
	var choices []string
	for _, name := range toolNames(value) {
		before := len(choices)
		for _, tool := range lang.Tools() {
			if strings.EqualFold(name, tool.Group) {
				choices = append(choices, tool.Name)
			}
		}
		if len(choices) == before {
			choices = append(choices, wildcards.Replace(regexp.QuoteMeta(strings.ToValidUTF8(name, "?"))))
		}
	}
	pattern := ignoreCase + "^(?:" + strings.Join(choices, "|") + ")$"
	matcher, ok := matchers.Load(pattern)
	if !ok {
		matcher, _ = matchers.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return matcher.(*regexp.Regexp)
}

// matchers has those made so far, as most hooks name the same few tools.
var matchers sync.Map
