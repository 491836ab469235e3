package plugin

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
)

//go:embed register.js.tmpl
var registerSource string

var registerTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("register.js").Funcs(template.FuncMap{"json": plainjson.Compact, "join": strings.Join}).Parse(registerSource))
})

// register writes the plugin's entry module.
func register(pack *modfile.Pack, greeting []string) (string, error) {
	all := needsOf(pack)
	events := gather(all, func(n need) []string { return n.events })
	imports := gather(all, func(n need) []string { return slices.Concat(n.imports, n.observers, n.taps) })
	var refusals, others, toolEvents []string
	for _, event := range append(lang.Events(), lang.OwnTool) {
		if event.Is(lang.Refusable) && slices.Contains(events, event.Name) {
			refusals = append(refusals, fmt.Sprintf("%q: %s", event.Name, refusalOf(event)))
		}
	}
	adapters := map[string]string{}
	for _, n := range all {
		for _, adapter := range n.adapters {
			adapters[adapter[0]] = adapter[1]
		}
	}
	tools := toolsPattern(triggers(pack))
	for _, event := range events {
		switch {
		case event == lang.TurnStep.Name:
			imports = append(imports, "forwardStream", "rescueStream")
		case adapters[event] != "":
			imports = append(imports, adapters[event])
		case tools != "" && isAboutTool(event):
			toolEvents = append(toolEvents, event)
		default:
			others = append(others, event)
		}
	}
	var out strings.Builder
	err := registerTemplate().Execute(&out, map[string]any{
		"Imports":     imports,
		"Calls":       gather(all, func(n need) []string { return n.calls }),
		"Variables":   gather(all, func(n need) []string { return n.variables }),
		"Ops":         gather(all, func(n need) []string { return n.ops }),
		"Facts":       gather(all, func(n need) []string { return n.facts }),
		"Observers":   gather(all, func(n need) []string { return n.observers }),
		"Extras":      gather(all, func(n need) []string { return n.extras }),
		"Greeting":    greeting,
		"Refusals":    refusals,
		"Guards":      guards(pack),
		"Options":     settings(pack),
		"Streams":     slices.Contains(events, lang.TurnStep.Name),
		"Events":      others,
		"ToolEvents":  toolEvents,
		"Tools":       strings.ReplaceAll(tools, "/", `\/`), // As a literal, which the audit can show. No tool's name has a line break.
		"Adapters":    adapters,
		"Hooks":       gather(all, func(n need) []string { return n.hooks }),
		"Taps":        gather(all, func(n need) []string { return n.taps }),
		"Drawers":     gather(all, func(n need) []string { return n.drawers }),
		"ResultForms": gather(all, func(n need) []string { return n.resultForms }),
	})
	return out.String(), err
}

// settings gives the code for each option of each member, and for the mode and the hooks that the person has chosen.
func settings(pack *modfile.Pack) map[string]map[string]string {
	all := map[string]map[string]string{}
	for _, mod := range pack.Mods {
		given := func(option string) string { return "options[" + plainjson.Compact(pack.OptionKey(mod, option)) + "]" }
		mode, without := mod.Switches()
		for _, member := range mod.Members() {
			own := map[string]string{}
			for name, setting := range member.Settings {
				switch value := plainjson.Compact(setting.Value); {
				case setting.From == "":
					own[name] = value
				case setting.Value == nil:
					own[name] = given(setting.From)
				default:
					own[name] = given(setting.From) + " ?? " + value
				}
				for _, base := range setting.Bases {
					own[name] = "extendedList(" + plainjson.Compact(base) + ", " + own[name] + ")"
				}
			}
			if mode != "" {
				own["$mode"] = given(mode)
			}
			if without != "" {
				own["$without"], own["$groups"] = given(without), plainjson.Compact(append([]string{}, member.Groups...))
			}
			if len(own) > 0 {
				all[member.Name] = own
			}
		}
	}
	return all
}

// A guard is a trigger whose events are refused when a member gives no verdict, unless it only warns.
type guard struct {
	lang.Trigger
	Mod   string
	Warns bool
}

func guards(pack *modfile.Pack) (all []guard) {
	for _, member := range pack.Members() {
		for _, t := range enforced(member) {
			if t.Guards {
				all = append(all, guard{t, member.Name, !slices.Contains(member.Manifest.Triggers, t)})
			}
		}
	}
	return all
}

// gather returns one part of all the needs, sorted and without repeats.
func gather(all []need, part func(need) []string) []string {
	var items []string
	for _, n := range all {
		items = append(items, part(n)...)
	}
	slices.Sort(items)
	return slices.Compact(items)
}

func isAboutTool(event string) bool { return strings.HasPrefix(event, "tool.") }

// toolsPattern matches every tool that can concern the mods, so that Claude Code
// keeps the others from the plugin. It is empty when any can.
func toolsPattern(triggers []lang.Trigger) string {
	var patterns []string
	for _, t := range triggers {
		if isAboutTool(t.Event) {
			patterns = append(patterns, t.Tools)
		}
	}
	if slices.Contains(patterns, "") {
		return ""
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(patterns))), "|")
}
