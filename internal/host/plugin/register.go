package plugin

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/interp/lang"
)

//go:embed register.js.tmpl
var registerSource string

var registerTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("register.js").
		Funcs(template.FuncMap{"json": func(v any) (string, error) {
			text, err := json.MarshalIndent(v, "", "  ")
			return string(text), err
		}}).
		Parse(registerSource))
})

// register writes the plugin's entry module.
func register(pack *modfile.Pack, engine Engine, p plan) ([]byte, error) {
	all := []need{engineNeeds, engine.need, {variables: pack.Gather((*lang.Manifest).Variables)}}
	for _, name := range pack.Gather(func(m *lang.Manifest) []string { return slices.Concat(m.Ops, m.Reads) }) {
		all = append(all, needs[name])
	}
	for _, op := range spec.Ops {
		if op.Call != "" && pack.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Ops, op.Name()) }) {
			all = append(all, calling(fmt.Sprintf(`"show %s": (text) => %s`, op.Name(), op.Call)))
		}
	}
	for _, t := range p.LooseTriggers {
		all = append(all, need{events: []string{t.Event}}, skillNeeds(t, p))
	}
	if pack.Has(func(m *lang.Manifest) bool { return m.Advises }) {
		all = append(all, need{events: []string{lang.ToolCheck.Name}})
	}
	if keeps(pack) {
		all = append(all, keeping(pack.Name))
	}
	events := gather(all, func(n need) []string { return n.events })
	isStream := func(event string) bool { return event == lang.TurnStep.Name }
	tools, toolEvents := toolsPattern(p.LooseTriggers), []string(nil)
	if tools != "" {
		toolEvents = slices.DeleteFunc(slices.Clone(events), func(event string) bool { return !isAboutTool(event) })
		events = slices.DeleteFunc(events, isAboutTool)
	}

	var out bytes.Buffer
	err := registerTemplate().Execute(&out, map[string]any{
		"Calls":      gather(all, func(n need) []string { return n.calls }),
		"Variables":  gather(all, func(n need) []string { return n.variables }),
		"Streams":    slices.ContainsFunc(events, isStream),
		"Events":     slices.DeleteFunc(events, isStream),
		"ToolEvents": toolEvents,
		"Tools":      strings.ReplaceAll(tools, "/", `\/`), // As a literal, which the audit can show. No tool's name has a line break.
		"HasReactor": engine.hasReactor,
		"HasBand":    pack.Has(func(m *lang.Manifest) bool { return m.HasBand }),
		"Plan":       p,
	})
	return out.Bytes(), err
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
