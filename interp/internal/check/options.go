package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// options checks the options and returns the type of the name options.
func (c *checker) options(root *yamltree.Node) lang.Type {
	all := lang.ObjectOf()
	for _, pair := range c.entries(root, "options") {
		c.identifier(pair.Key, "an option's name")
		t, doc := lang.Type{}, ""
		if c.group(pair.Value, spec.Option, noHint) {
			option := c.option(pair.Key.Text, pair.Value)
			c.Plan.Options = append(c.Plan.Options, option)
			t, doc = optionType(option), option.Description
		}
		all.Fields = append(all.Fields, t.Named(pair.Key.Text, doc))
	}
	return all
}

func (c *checker) option(name string, n *yamltree.Node) lang.Option {
	option := lang.Option{
		Name:        name,
		Description: strings.TrimSpace(c.text(n, "description")),
		Secret:      c.flag(n, "secret"),
		Required:    c.flag(n, "required"),
		Extends:     c.flag(n, "extend"),
		Type:        cmp.Or(lang.OptionType(c.choice(n, spec.Option, "type")), lang.TextOption),
	}
	if format := lang.OptionFormat(option.Type); format == lang.FileFormat || format == lang.URLFormat {
		option.Type, option.Format = lang.TextOption, format
	}
	if option.Secret && option.Type != lang.TextOption {
		c.Problems.Errorf(n.KeyPos("secret"), checks.KeysConflict, "only an option of type text can be secret")
	}
	if option.Extends && option.Type != lang.ListOption {
		c.Problems.Errorf(n.KeyPos("extend"), checks.KeysConflict, "only an option of type list can extend its default").Hintf(`Write "type: list".`)
	}
	if given := n.Get("default"); given != nil && given.Kind != yamltree.Empty {
		option.Default = c.optionDefault(option, given)
	}
	if option.Required && (n.Get("default") != nil || option.Type == lang.SwitchOption) {
		c.Problems.Errorf(n.KeyPos("required"), checks.KeysConflict, "this option always has a value, so it cannot be required").Hintf("Remove required, or the default.")
	}
	if choices := c.get(n, "choices", yamltree.List); choices != nil {
		option.Choices = c.texts(choices, "a choice")
		c.checkChoices(option, n)
	}
	return option
}

func (c *checker) optionDefault(option lang.Option, n *yamltree.Node) any {
	if option.Type == lang.ListOption {
		if n.Kind == yamltree.Scalar {
			return lang.AsList(n.Text)
		}
		return c.texts(n, "an item of the default")
	}
	if n.Kind == yamltree.List {
		c.Problems.Errorf(n.Pos, checks.WrongType, "this default is a list, but the option's type is %s", option.Type).Hintf(`Write "type: list".`)
		return nil
	}
	if !c.expect(n, yamltree.Scalar, "the default") {
		return nil
	}
	if exprs.HasExpression(n.Text) {
		c.Problems.Errorf(n.Pos, checks.NotFilledIn, "${{ }} is not filled in inside a default")
	}
	value, err := eval.Option(option, n.Text)
	if err != nil {
		c.wrongValue(n.Pos, "default", err)
	}
	if option.Type == lang.CommandOption {
		words, _ := eval.Words(plan.Template{{Text: n.Text}})
		c.Commands = append(c.Commands, Command{n, words})
		return n.Text
	}
	return value
}

func (c *checker) checkChoices(option lang.Option, n *yamltree.Node) {
	switch chosen, _ := option.Default.(string); {
	case option.Type != lang.TextOption || option.Secret:
		c.Problems.Errorf(n.KeyPos("choices"), checks.KeysConflict, "only an option of type text that is not secret can have choices")
	case !slices.Contains(option.Choices, chosen):
		c.Problems.Errorf(n.KeyPos("default"), checks.WrongValue, "an option with choices needs one of them as its default").
			Hintf("Set default to %s.", prose.Or(option.Choices))
	}
}

func optionType(option lang.Option) lang.Type {
	t := lang.Text.Type()
	switch option.Type {
	case lang.NumberOption:
		t = lang.Number.Type()
	case lang.SwitchOption:
		t = lang.Switch.Type()
	case lang.ListOption, lang.CommandOption:
		t = lang.ListOf(t)
		t.IsCommand = option.Type == lang.CommandOption
	case lang.TextOption:
		t.Choices = option.Choices
	}
	if option.Secret {
		t.Taint = lang.Secret
	}
	return t
}
