package lint

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(each(filterItems, toolNames)) }

// otherToolNames are what other programs, and older versions, call the tools.
var otherToolNames = map[string]string{"task": "Agent", "multiedit": "Edit", "shell": lang.AnyShell, "terminal": lang.AnyShell, "any": "*", "all": "*"}

// toolNames reports the names that no tool has.
func toolNames(p pass, item check.Item) {
	if item.Filter == filter.Tool && item.IsConstant && !curlyQuote().MatchString(item.Text) && !isNatural(item.Text) {
		for _, name := range filter.InFull(&p.Plan.Manifest, "*", item.Text) {
			p.toolName(item, name)
		}
	}
}

// isNatural is true for what naturalEntry reports.
func isNatural(text string) bool {
	return wrapped().MatchString(text) || bullet().MatchString(text) || eitherOr().MatchString(text)
}

func (p pass) toolName(n check.Item, name string) {
	known := slices.Concat(lang.ToolNames(), []string{lang.AnyShell, lang.AnyEdit, lang.AnyRead}, p.Plan.Tools)
	isKnown := slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
	if isKnown {
		return
	} else if strings.ContainsAny(name, "*?") && !strings.ContainsAny(name, "():") {
		p.toolWildcard(n, name, known)
		return
	}
	pos := n.Locate(strings.Index(n.Text, name))
	nearest, isSlip := prose.Nearest(name, known)
	if other := otherToolNames[strings.ToLower(name)]; other != "" {
		nearest, isSlip = other, true
	}
	switch {
	case strings.ContainsAny(name, "():"):
		p.Errorf(pos, checks.UnknownTool, "tool takes only a tool's name, not a permission from Claude Code's settings").
			Hintf(`For a command, write "runs: git push". For a file, write "path: src/**".`)
	case strings.HasPrefix(strings.ToLower(name), "mcp__"):
		if strings.Count(name, "__") < 2 {
			p.Errorf(pos, checks.UnknownTool, "this names a connector, not one of its tools").
				Hintf("For all of them, write %s__*.", name).Replace(pos, name, name+"__*")
		}
	case otherToolNames[strings.ToLower(name)] == "" && slices.ContainsFunc(lang.Connectors(), func(c lang.Connector) bool { return strings.EqualFold(c.Name, name) }):
		p.Warnf(pos, checks.UnknownTool, "%s is a connector, and no tool", name).Hintf(`For all of its tools, write "connector: %s".`, name)
	case otherToolNames[strings.ToLower(name)] == "" && lang.ListedEffect(name) != "":
		p.Errorf(pos, checks.UnknownTool, "a connector's tool has the connector in its name").Hintf("For that of any connector, write mcp__*__%s.", name).Replace(pos, name, "mcp__*__"+name).Guess()
	case isSlip:
		d := p.Errorf(pos, checks.UnknownTool, "there is no tool %q", name).Hintf("Did you mean %s?", nearest).Replace(pos, name, nearest)
		if nearest == "*" {
			d.Hintf("For every tool, leave out tool and write \"on: tool.call\".").Fix = nil
		}
	default:
		p.Warnf(pos, checks.UnknownTool, "modctl knows no tool %q", name).
			Hintf(`For a program, write "runs: %s", and for a connector "connector: %[1]s". For a new tool of Claude Code's own, end its name with *.`, name)
	}
}
