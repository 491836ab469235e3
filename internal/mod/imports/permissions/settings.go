// Package permissions turns the deny and ask lists of Claude Code's settings into a mod.
package permissions

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/mod/imports"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/jsonedit"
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

// letSection writes the functions that are needed, and lines, which they all read.
func letSection(needs map[string]bool) string {
	return "let:\n" + mapping("  ", slices.DeleteFunc(slices.Clone(lets), func(let [2]string) bool {
		name, _, isFunction := strings.Cut(let[0], "(")
		return isFunction && !needs[name]
	}))
}

type converter struct {
	imports.Result
	// hooks has each hook's YAML, by the list that its rule is from.
	hooks   map[string][]string
	leftOut []string
	ids     map[string]bool
	// needs has the names of the lets that are used.
	needs map[string]bool
}

// Convert makes one mod of the files' rules, with those that cannot carry over as comments at its end.
// userDir is the person's own folder for Claude Code, from which the paths in its settings start.
func Convert(name string, files []imports.File, userDir string) imports.Result {
	c := &converter{hooks: map[string][]string{}, ids: map[string]bool{}, needs: map[string]bool{}}
	for _, f := range files {
		c.file(f, userDir)
	}
	if c.Rules == 0 {
		return c.Result
	}
	c.Manifest = "name: " + yamltree.FormatScalar(name, "") + "\ndescription: Rules brought over from the permissions in Claude Code's settings.\n"
	if len(c.needs) > 0 {
		c.Manifest += "\n# A rule on commands is tested on the whole line, and on each command in it.\n" + letSection(c.needs)
	}
	c.Manifest += "\nhooks:\n" + strings.Join(slices.Concat(c.hooks["deny"], c.hooks["ask"], c.leftOut), "\n")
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
	all := jsonedit.Member(&tree, "permissions")
	if all == nil {
		note(nil, false, `this file has no "permissions"`)
	}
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
				if remark, err := c.rule(key, written, baseOf(f.Path, userDir)); err != nil {
					note(&item, true, "%s: %v", written, err)
					c.leftOut = append(c.leftOut, imports.Comment("", fmt.Sprintf("Not carried over from %s, as %v:\n%s", key, err, written)))
				} else if remark != "" && !slices.ContainsFunc(c.Notes, func(n imports.Note) bool { return n.Text == remark }) {
					note(&item, false, "%s", remark)
				}
			}
		}
	}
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

// rule adds a hook, once the real validator has looked at it by itself.
func (c *converter) rule(list, written, base string) (remark string, _ error) {
	h, err := parse(list, written, base)
	if err != nil {
		return "", err
	}
	id := cmp.Or(spec.Slug(prose.Clip(written, 48)), "rule")
	for first, n := id, 2; c.ids[id]; n++ {
		id = fmt.Sprintf("%s-%d", first, n)
	}
	reason := map[string]string{"deny": "The rule %s forbids this.", "ask": "The rule %s asks for your approval."}[list]
	text := "  - id: " + yamltree.FormatScalar(id, "") + "\n" +
		mapping("    ", [][2]string{{"tool", h.tool}, {h.filter, yamltree.EscapeTemplate(h.value)}, {"when", h.when}}) +
		"    do:\n      - " + list + ": " + yamltree.FormatScalar(yamltree.EscapeTemplate(fmt.Sprintf(reason, prose.Line(written))), "          ") + "\n"
	alone := "hooks:\n" + text
	if h.let != "" {
		alone += letSection(map[string]bool{h.let: true})
	}
	if d := interp.Load([]byte(alone), "rule", actions.All()).Problems.FirstError(); d != nil {
		return "", errors.New(d.Message)
	}
	if h.let != "" {
		c.needs[h.let] = true
	}
	c.ids[id], c.hooks[list] = true, append(c.hooks[list], text)
	c.Rules, c.Found = c.Rules+1, c.Found+1
	return h.remark, nil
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
