package filter

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/modctl/modctl/interp/internal/toolargs"
	"github.com/modctl/modctl/interp/lang"
)

// Tool has no Compile, as the checks and the engine sort hooks by their ToolMatcher before they test any other filter.
var Tool = &Kind{
	Name: "tool", Label: "the tool is", Example: "Bash", About: "a tool",
	Doc: "Only calls of these tools, in any letter case. Write a name, a pattern such as mcp__github__*, or one of the groups any-shell, any-edit and any-read. " +
		"Bash also covers PowerShell, and any-shell also covers a connector's shell.",
	NamesTools: true,
}

// ConnectorShell is a second name for any call of a connector that runs a shell line, by which any-shell matches it.
const ConnectorShell = "<connector>"

// ToolMatcher turns the value of a tool key into a test on tool names.
func ToolMatcher(value any) *regexp.Regexp {
	var choices []string
	for _, name := range ToolNames(value) {
		before := len(choices)
		for _, tool := range lang.Tools() {
			if strings.EqualFold(name, tool.Group) {
				choices = append(choices, tool.Name)
			}
		}
		switch {
		case strings.EqualFold(name, lang.AnyShell):
			choices = append(choices, ConnectorShell)
		case strings.EqualFold(name, "Bash"):
			choices = append(choices, "Bash", "PowerShell") // That is the shell on Windows.
		case len(choices) == before:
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

const ignoreCase = "(?i)"

var wildcards = strings.NewReplacer(`\.\*`, ".*", `\*`, ".*", `\?`, ".")

// ToolPattern writes a ToolMatcher, or nil for any tool, as a lang.Trigger has it.
func ToolPattern(matcher *regexp.Regexp) string {
	if matcher == nil {
		return ""
	}
	return strings.ReplaceAll(strings.TrimPrefix(matcher.String(), ignoreCase), ConnectorShell, toolargs.ShellToolPattern)
}

// ToolNames flattens a value. No tool's name has a comma, bar or space in it,
// so "Edit|Write" and "Edit, Write" can only mean both.
func ToolNames(value any) []string {
	return strings.FieldsFunc(lang.Format(value), func(r rune) bool { return r == ',' || r == '|' || unicode.IsSpace(r) })
}

// InFull writes out the names of the mod's own tools among those of a tool key.
func InFull(m *lang.Manifest, plugin string, value any) []string {
	names := ToolNames(value)
	for i, name := range names {
		if own := slices.IndexFunc(m.Tools, func(own string) bool { return strings.EqualFold(own, name) }); own >= 0 {
			names[i] = lang.ToolName(plugin, m.Tools[own])
		}
	}
	return names
}

// MayNameConnector reports whether one of the ToolNames may match a connector's tool.
func MayNameConnector(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), "mcp") || strings.HasPrefix(name, "*") || strings.EqualFold(name, lang.AnyShell)
}
