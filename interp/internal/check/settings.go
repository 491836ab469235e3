package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// setOptions is the entry of saved that has the options which a mod has set. Each has its value, and as base the installed value at that time.
// It counts only while that base is unchanged, so whoever installs the mod with another value has the last word.
const setOptions = lang.HiddenPrefix + "options"

// settings is what a pass finds out about changing options. Each map is keyed by a name such as "options.limit".
type settings struct {
	// fixed has those that a guard reads, or that are filled in when the mod starts.
	fixed map[string]bool
	// setAt has those that steps set.
	setAt map[string]lang.Pos
	// taints has what steps store in each.
	taints map[string]lang.Type
}

func (c *checker) isSettable(option lang.Option) bool {
	_, ok := c.kept.needed("options." + option.Name)
	return ok
}

// whyFixed says why the mod cannot change an option, or is empty.
func (c *checker) whyFixed(option lang.Option) string {
	switch {
	case option.Secret:
		return "it is secret"
	case option.Type == lang.CommandOption:
		return "it names a program"
	case option.Extends:
		return "it adds to its default"
	case c.settings.fixed["options."+option.Name] || c.settings.fixed["options"]:
		return "a guard relies on it, or it is filled in when the mod starts"
	}
	return ""
}

func (c *checker) noteGuardsOptions(h *Hook) {
	if h.Refuses || h.Restores || h.KeepsCopies || h.Masks || h.Decides(protocol.Allow) || h.MayRefuse(lang.Refusable) {
		maps.Copy(c.settings.fixed, h.Reads)
	}
}

// fixIndirectOptions counts all that a hook reads as a guard's, if the hook sets a remembered value that a guard reads.
func (c *checker) fixIndirectOptions() {
	fixed, feeds := c.settings.fixed, map[int]bool{}
	for before := -1; before < len(feeds) && len(c.Plan.Options) > 0; {
		before = len(feeds)
		for _, use := range c.Plan.Uses {
			place, isSet := strings.CutPrefix(use.Name, "set ")
			if root, _, _ := strings.Cut(place, "."); isSet && root != "options" && (fixed[place] || fixed[root]) {
				feeds[use.Hook] = true
			}
		}
		for _, use := range c.Plan.Uses {
			fixed[use.Name] = fixed[use.Name] || feeds[use.Hook]
		}
	}
}

// settleOptions notes for the next pass which options can be set, and reports the steps that set any other.
func (c *checker) settleOptions(root *yamltree.Node) {
	c.fixIndirectOptions()
	for _, option := range c.Plan.Options {
		name := "options." + option.Name
		switch pos, isSet := c.settings.setAt[name]; {
		case c.whyFixed(option) == "" && (isSet || root.Get("settings") != nil):
			c.kept.need(name, c.settings.taints[name])
		case isSet:
			c.Problems.Errorf(pos, checks.BadPlace, "the mod cannot change the option %s, as %s", option.Name, c.whyFixed(option)).
				Hintf("Only whoever installs the mod can set it. For a value that the mod changes, use saved.")
		}
	}
}

// optionLets has each option that can be set read what has been saved for it.
func (c *checker) optionLets() {
	var fields []string
	for _, option := range c.Plan.Options {
		name := "options." + option.Name
		fields = append(fields, strconv.Quote(option.Name)+": "+name)
		taint, isSettable := c.kept.needed(name)
		if !isSettable {
			continue
		}
		body := fmt.Sprintf("let modctl_set = saved.%s.%s; modctl_set != nil and modctl_set.base == %s ? modctl_set.value : %[3]s", setOptions, option.Name, name)
		c.Lets.BuiltIn[name] = &exprs.Let{Name: name, Check: func(scope *exprs.Scope) (plan.Value, lang.Type) {
			return c.generatedExpr(c.Lets.UsedAt, body, scope), optionType(option).Tainted(taint)
		}}
		c.Lets.BuiltIn["options"] = &exprs.Let{Name: "options", Check: func(scope *exprs.Scope) (plan.Value, lang.Type) {
			all := c.generatedExpr(c.Lets.UsedAt, "{"+strings.Join(fields, ", ")+"}", scope)
			return all, all.Type
		}}
	}
}

// optionTarget checks a place that starts with options. It returns nil after a problem.
func (c *checker) optionTarget(t *target, isWhole bool, scope *exprs.Scope) *target {
	at := slices.IndexFunc(c.Plan.Options, func(o lang.Option) bool { return o.Name == t.Name })
	if at < 0 {
		exprs.Check(t.node.Span().Slice(0, len(t.fullName())), scope) // That says what may have been meant.
		return nil
	} else if !isWhole {
		c.Problems.Errorf(t.node.Pos, checks.BadPlace, "an option is changed only as a whole, by set or reset").Hintf(`Write "set:", and beneath it %s with its new value.`, t.fullName())
		return nil
	}
	c.settings.setAt[t.fullName()] = t.node.Pos
	c.noteUse("set "+t.fullName(), t.node.Pos)
	c.needs(protocol.Load{}, protocol.Save{})
	t.option, t.Root, t.Name, t.Keys = &c.Plan.Options[at], "saved", setOptions, plan.List{plan.Const{Value: t.Name}}
	return t
}

// optionValue checks the new value of an option, and gives what is saved for it.
func (c *checker) optionValue(option lang.Option, n *yamltree.Node, value plan.Value, t lang.Type, scope *exprs.Scope) plan.Value {
	name, want := "options."+option.Name, optionType(option)
	switch {
	case t.DeepTaint()&lang.Secret != 0:
		c.reportSecret(n.Pos)
	case !eval.Fits(t, want.Kind):
		c.Problems.Errorf(n.Pos, checks.ExpressionType, "%s holds %s, and this would make it %s", name, want.Kind, t.Kind).Hintf("float(…) reads text as a number, and string(…) makes text of anything.")
	case option.Choices != nil && isConstant(n) && !slices.Contains(option.Choices, n.Text):
		suggest(c.Problems.Errorf(n.Pos, checks.WrongValue, "%s cannot be %q", name, n.Text), n, option.Choices)
	}
	// What a person types as a setting is no more private than what they install the mod with.
	if !c.Lets.AreHidden {
		c.settings.taints[name] = lang.Type{Taint: c.settings.taints[name].Taint | t.DeepTaint()}
	}
	installed := scope.Nested()
	installed.Names = exprs.Names{"options": scope.Names["options"]}
	return plan.Object{{Name: "value", Value: value}, {Name: "base", Value: c.generatedExpr(n.Pos, name, installed)}}
}

// settingsCommand adds the command that shows the options and sets one.
func (c *checker) settingsCommand(root *yamltree.Node) {
	n := c.get(root, "settings", yamltree.Scalar)
	switch {
	case n == nil:
		return
	case len(c.Plan.Options) == 0:
		c.Problems.Errorf(n.Pos, checks.MissingKey, "this mod has no options for /%s to show", n.Text).Hintf("%s", `Declare them under "options:" at the top of the mod.`)
		return
	case slices.Contains(c.Plan.Commands, n.Text):
		c.Problems.Errorf(n.Pos, checks.NameTaken, "the mod has a command /%s already", n.Text).Hintf("Give one of the two another name.")
	}
	steps := list{setting("modctl_name", "lower(capture(e.args, `^\\s*(\\S*)`))", "modctl_value", "trim(capture(e.args, `(?s)^\\s*\\S*(.*)`))")}
	var lines, names []string
	for _, option := range c.Plan.Options {
		steps = append(steps, group{{"when", text(`modctl_value != "" and modctl_name == ` + strconv.Quote(strings.ToLower(option.Name)))}, {"do", c.changing(option)}})
		if c.isSettable(option) {
			steps = append(steps, group{{"when", text(`modctl_name == "reset" and lower(modctl_value) == ` + strconv.Quote(strings.ToLower(option.Name)))}, {"do", list{
				group{{"reset", text("options." + option.Name)}}, group{{"reply", text(option.Name + " is back to how it was installed.")}},
			}}})
		}
		lines, names = append(lines, describeOption(option)), append(names, strings.ToLower(option.Name))
	}
	steps = append(steps,
		group{{"unless", text(`modctl_name in ["", "reset", "` + strings.Join(names, `", "`) + `"]`)}, {"reply", text("There is no setting ${{ modctl_name }}. Type /" + n.Text + " to see them all.")}},
		group{{"reply", text(strings.Join(lines, "\n") + "\n\nTo change one, type /" + n.Text + " with its name and its new value. To undo that, type /" + n.Text + " reset with its name.")}})
	command := group{{"description", text("Shows and changes the settings of " + c.Plan.Name + ".")}, {"hint", text("name value")}, {"do", steps}}
	c.generated(func() { c.plainCommand(yamltree.Pair{Key: n, Value: command.node(n.Pos)}) })
}

func describeOption(option lang.Option) string {
	value := `${{ string(options.` + option.Name + ` ?? "") in ["", "[]"] ? "not set" : options.` + option.Name + " }}"
	if option.Secret {
		value = "secret"
	}
	if option.Description == "" {
		return option.Name + ": " + value
	}
	return option.Name + ": " + value + " (${{ " + strconv.Quote(strings.TrimSuffix(prose.Line(option.Description), ".")) + " }})"
}

// changing gives the steps that check what has been typed for an option, and set it.
func (c *checker) changing(option lang.Option) list {
	if !c.isSettable(option) {
		return list{group{{"reply", text(option.Name + " can be changed only where the mod is installed, with modctl install --option or in /plugin.")}}}
	}
	fits, wanted, value := "", "", "modctl_value"
	switch {
	case option.Type == lang.NumberOption:
		fits, wanted, value = "modctl_value matches `^-?\\d{1,15}(\\.\\d+)?$`", "a number, such as 5 or 2.5", "float(modctl_value)"
	case option.Type == lang.SwitchOption:
		fits, wanted, value = `lower(modctl_value) in ["true", "yes", "on", "false", "no", "off"]`, "on or off", `lower(modctl_value) in ["true", "yes", "on"]`
	case option.Type == lang.ListOption:
		value = `filter(map(split(modctl_value, ","), trim(#)), # != "")`
	case option.Format == lang.URLFormat:
		fits, wanted = "modctl_value matches `(?i)^https?://[^/\\s]\\S*$`", "a whole web address, which starts with https://"
	case option.Format == lang.FileFormat:
		fits, wanted = "exists(modctl_value)", "the path of a file that is there"
	case option.Choices != nil:
		value = "find(" + plainjson.Compact(option.Choices) + ", lower(#) == lower(modctl_value))"
		fits, wanted = value+" != nil", "${{ "+strconv.Quote(prose.Or(option.Choices))+" }}"
	}
	steps := list{setting("options."+option.Name, value), group{{"reply", text(option.Name + " is now ${{ options." + option.Name + " }}.")}}}
	if fits == "" {
		return steps
	}
	return append(list{group{{"unless", text(fits)}, {"reply", text(option.Name + " must be " + wanted + ", so it stays as it is.")}}}, steps...)
}
