// Package scaffold writes the first version of a mod.
package scaffold

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/spec/schema"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/manifests"
)

// What a mod does when its author does not say.
const (
	DefaultRuns   = "git push --force"
	DefaultReason = "Please ask me to run this myself."
)

// schemaFile is hidden, so that no plugin ships it.
const schemaFile = ".schema.json"

// Answers describe the mod, which needs only a Name.
type Answers struct {
	Name, Description, Author string
	// From names a shipped mod to copy, without which the mod refuses Runs with Reason.
	From, Runs, Reason string
}

// Shipped lists the mods that can be copied.
func Shipped() (all []*lang.Manifest) {
	files, _ := fs.Glob(manifests.Files, "*/mod.yaml") // The pattern is valid.
	for _, file := range files {
		data, _ := manifests.Files.ReadFile(file) // It is embedded, and tested.
		all = append(all, interp.Load(data, "", actions.All()).Manifest)
	}
	return all
}

// Files returns those of the new mod's folder.
func Files(a Answers) (files []outdir.File, err error) {
	if a.From == "" {
		files = guard(a)
	} else if files, err = copyOf(a); err != nil {
		return nil, err
	}
	return append(files, outdir.File{Path: schemaFile, Data: schema.Generate(actions.All())}), nil
}

// scalar writes text as a YAML value on one line.
func scalar(text string) string { return yamltree.FormatScalar(prose.Line(text), "") }

// literal is scalar for a value in which ${{ }} would be filled in.
func literal(text string) string { return scalar(yamltree.EscapeTemplate(text)) }

// word writes text as one word of a test.
func word(text string) string {
	return "'" + strings.ReplaceAll(prose.Line(text), "'", "''") + "'"
}

func heading(a Answers, description string) string {
	text := fmt.Sprintf(`# yaml-language-server: $schema=%s
# A line that starts with # is a comment. Indent with spaces, and keep the columns as they are.
# "modctl docs" is the manual, and "modctl validate ." finds mistakes.

name: %s
description: %s
# Raise the version before you publish a change.
version: 0.1.0
`, schemaFile, scalar(a.Name), scalar(cmp.Or(a.Description, description)))
	if a.Author != "" {
		text += "author: " + scalar(a.Author) + "\n"
	}
	return text
}

// alternatives matches what follows the first choice of a|b.
var alternatives = lazy.Regexp(`(\S)(\|[^\s|]+)+`)

func guard(a Answers) []outdir.File {
	runs, reason := cmp.Or(strings.TrimSpace(a.Runs), DefaultRuns), cmp.Or(strings.TrimSpace(a.Reason), DefaultReason)
	manifest := heading(a, "Keeps Claude from running "+runs+".") + fmt.Sprintf(`# The terms on which others may use it, such as MIT.
# license: MIT

# Each hook starts with a dash. It says when it runs, and what it does.
hooks:
  # When Claude is about to run this command, however it is spelt ...
  - runs: %s
    # ... these steps run, from the top.
    do:
      # A message for you. What stands between the braces is filled in.
      - toast: Stopped ${{ e.command }}
      # The command does not run, and Claude reads why.
      - deny: %s
`, literal(runs), literal(reason))
	test := fmt.Sprintf(`# A test tells a story. Play it with: modctl test -v .

claude runs %s
then it is denied %s
and a toast shows Stopped

# Other commands are left alone.
claude runs 'some-other-command'
then it is allowed
`, word(alternatives().ReplaceAllString(runs, "$1")), word(reason))
	return []outdir.File{{Path: "mod.yaml", Data: []byte(manifest)}, {Path: "refuses.txtar", Data: []byte(test)}}
}

var ownHeading = lazy.Regexp(`(?m)^(name|description|version): .*\n`)

func copyOf(a Answers) (files []outdir.File, err error) {
	shipped := Shipped()
	i := slices.IndexFunc(shipped, func(m *lang.Manifest) bool { return m.Name == a.From })
	if i < 0 {
		var names []string
		for _, m := range shipped {
			names = append(names, m.Name)
		}
		if nearest, ok := prose.Nearest(a.From, names); ok {
			return nil, fmt.Errorf("no mod named %q comes with modctl; did you mean %s?", a.From, nearest)
		}
		return nil, fmt.Errorf("no mod named %q comes with modctl; there are %s", a.From, prose.And(names))
	}
	// These are the ways in which a test names its mod.
	rename := strings.NewReplacer("mcp__"+a.From+"__", "mcp__"+a.Name+"__", "mod="+a.From, "mod="+a.Name, `"name": "`+a.From+`"`, `"name": "`+a.Name+`"`)
	entries, _ := manifests.Files.ReadDir(a.From) // It is embedded.
	for _, entry := range entries {
		data, _ := manifests.Files.ReadFile(path.Join(a.From, entry.Name()))
		text := rename.Replace(string(data))
		if entry.Name() == "mod.yaml" {
			text = heading(a, shipped[i].Description) + ownHeading().ReplaceAllString(string(data), "")
		}
		files = append(files, outdir.File{Path: entry.Name(), Data: []byte(text)})
	}
	return files, nil
}
