package compile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
)

var identifier = lazy.Regexp(spec.IdentifierPattern)

// options compiles the options and returns the type of the name options.
func (c *compiler) options(root *yamltree.Node) lang.Type {
	all := lang.ObjectOf()
	for _, pair := range c.entries(root, "options") {
		c.checkIdentifier(pair.Key, "an option's name")
		t := lang.Type{}
		if c.group(pair.Value, spec.Option, nowhere) {
			option := c.option(pair.Key.Text, pair.Value)
			c.mod.Options = append(c.mod.Options, option)
			t = optionType(option)
		}
		all.Fields = append(all.Fields, t.Named(pair.Key.Text, ""))
	}
	return all
}

func (c *compiler) checkIdentifier(n *yamltree.Node, what string) {
	if !c.scope.Checked && !identifier().MatchString(n.Text) {
		d := c.problems.Errorf(n.Pos, "bad-name", "%s may have only letters, digits and _, and must start with a letter", what)
		if better := strings.ReplaceAll(spec.Slug(n.Text), "-", "_"); identifier().MatchString(better) {
			d.Hintf("Write %s.", better)
		}
	}
}

func (c *compiler) option(name string, n *yamltree.Node) lang.Option {
	option := lang.Option{
		Name:        name,
		Description: strings.TrimSpace(c.text(n, "description")),
		Secret:      c.flag(n, "secret"),
		Type:        cmp.Or(lang.OptionType(c.choice(n, spec.Option, "type")), lang.TextOption),
	}
	if option.Secret && option.Type != lang.TextOption {
		c.problems.Errorf(keyPos(n, "secret"), "keys-conflict", "only an option of type text can be secret")
	}
	if given := n.Get("default"); given != nil && given.Kind != yamltree.Empty {
		option.Default = c.optionDefault(option, given)
	}
	if choices := n.Get("choices"); choices != nil && c.expect(choices, yamltree.List, "choices") {
		option.Choices = c.texts(choices, "a choice")
		c.checkChoices(option, n)
	}
	return option
}

func (c *compiler) optionDefault(option lang.Option, n *yamltree.Node) any {
	if option.Type == lang.ListOption {
		if n.Kind == yamltree.Scalar {
			return asList(n.Text)
		}
		return c.texts(n, "an item of the default")
	}
	if n.Kind == yamltree.List {
		c.problems.Errorf(n.Pos, "wrong-type", "this default is a list, but the option's type is %s", option.Type).Hintf(`Write "type: list".`)
		return nil
	}
	if !c.expect(n, yamltree.Scalar, "the default") {
		return nil
	}
	if exprs.HasExpression(n.Text) {
		c.problems.Errorf(n.Pos, "not-filled-in", "${{ }} is not filled in inside a default")
	}
	if option.Type == lang.CommandOption {
		words, _ := exprs.Verbatim(n.Text).Words()
		c.checkShellSyntax(n, words)
	}
	value, err := OptionValue(option, n.Text)
	if err != nil {
		c.wrongValue(n.Pos, "default", err)
	}
	if option.Type == lang.CommandOption {
		return n.Text
	}
	return value
}

func (c *compiler) checkChoices(option lang.Option, n *yamltree.Node) {
	switch chosen, _ := option.Default.(string); {
	case option.Type != lang.TextOption || option.Secret:
		c.problems.Errorf(keyPos(n, "choices"), "keys-conflict", "only an option of type text that is not secret can have choices")
	case !slices.Contains(option.Choices, chosen):
		c.problems.Errorf(keyPos(n, "default"), "wrong-value", "an option with choices needs one of them as its default").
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

// OptionValue turns a setting, as a host holds it, into the value that
// expressions read. Claude Code gives "" for an unset option of any type.
func OptionValue(option lang.Option, setting any) (any, error) {
	if setting == nil {
		setting = option.Default
	}
	text := lang.Format(setting)
	switch option.Type {
	case lang.NumberOption:
		if text == "" {
			return nil, nil
		}
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf("%q is not a number; write it like 1500 or 0.5", text)
		}
		return lang.Normalize(number), nil
	case lang.SwitchOption:
		return parseSwitch(text)
	case lang.ListOption:
		return asList(setting), nil
	case lang.CommandOption:
		words, err := exprs.SplitWords(text)
		return asList(words), err
	default:
		return text, nil
	}
}

// listItem is text up to a comma, other than one in a glob's {a,b}.
var listItem = lazy.Regexp(`(?:\{[^{}]*\}|[^,])+`)

// asList splits text at its commas, which is how Claude Code's own form stores a list.
func asList(value any) []any {
	items, isList := lang.Items(value)
	if isList {
		return items
	}
	items = []any{}
	for _, item := range listItem().FindAllString(lang.Format(value), -1) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
