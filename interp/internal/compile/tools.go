package compile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/source"
	"github.com/modctl/modctl/interp/lang"
)

// A toolFilter is what is known of a hook's tool key before the mod runs.
type toolFilter struct {
	// pattern is empty when any tool may match.
	pattern string
	// inputs has the arguments of the tools that may match.
	inputs lang.Type
}

func (c *compiler) tools(h *Hook, hook *source.Node) toolFilter {
	n := hook.Get("tool")
	if n == nil {
		return toolFilter{inputs: inputsOf(lang.Tools())}
	}
	var names []string
	constant := true
	for _, item := range n.Each() {
		if c.expect(item, source.Scalar, "tool") {
			constant = constant && !exprs.HasExpression(item.Text)
			names = append(names, toolNames(item.Text)...)
		}
	}
	if len(names) == 0 && (n.Kind == source.Scalar || n.Kind == source.List && len(n.Items) == 0) {
		c.problems.Errorf(n.Pos, "missing-value", "tool names no tool, so this would never match")
	}
	h.Tools, _ = c.data(n, c.optionsScope("tool"))

	filter := toolFilter{inputs: inputsOf(lang.Tools())}
	if constant {
		matcher := ToolMatcher(names)
		filter.pattern = strings.TrimPrefix(matcher.String(), ignoreCase)
		filter.inputs = inputsOf(slices.DeleteFunc(lang.Tools(), func(t lang.Tool) bool { return !matcher.MatchString(t.Name) }))
	}
	if !constant || len(names) == 0 || slices.ContainsFunc(names, isUnknownTool) {
		filter.inputs.Item = &lang.Type{Taint: lang.Private}
	}
	return filter
}

// optionsScope is for keys that are filled in once, when the mod starts.
func (c *compiler) optionsScope(key string) *exprs.Scope {
	scope := c.scope.Nested()
	scope.Explain = func(string) string {
		return key + " can be filled in only from options. Test anything else in when."
	}
	return scope
}

func inputsOf(tools []lang.Tool) lang.Type {
	inputs := lang.ObjectOf()
	for _, tool := range tools {
		inputs = inputs.Or(lang.ObjectOf(tool.Inputs...))
	}
	return inputs
}

func isUnknownTool(name string) bool {
	return !slices.ContainsFunc(lang.Tools(), func(t lang.Tool) bool {
		return strings.EqualFold(name, t.Name) || strings.EqualFold(name, t.Group)
	})
}

// toolNames flattens a value. No tool's name has a comma, bar or space in it,
// so "Edit|Write" and "Edit, Write" can only mean both.
func toolNames(value any) []string {
	return strings.FieldsFunc(lang.Format(value), func(r rune) bool { return strings.ContainsRune(",| \t\n", r) })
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
	return regexp.MustCompile(ignoreCase + "^(?:" + strings.Join(choices, "|") + ")$")
}
