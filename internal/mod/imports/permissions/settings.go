// Package permissions turns the deny and ask lists of Claude Code's settings, and its own hooks, into a mod.
package permissions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/mod/imports"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/jsonedit"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/yamltree"
)

// lets are for the rules on commands. Claude Code tests the whole line, and each command in it.
var lets = [][2]string{
	{"lines", `concat([trim(e.command)], map(e.commands, join(concat([.program], .args), " ")))`},
	{"is(command)", `command in lines`},
	{"starts(words)", `any(lines, # + " " startsWith words + " ")`},
	{"fits(pattern)", `any(lines, # matches pattern)`},
}

// assemble puts the names that some hooks need above them. needs has the functions for commands, which all read lines, and scripts the hooks that run a script.
func assemble(needs map[string]bool, scripts, hooks string) (yaml string) {
	steps := partsFor("steps", scripts)
	names := partsFor("let", scripts+steps)
	if len(needs) > 0 {
		names += "  # A rule on commands is tested on the whole line, and on each command in it.\n" + mapping("  ", slices.DeleteFunc(slices.Clone(lets), func(let [2]string) bool {
			name, _, isFunction := strings.Cut(let[0], "(")
			return isFunction && !needs[name]
		}))
	}
	if names != "" {
		yaml += "\nlet:\n" + names
	}
	if yaml += "\nhooks:\n" + hooks; steps != "" {
		yaml += "\n# These do what a script answers, as Claude Code does for a hook in its settings.\nsteps:\n" + steps
	}
	return yaml
}

type converter struct {
	imports.Result
	// hooks has each hook's YAML, by the list that its rule is from.
	hooks   map[string][]string
	leftOut []string
	ids     map[string]bool
	// needs has the names of the lets that are used.
	needs map[string]bool
	// scripts has those seen so far, as Claude Code runs a repeated one once.
	scripts map[string]bool
}

// A noter tells the person something about a place in the file.
type noter func(at *hujson.Value, isLoss bool, format string, args ...any)

// Convert makes one mod of the files' rules, with those that cannot carry over as comments at its end.
// userDir is the person's own folder for Claude Code, from which the paths in its settings start.
func Convert(name string, files []imports.File, userDir string) imports.Result {
	c := &converter{hooks: map[string][]string{}, ids: map[string]bool{}, needs: map[string]bool{}, scripts: map[string]bool{}}
	for _, f := range files {
		c.file(f, userDir)
	}
	if c.Rules == 0 {
		return c.Result
	}
	c.Manifest = "name: " + yamltree.FormatScalar(name, "") + "\ndescription: Rules brought over from Claude Code's settings.\n" +
		assemble(c.needs, strings.Join(c.hooks["scripts"], ""), strings.Join(slices.Concat(c.hooks["deny"], c.hooks["ask"], c.hooks["scripts"], c.leftOut), "\n"))
	return c.Result
}

func (c *converter) file(f imports.File, userDir string) {
	text, err := textfile.Decode(f.Data)
	note := func(at *hujson.Value, isLoss bool, format string, args ...any) {
		line := 1
		if at != nil {
			line += strings.Count(text[:at.StartOffset], "\n")
		}
		c.Notes = append(c.Notes, imports.Note{File: f.Path, Line: line, Text: fmt.Sprintf(format, args...), IsLoss: isLoss})
		if isLoss {
			c.Found++
		}
	}
	var tree hujson.Value
	if err == nil {
		tree, err = hujson.Parse([]byte(text))
	}
	if err != nil {
		note(nil, true, "this file cannot be read: %s", strings.TrimPrefix(err.Error(), "hujson: "))
		return
	}
	permissions, hooks := jsonedit.Member(&tree, "permissions"), jsonedit.Member(&tree, "hooks")
	if permissions == nil && hooks == nil {
		note(nil, false, `this file has neither "permissions" nor "hooks"`)
	}
	c.permissions(permissions, baseOf(f.Path, userDir), note)
	if off := jsonedit.Member(&tree, "disableAllHooks"); off != nil && strings.TrimSpace(off.String()) == "true" {
		note(off, false, "while this is set, Claude Code runs no settings hook, and no mod either")
	}
	c.settingsHooks(hooks, note)
}

func (c *converter) permissions(all *hujson.Value, base string, note noter) {
	for _, key := range jsonedit.Names(all) {
		list := jsonedit.Member(all, key)
		switch isTaken := key == "deny" || key == "ask"; {
		case !isTaken && !jsonedit.IsEmpty(list):
			note(list, false, "%s is left in the settings: only deny and ask carry over", key)
		case isTaken && list.Value.Kind() != '[':
			note(list, true, "%s is no list", key)
		case isTaken:
			for _, item := range jsonedit.Elements(list) {
				written := cmp.Or(jsonedit.Text(&item), strings.TrimSpace(item.String()))
				if remark, err := c.rule(key, written, base); err != nil {
					note(&item, true, "%s: %v", written, err)
					c.leftOut = append(c.leftOut, imports.Comment("", fmt.Sprintf("Not carried over from %s, as %v:\n%s", key, err, written)))
				} else if c.isNew(remark) {
					note(&item, false, "%s", remark)
				}
			}
		}
	}
}

func (c *converter) isNew(remark string) bool {
	return remark != "" && !slices.ContainsFunc(c.Notes, func(n imports.Note) bool { return n.Text == remark })
}

// settingsHooks takes each event's groups, each of which has a matcher and some hooks.
func (c *converter) settingsHooks(all *hujson.Value, note noter) {
	if all != nil && all.Value.Kind() != '{' {
		note(all, true, "hooks must have each event under its name, so Claude Code skips these")
	}
	// Hooks that follow a call go last, where they see it as the others have changed it.
	events := jsonedit.Names(all)
	slices.SortStableFunc(events, func(a, b string) int { return strings.Compare(scriptEvents[a].when, scriptEvents[b].when) })
	for _, event := range events {
		groups := jsonedit.Member(all, event)
		if groups.Value.Kind() != '[' {
			note(groups, true, "%s is no list, so Claude Code skips it", event)
		}
		for _, group := range jsonedit.Elements(groups) {
			hooks := jsonedit.Member(&group, "hooks")
			if hooks == nil || hooks.Value.Kind() != '[' {
				note(&group, true, `this entry of %s has no list "hooks", so Claude Code skips it`, event)
			}
			for _, item := range jsonedit.Elements(hooks) {
				if remark, err := c.script(script{event: event, matcher: jsonedit.Text(&group, "matcher")}, item); err != nil {
					note(&item, true, "a settings hook on %s: %v", event, err)
					c.leftOut = append(c.leftOut, imports.Comment("", fmt.Sprintf("Not carried over from the settings hooks on %s, as %v. It stays in the settings.", event, err)))
				} else if c.isNew(remark) {
					note(&item, false, "%s", remark)
				}
			}
		}
	}
}

var scriptName = lazy.Regexp(`([\w-]+)\.(?:sh|py|[cm]?js|ts|rb|ps1)\b`)

func (c *converter) script(s script, written hujson.Value) (remark string, _ error) {
	if !jsonedit.Decode(written, &s) {
		return "", errors.New("it is not of the form that Claude Code takes")
	} else if key := fmt.Sprint(s); c.scripts[key] && s.Type == "command" {
		return "", nil
	}
	c.scripts[fmt.Sprint(s)] = true
	text, h, err := s.yaml()
	if err != nil {
		return "", err
	}
	name := s.event
	if match := scriptName().FindStringSubmatch(s.Command + " " + strings.Join(s.Args, " ")); match != nil {
		name = match[1]
	}
	return h.remark, c.add("scripts", name, text, h.let)
}

// baseOf is what a path that starts with one slash starts from: the project, or in the person's own settings their folder.
func baseOf(path, userDir string) string {
	if disk.RealPath(filepath.Dir(path)) != disk.RealPath(userDir) {
		return ""
	}
	home, _ := os.UserHomeDir() // Without one, the path stays whole.
	if relative, err := filepath.Rel(home, userDir); err == nil && filepath.IsLocal(relative) {
		return "~/" + filepath.ToSlash(relative)
	}
	return filepath.ToSlash(userDir)
}

func (c *converter) rule(list, written, base string) (remark string, _ error) {
	h, err := parse(list, written, base)
	if err != nil {
		return "", err
	}
	reason := map[string]string{"deny": "The permission %s forbids this.", "ask": "The permission %s asks for your approval."}[list]
	text := mapping("    ", [][2]string{{"tool", h.tool}, {h.filter, yamltree.EscapeTemplate(h.value)}, {"when", h.when}}) +
		"    do:\n      - " + list + ": " + yamltree.FormatScalar(yamltree.EscapeTemplate(fmt.Sprintf(reason, prose.Line(written))), "          ") + "\n"
	return h.remark, c.add(list, written, text, h.let)
}

// add adds a hook to a list, with an id made of a name, once the real validator has looked at it by itself. let is as in a hook.
func (c *converter) add(list, name, text, let string) error {
	id := cmp.Or(spec.Slug(prose.Clip(name, 48)), "rule")
	for first, n := id, 2; c.ids[id]; n++ {
		id = fmt.Sprintf("%s-%d", first, n)
	}
	text = "  - id: " + yamltree.FormatScalar(id, "") + "\n" + text
	needs, scripts := map[string]bool{}, ""
	if let != "" {
		needs[let] = true
	}
	if list == "scripts" {
		scripts = text
	}
	if d := interp.Load([]byte(assemble(needs, scripts, text)), "rule", actions.All()).Problems.FirstError(); d != nil {
		return errors.New(d.Message)
	}
	maps.Copy(c.needs, needs)
	c.ids[id], c.hooks[list] = true, append(c.hooks[list], text)
	c.Rules, c.Found = c.Rules+1, c.Found+1
	return nil
}

// mapping writes as YAML the keys that have a value.
func mapping(indent string, entries [][2]string) string {
	var out strings.Builder
	for _, entry := range entries {
		if entry[1] != "" {
			out.WriteString(indent + entry[0] + ": " + yamltree.FormatScalar(entry[1], indent+"  ") + "\n")
		}
	}
	return out.String()
}
