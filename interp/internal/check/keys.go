package check

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// otherKeys are what other tools, and people, call the keys and actions.
var otherKeys = map[string]string{
	"if": "when", "condition": "when", "conditions": "when", "except": "unless", "event": "on", "events": "on", "trigger": "on",
	"matcher": "tool", "then": "do", "steps": "do", "action": "do", "actions": "do", "name": "id", "rules": "hooks",
	"file": "path", "files": "path", "glob": "path", "message": "text", "command": "run", "script": "shell", "licence": "license",
	"block": "deny", "reject": "deny", "refuse": "deny", "run": "spawn", "exec": "spawn", "warn": "toast", "show": "toast",
	"log": "record", "confirm": "ask", "approve": "allow", "string": "text", "boolean": "switch", "bool": "switch", "ignore": "skip",
	"colour": "color", "interval": "every", "foreach": "for", "each": "for", "increment": "count", "append": "add", "http": "fetch",
	"context": "tell", "variables": "state", "hotkey": "key", "href": "url", "parameters": "input", "schema": "input",
}

// group checks that n is a map with only the section's keys. misplaced may say
// where an unknown key belongs instead.
func (c *checker) group(n *yamltree.Node, s spec.Section, misplaced func(key string) string) bool {
	if !c.expect(n, yamltree.Map, s.What) {
		return false
	}
	for _, pair := range n.Pairs {
		if !s.Has(pair.Key.Text) {
			c.unknownKey(n, pair.Key, s.What, s.Names(), misplaced(pair.Key.Text))
		}
	}
	for _, key := range s.Keys {
		if key.Required && n.Get(key.Name) == nil {
			c.Problems.Errorf(n.Pos, checks.MissingKey, "%s needs the key %s", s.What, key.Name).Hint = key.Doc
		}
	}
	return true
}

func noHint(string) string { return "" }

// hasUnknownKey reports whether something that seems to be missing may just be misspelt.
func hasUnknownKey(n *yamltree.Node, s spec.Section) bool {
	return slices.ContainsFunc(n.Pairs, func(p yamltree.Pair) bool { return !s.Has(p.Key.Text) })
}

// get returns the value of a key, or nil when it is absent or has the wrong shape.
func (c *checker) get(group *yamltree.Node, key string, kind yamltree.Kind) *yamltree.Node {
	if n := group.Get(key); n != nil && c.expect(n, kind, key) {
		return n
	}
	return nil
}

// entries returns the pairs under a key that holds names of the author's choosing.
func (c *checker) entries(group *yamltree.Node, key string) []yamltree.Pair {
	if n := c.get(group, key, yamltree.Map); n != nil {
		return n.Pairs
	}
	return nil
}

func (c *checker) unknownKey(group, key *yamltree.Node, what string, keys []string, hint string) {
	d := c.Problems.Errorf(key.Pos, checks.UnknownKey, "%s has no key %q", what, key.Text)
	d.Hint = hint
	if hint == "" {
		c.correct(d, group, key, keys)
	}
}

// correct suggests a key in place of an unknown one, and reads on as if that
// stood there, which finds the mistakes in its value in the same run.
func (c *checker) correct(d *lang.Diagnostic, group, key *yamltree.Node, keys []string) {
	if meant := suggest(d, key, keys); meant != "" && group.Get(meant) == nil {
		c.corrected[key], key.Text = key.Text, meant
	} else {
		d.Fix = nil
	}
}

// suggest names and returns the choice that was probably meant. Without one it lists them all.
func suggest(d *lang.Diagnostic, n *yamltree.Node, choices []string) string {
	meant, ok := otherKeys[strings.ToLower(n.Text)], true
	if !slices.Contains(choices, meant) {
		meant, ok = prose.Nearest(n.Text, choices)
	}
	if !ok {
		d.Hintf("Use %s.", prose.Or(choices))
		return ""
	}
	d.Hintf("Did you mean %s?", meant).Replace(n.Locate(0), n.Text, meant)
	return meant
}

// expect checks the shape of a node. what names it in a sentence.
func (c *checker) expect(n *yamltree.Node, kind yamltree.Kind, what string) bool {
	switch n.Kind {
	case kind:
		return true
	case yamltree.Broken:
	case yamltree.Empty:
		c.Problems.Errorf(n.Pos, checks.MissingValue, "%s is empty", what).Hintf("It needs %s.", kind)
	default:
		d := c.Problems.Errorf(n.Pos, checks.WrongType, "%s must be %s, but this is %s", what, kind, n.Kind)
		if kind == yamltree.Scalar {
			d.Hintf("If it is text with a colon or brackets in it, put it in quotes.")
		}
	}
	return false
}

// text reads a key that has nothing filled in. It is empty when absent.
func (c *checker) text(group *yamltree.Node, key string) string {
	return c.get(group, key, yamltree.Scalar).String()
}

// texts reads one value or a list of them.
func (c *checker) texts(n *yamltree.Node, what string) []string {
	texts := []string{}
	for _, item := range n.Each() {
		if c.expect(item, yamltree.Scalar, what) {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// choice reads a key that takes one of a few words. It is empty when absent or wrong.
func (c *checker) choice(group *yamltree.Node, section spec.Section, key string) string {
	n, choices := c.get(group, key, yamltree.Scalar), section.Find(key).Choices
	if n == nil || slices.Contains(choices, n.Text) {
		return n.String()
	}
	return suggest(c.Problems.Errorf(n.Pos, checks.WrongValue, "%s cannot be %q", key, n.Text), n, choices)
}

// flag reads a key that is true or false. It is false when absent.
func (c *checker) flag(group *yamltree.Node, key string) bool {
	on, err := spec.ParseSwitch(c.text(group, key))
	if err != nil {
		c.wrongValue(group.Get(key).Pos, key, err)
	}
	return on
}

func (c *checker) wrongValue(pos lang.Pos, key string, err error) {
	c.Problems.Errorf(pos, checks.WrongValue, "%s: %s", key, err)
}
