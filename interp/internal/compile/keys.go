package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/internal/source"
	"github.com/modctl/modctl/interp/lang"
)

// A section is a place in a manifest that takes a fixed set of keys.
type section struct {
	// what names it in a sentence.
	what string
	keys []string
}

var (
	modSection = section{"a mod", []string{
		"name", "description", "version", "author", "license", "homepage", "keywords", "icon",
		"format", "options", "on_error", "hooks",
	}}
	optionSection = section{"an option", []string{"type", "default", "description", "choices", "secret"}}
	hookSection   = section{"a hook", []string{"on", "id", "tool", "agent", "when", "unless", "do", "after", "on_error"}}
	stepSection   = section{"a step", []string{"when", "unless", "as", "background", "optional", "do", "else"}}
)

func (s section) has(key string) bool { return slices.Contains(s.keys, key) }

// group checks that n is a map with only the section's keys. misplaced may say
// where an unknown key belongs instead.
func (c *compiler) group(n *source.Node, s section, misplaced func(key string) string) bool {
	if !c.expect(n, source.Map, s.what) {
		return false
	}
	for _, pair := range n.Pairs {
		if !s.has(pair.Key.Text) {
			c.unknownKey(pair.Key, s, misplaced(pair.Key.Text))
		}
	}
	return true
}

func (c *compiler) unknownKey(key *source.Node, s section, hint string) {
	d := c.problems.Errorf(key.Pos, "unknown-key", "%s has no key %q", s.what, key.Text)
	if d.Hint = hint; hint == "" {
		d.Hint = suggest(key.Text, s.keys)
	}
}

// suggest names the choice that was probably meant, or else all of them.
func suggest(word string, choices []string) string {
	if nearest, ok := prose.Nearest(word, choices); ok {
		return fmt.Sprintf("Did you mean %s?", nearest)
	}
	return fmt.Sprintf("Use %s.", prose.Or(choices))
}

// expect checks the shape of a node. what names it in a sentence.
func (c *compiler) expect(n *source.Node, kind source.Kind, what string) bool {
	switch n.Kind {
	case kind:
		return true
	case source.Broken:
	case source.Empty:
		c.problems.Errorf(n.Pos, "missing-value", "%s is empty", what).Hintf("It needs %s.", kind)
	default:
		c.problems.Errorf(n.Pos, "wrong-type", "%s must be %s, but this is %s", what, kind, n.Kind)
	}
	return false
}

// text reads a key that has nothing filled in. It is empty when absent.
func (c *compiler) text(group *source.Node, key string) string {
	if n := group.Get(key); n != nil && c.expect(n, source.Scalar, key) {
		return n.Text
	}
	return ""
}

// texts reads one value or a list of them.
func (c *compiler) texts(n *source.Node, what string) []string {
	texts := []string{}
	for _, item := range n.Each() {
		if c.expect(item, source.Scalar, what) {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// choice reads a key that takes one of a few words. It is empty when absent or wrong.
func choice[T ~string](c *compiler, group *source.Node, key string, choices ...T) T {
	n := group.Get(key)
	if n == nil || !c.expect(n, source.Scalar, key) {
		return ""
	}
	words := make([]string, len(choices))
	for i, choice := range choices {
		if words[i] = string(choice); strings.EqualFold(n.Text, words[i]) {
			return choice
		}
	}
	c.problems.Errorf(n.Pos, "wrong-value", "%s cannot be %q", key, n.Text).Hint = suggest(n.Text, words)
	return ""
}

// flag reads a key that is true or false. It is false when absent.
func (c *compiler) flag(group *source.Node, key string) bool {
	n := group.Get(key)
	if n == nil || !c.expect(n, source.Scalar, key) {
		return false
	}
	on, err := parseSwitch(n.Text)
	if err != nil {
		c.wrongValue(n.Pos, key, err)
	}
	return on
}

func (c *compiler) wrongValue(pos lang.Pos, key string, err error) {
	c.problems.Errorf(pos, "wrong-value", "%s: %s", key, err)
}

// keyPos is where a key of a map is written.
func keyPos(group *source.Node, key string) lang.Pos {
	for _, pair := range group.Pairs {
		if pair.Key.Text == key {
			return pair.Key.Pos
		}
	}
	return group.Pos
}
