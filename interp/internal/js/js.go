// Package js is the back end that writes plans as JavaScript.
//
// Its code calls the runtime: the .js files that stand beside their Go twins, and those in lib,
// which stand in for Go's libraries. No two of their top-level names are the same.
package js

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// A Mod is a plan, with the name of its manifest and its folder inside the plugin.
type Mod struct {
	*plan.Plan
	File, Dir string
}

// Modules returns plan.js, the modules that it imports, and tables.js for the runtime.
func Modules(plugin string, mods []Mod) (map[string]string, error) {
	files, m, wanted := map[string]string{}, newModule(), new(demand)
	var imports, names []string
	for i, mod := range mods {
		w := &modWriter{Mod: mod, plugin: plugin, demand: wanted, files: files}
		if err := w.write(); err != nil {
			return nil, err
		}
		names = append(names, fmt.Sprint("mod", i+1))
		imports = append(imports, importLine(names[i], w.fileName(0)))
	}
	files["plan.js"] = m.source(imports, "export const plan = "+object("name", quote(plugin), "events", m.events(mods), "mods", list(names)))
	files["tables.js"] = tables(wanted, mods)
	return files, nil
}

// A module is one file as it is being written.
type module struct {
	// used has the names that it takes from the runtime.
	used map[string]bool
	// lets has the name of each function that is written for a let, and letCode their code in order.
	lets     map[*plan.Let]function
	letCode  []string
	letNames map[string]string
	// awaits and varsUsed count how often code has waited, and has used v.
	awaits, varsUsed int
}

type function struct {
	name    string
	isAsync bool
}

func newModule() *module {
	return &module{used: map[string]bool{}, lets: map[*plan.Let]function{}, letNames: map[string]string{}}
}

func importLine(name, file string) string { return fmt.Sprintf("import %s from './%s'", name, file) }

func (m *module) source(imports []string, body string) string {
	head := []string{"// Written by modctl. Change the mod's YAML and build again: edits here are lost."}
	if len(m.used) > 0 {
		head = append(head, "import { "+strings.Join(slices.Sorted(maps.Keys(m.used)), ", ")+" } from './runtime.js'")
	}
	return strings.Join(slices.Concat([]string{strings.Join(append(head, imports...), "\n")}, m.letCode, []string{body}), "\n\n") + "\n"
}

// use returns one of the runtime's names.
func (m *module) use(name string) string {
	m.used[name] = true
	return name
}

// useIf is use, or else the empty code that leaves a field out.
func (m *module) useIf(isNeeded bool, name string) string {
	if !isNeeded {
		return ""
	}
	return m.use(name)
}

func (m *module) call(name string, args ...string) string {
	return m.use(name) + "(" + strings.Join(args, ", ") + ")"
}

func (m *module) await(code string) string {
	m.awaits++
	return "(await " + code + ")"
}

// vars returns the name of the values in scope.
func (m *module) vars() string {
	m.varsUsed++
	return "v"
}

// arrow writes a function, which is async if its body waits.
func (m *module) arrow(params string, body func() string) (code string, isAsync bool) {
	before := m.awaits
	code = body()
	isAsync, m.awaits = m.awaits > before, before
	if strings.HasPrefix(code, "{") {
		code = "(" + code + ")"
	}
	if code = "(" + params + ") => " + code; isAsync {
		code = "async " + code
	}
	return code, isAsync
}

// formula writes a function of the values in scope.
func (m *module) formula(body func() string) string {
	defer func(before int) { m.varsUsed = before }(m.varsUsed)
	code, _ := m.arrow("v", body)
	return code
}

// callWith writes a call whose last argument is a function, and waits for it if that is async.
func (m *module) callWith(name string, args []string, params string, body func() string) string {
	code, isAsync := m.arrow(params, body)
	if code = m.call(name, append(args, code)...); isAsync {
		return m.await(code)
	}
	return code
}

// events writes the rows of the events that concern the mods.
func (m *module) events(mods []Mod) string {
	knowsFolder := slices.ContainsFunc(mods, func(mod Mod) bool { return slices.Contains(mod.Reads, "session.cwd") })
	var fields []string
	for _, event := range append(lang.Events(), lang.OwnTool, lang.Timer, lang.Draw, lang.Press, lang.KeyPress, lang.PaneClosed) {
		if !slices.ContainsFunc(mods, func(mod Mod) bool { return mod.Concerns(event) }) {
			continue
		}
		isHeard := slices.ContainsFunc(mods, func(mod Mod) bool {
			return slices.Contains(mod.Heard, event.Name) || event == lang.ToolCheck && len(mod.Tools) > 0
		})
		addFields := m.useIf(event.Is(lang.AboutTool), "addToolFields") + m.useIf(event == lang.OwnTool, "addToolInput")
		hasPath := event.Is(lang.AboutTool) || event == lang.PromptMention
		fields = append(fields, event.Name, object(
			"name", quote(event.Name), "title", text(event.Short), "agentField", text(event.Agent), "refusalField", text(event.Refusal.Field),
			"isHeard", flag(isHeard), "isAboutTool", flag(event.Is(lang.AboutTool)), "isStopping", flag(event.Is(lang.Stopping)),
			"isMainOnly", flag(event.Is(lang.MainOnly)), "takesContext", flag(event.Is(lang.TakesContext)), "changesSession", flag(event.Is(lang.ChangesSession)),
			"isLogged", flag(event.Is(lang.Logged)), "addFields", addFields, "locatePath", m.useIf(hasPath && knowsFolder, "locatePath"),
		))
	}
	return object(fields...)
}
