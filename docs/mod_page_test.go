package docs_test

import (
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

const generatedWhole = "<!-- UPDATE=1 go test ./docs writes this page from the folder manifests. Do not edit it by hand. -->\n"

func shippedMods() (mods []*modfile.Mod) {
	for _, name := range modfile.BuiltInNames() {
		mods = append(mods, modfile.BuiltIn(name))
	}
	return mods
}

func modPage(t *testing.T, mod *modfile.Mod) string {
	var w writer
	m := mod.Manifest
	w.printf("%s# %s\n\n%s\n", generatedWhole, m.Name, markdown.Replace(m.Description))
	if m.Keywords != nil {
		w.printf("\n%s\n", listed("Keywords:", m.Keywords))
	}
	w.modInstall(m)
	w.modLimits(mod)
	w.modOptions(m)
	w.modRules(mod)
	w.modCommands(t, mod)
	w.modAbilities(m)
	w.printf("\n## Source\n\nThe mod is the file [mod.yaml](../../manifests/%s/mod.yaml). `modctl new my-%[1]s --from %[1]s` makes a copy that you can change.\n", m.Name)
	return w.String()
}

func (w *writer) modInstall(m *lang.Manifest) {
	var required []string
	line := "modctl install " + m.Name
	for _, option := range m.Options {
		if option.Required {
			required = append(required, code(option.Name))
			line += " --option " + option.Name + "=VALUE"
		}
	}
	w.printf("\n## Install it\n\nType this line in a terminal:\n\n```sh\n%s\n```\n\n", line)
	if required != nil {
		w.printf("The mod cannot work without %s, so put your own value in the place of VALUE. [Options](#options) says what to give.\n", prose.And(required))
	}
	w.printf("The mod starts to work in your next session of Claude Code. [Other agents](../reference/agents.md) says how to install a mod elsewhere.\n")
}

func (w *writer) modLimits(mod *modfile.Mod) {
	w.printf("\n## What it does not see or do\n\n")
	if limits := mod.Manifest.Limits; limits != "" {
		w.printf("%s\n", markdown.Replace(limits))
	} else {
		w.printf("This mod names no limits of its own. [What you can rely on](../reference/trust.md) has those of every mod.\n")
	}
	if gaps := company.Gaps(mod.Members()); gaps != "" {
		w.printf("\n[At a company](../reference/trust.md#at-a-company), %s.\n", markdown.Replace(gaps))
	}
}

func (w *writer) modOptions(m *lang.Manifest) {
	if len(m.Options) == 0 {
		return
	}
	w.printf("\n## Options\n\nTo set an option, add `--option NAME=VALUE` when you install the mod.")
	if slices.ContainsFunc(m.Options, func(o lang.Option) bool { return o.Type == lang.ListOption }) {
		w.printf(" For a list, repeat that for each item.")
	}
	w.printf("\n\n")
	for _, option := range m.Options {
		doc := markdown.Replace(option.Help())
		if option.Choices != nil {
			doc += " It can be " + prose.Or(codes(option.Choices)) + "."
		}
		if values := defaultOf(option); values != nil {
			doc += " " + listed("The default is", codes(values))
		} else if !option.Required {
			doc += " It is empty unless you set it."
		}
		w.printf("- `%s` (%s): %s\n", option.Name, option.Type, doc)
	}
}

func (w *writer) modRules(mod *modfile.Mod) {
	used, ids := usedNames(mod), ruleIDs(mod.Manifest)
	if used == nil && ids == nil {
		return
	}
	w.printf("\n## Rules\n\n")
	if _, without := mod.Switches(); without != "" {
		w.printf("To leave a rule out, add `--without ID` when you install the mod. ")
	}
	w.printf("These are the ids of its rules:\n\n")
	for _, name := range used {
		inner := namesOf(ruleIDs(modfile.BuiltIn(name).Manifest), func(id string) string { return code(name + "/" + id) })
		w.printf("- From [%s](%[1]s.md): %s\n", name, strings.Join(inner, ", "))
	}
	for _, id := range ids {
		w.printf("- `%s`\n", id)
	}
}

func (w *writer) modCommands(t *testing.T, mod *modfile.Mod) {
	var lines writer
	allowsExceptions := false
	for _, member := range mod.Members() {
		// A Manifest has only the names of its commands.
		var source struct {
			Commands map[string]struct{ Description string }
		}
		if err := yaml.Unmarshal([]byte(member.Source), &source); err != nil {
			t.Fatalf("%s: %v", member.Name, err)
		}
		for _, name := range member.Manifest.Commands {
			lines.item("/"+name, source.Commands[name].Description)
		}
		allowsExceptions = allowsExceptions || member.Manifest.ExceptionCommand != ""
	}
	if allowsExceptions {
		lines.item("/allow-"+mod.Name(), "Let through something that the mod has refused, or would ask about")
	}
	if lines.Len() > 0 {
		w.printf("\n## Commands\n\nYou can type these in Claude Code:\n\n%s", lines.String())
	}
}

func (w *writer) modAbilities(m *lang.Manifest) {
	w.printf("\n## What it can do\n\n")
	if len(m.Abilities) > 0 {
		w.printf("This list is worked out from the mod itself.")
		if slices.ContainsFunc(m.Abilities, func(a lang.Ability) bool { return strings.Contains(a.String(), "…") }) {
			w.printf(" Three dots stand for what is known only when the mod runs.")
		}
		w.printf("\n\n")
		for _, ability := range m.Abilities {
			w.printf("- It can %s\n", markdown.Replace(ability.String()))
		}
		w.printf("\n")
	}
	w.printf("Like every mod, it keeps a record of its faults and decisions on your computer.\n")
}

// usedNames lists the other mods that run as part of a mod, however deep. Its last member is the mod itself.
func usedNames(mod *modfile.Mod) []string {
	members := mod.Members()
	return namesOf(members[:len(members)-1], func(member modfile.Member) string { return member.Name })
}

// ruleIDs lists the ids of a mod's own rules. Its Hooks end with its commands and tools, which are not rules.
func ruleIDs(m *lang.Manifest) (ids []string) {
	for _, rule := range m.Hooks[:len(m.Hooks)-len(m.Commands)-len(m.Tools)] {
		if rule.ID != "" {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// defaultOf returns the items of a list's default, or any other default as one item. It is nil when the default is empty.
func defaultOf(option lang.Option) []string {
	items, isList := lang.Items(option.Default)
	if !isList {
		items = []any{option.Default}
	}
	values := namesOf(items, lang.Format)
	if strings.Join(values, "") == "" {
		return nil
	}
	return values
}
