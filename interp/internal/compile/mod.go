package compile

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

const (
	// languageFormat is the newest version of the language that this engine knows.
	languageFormat = 1
	maxHooks       = 5000
	maxPasses      = 8
)

type compiler struct {
	actions  []*lang.Action
	problems *lang.Diagnostics
	// scope holds the names that every expression in the mod can use.
	scope    *exprs.Scope
	mod      Mod
	triggers map[lang.Trigger]bool
	// filterReads collects what tool, runs and path are filled in from.
	filterReads map[string]bool
	// kept is what is known of state and saved.
	kept keptTypes
	// groups are the mod's named steps.
	groups    groups
	abilities map[lang.Ability]bool
	things    things
	inViews   bool
}

// Compile loads a manifest. defaultName applies when it gives no name. The mod
// is nil when any of the problems, which come in file order, is an error.
// learnt is empty, or the Learnt of an earlier Compile of the same text.
func Compile(text, defaultName, learnt string, actions []*lang.Action) (*Mod, lang.Diagnostics) {
	var types map[string]lang.Type
	checked := json.Unmarshal([]byte(learnt), &types) == nil
	// What a step stores can be read further up the file, so a mod with memory
	// is compiled until all that is known of it has been taken into account.
	c := pass(checked, text, defaultName, actions, types)
	for passes := 1; passes < maxPasses && c.kept.hasNews() && (passes == 1 || c.problems.FirstError() == nil); passes++ {
		c = pass(checked, text, defaultName, actions, c.kept.assigned)
	}
	if c.kept.hasNews() && c.problems.FirstError() == nil {
		c = pass(checked, text, defaultName, actions, lang.SpreadTaint(c.kept.assigned))
	}
	problems := tidy(*c.problems, text)
	if problems.FirstError() != nil {
		return nil, problems
	}
	data, _ := json.Marshal(c.kept.learnt) // It is plain data.
	c.mod.Learnt = string(data)
	return &c.mod, problems
}

func pass(checked bool, text, defaultName string, actions []*lang.Action, learnt map[string]lang.Type) *compiler {
	problems := new(lang.Diagnostics)
	c := &compiler{
		actions:     actions,
		problems:    problems,
		scope:       &exprs.Scope{Problems: problems, Reads: map[string]bool{}, Ops: map[string]bool{}, Lets: new(exprs.Lets)},
		abilities:   map[lang.Ability]bool{},
		triggers:    map[lang.Trigger]bool{},
		filterReads: map[string]bool{},
		kept:        keptTypes{first: map[string]lang.Type{}, learnt: learnt, assigned: map[string]lang.Type{}},
	}
	c.scope.Can, c.scope.Checked = c.can, checked
	if !checked {
		c.scope.Sees = c.uses
	}
	read := yamltree.Read
	if checked {
		read = yamltree.ReadChecked
	}
	read(text, keysFor(actions), problems, func(root *yamltree.Node) {
		if c.knownFormat(root) {
			c.compileMod(root, defaultName)
		}
	})
	return c
}

// isSwamped reports whether there are so many problems that checking should stop.
func (c *compiler) isSwamped() bool { return len(*c.problems) >= lang.MaxProblems }

// tidy sorts problems, and drops the repeats that aliases cause and the fixes that do not fit the text.
func tidy(problems lang.Diagnostics, text string) lang.Diagnostics {
	if len(problems) >= lang.MaxProblems {
		problems = problems[:lang.MaxProblems]
		problems.Errorf(problems[lang.MaxProblems-1].Pos, "too-many-problems", "checking stopped at the limit of %d problems", lang.MaxProblems)
	}
	for _, d := range problems {
		if d.Fix != nil {
			if fixed, ok := lang.Apply(text, d.Fix.Edits); !ok || fixed == text {
				d.Fix = nil
			}
		}
	}
	slices.SortStableFunc(problems, func(a, b *lang.Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(problems, func(a, b *lang.Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
}

// knownFormat is checked first, since a newer mod's keys would all look like mistakes.
func (c *compiler) knownFormat(root *yamltree.Node) bool {
	n := root.Get("format")
	if n == nil || !c.expect(n, yamltree.Scalar, "format") {
		return true
	}
	switch format, err := strconv.Atoi(n.Text); {
	case err != nil || format < 1:
		c.problems.Errorf(n.Pos, "wrong-value", "format must be a whole number, such as %d", languageFormat)
	case format > languageFormat:
		c.problems.Errorf(n.Pos, "newer-format", "this mod is written in format %d, and this modctl knows only format %d", format, languageFormat).
			Hintf("Upgrade modctl.")
		return false
	}
	return true
}

func (c *compiler) compileMod(root *yamltree.Node, defaultName string) {
	if root.Kind == yamltree.List {
		c.problems.Errorf(root.Pos, "wrong-type", "a mod cannot start with a list").
			Hintf("Put the line \"hooks:\" above it.").Replace(lang.Pos{Line: root.Pos.Line, Col: 1}, "", "hooks:\n")
		return
	}
	ok := c.group(root, spec.Mod, func(key string) string {
		if spec.Hook.Has(key) || c.action(key) != nil {
			return "It belongs in a hook: an item, starting with a dash, under \"hooks:\"."
		}
		return ""
	})
	if !ok {
		return
	}
	c.describe(root, defaultName)
	c.mod.Metrics = c.flag(root, "metrics")
	c.scope.Declare("options", c.options(root))
	c.scope.Declare("mod", lang.ObjectOf(
		lang.Text.Field("name", "The mod's name."),
		lang.Text.Field("version", "Its version."),
		lang.Text.Field("dir", "The folder with the files that it ships."),
		c.ownToolNames(root).Named("tools", "The name under which Claude calls each of its tools."),
	))
	c.scope.Commands = commandNames(root)
	c.memory(root)
	c.lets(root)
	c.namedSteps(root)
	c.hooks(root, onError(c.choice(root, spec.Mod, "on_error")))
	c.commands(root)
	maps.Copy(c.scope.Reads, c.filterReads)
	c.mod.FilterReads = slices.Sorted(maps.Keys(c.filterReads))
	c.ownTools(root)
	c.inViews = true
	c.views(root)
	if !c.scope.Checked {
		c.checkNamesakes()
		c.checkReferences()
		c.listAbilities()
		c.tidyUses()
	}
	if c.mod.Metrics {
		c.listen("turn.complete")
	}
	hasTimer := slices.ContainsFunc(c.mod.Chain, func(h *Hook) bool { return h.Every != nil })
	if c.mod.Metrics || hasTimer || len(c.mod.Commands)+len(c.mod.Tools)+len(c.mod.Views) > 0 {
		c.listen("session.start")
	}

	// Any mod may fault, which is shown and recorded.
	c.needs(protocol.Toast{}, protocol.Record{}, protocol.Session{})
	c.mod.Ops = slices.Sorted(maps.Keys(c.scope.Ops))
	c.mod.Reads = slices.Sorted(maps.Keys(c.scope.Reads))
}

func (c *compiler) needs(ops ...protocol.Op) {
	for _, op := range ops {
		c.scope.Ops[op.Op()] = true
	}
}

func (c *compiler) trigger(trigger lang.Trigger) {
	if !c.triggers[trigger] {
		c.triggers[trigger] = true
		c.mod.Triggers = append(c.mod.Triggers, trigger)
	}
}

// listen has the host send events that the engine needs for itself.
func (c *compiler) listen(events ...string) {
	for _, event := range events {
		if c.trigger(lang.Trigger{Event: event}); !slices.Contains(c.mod.Heard, event) {
			c.mod.Heard = append(c.mod.Heard, event)
		}
	}
}

// serve has the host send the events of a command or tool, whole.
func (c *compiler) serve(trigger lang.Trigger) {
	c.trigger(trigger)
	c.mod.Served = append(c.mod.Served, trigger)
}

func (c *compiler) reads(names ...string) {
	for _, name := range names {
		c.scope.Reads[name] = true
	}
}

func (c *compiler) action(name string) *lang.Action {
	if i := slices.IndexFunc(c.actions, func(a *lang.Action) bool { return a.Name == name }); i >= 0 {
		return c.actions[i]
	}
	return nil
}
