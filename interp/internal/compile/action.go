package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// use compiles the keys of a step's action, given as n, and returns the type
// of its result.
func (c *compiler) use(s *Step, step, n *yamltree.Node, at place) *lang.Type {
	action := s.Action
	c.needs(action.Ops...)
	c.reads(action.Reads...)
	at.hook.SeesAll = at.hook.SeesAll || action.SeesAll
	at.hook.actions = append(at.hook.actions, action)
	if at.after && onTools(at.hook.Events) && (action.SeesAll || action.Decides == protocol.Deny) {
		at.hook.ChangesResult = true
		c.needs(protocol.ReadFile{}, protocol.WriteFile{}) // A large result is in a file too.
	}
	c.canDo(action.Can, at.hook)
	if c.uses(action.Name, s.Pos); at.after {
		c.uses(action.Name+" in after", s.Pos)
	}
	site := at.site(c.problems, s.Pos)
	if step.Get("as") != nil {
		site.As = new(keyPos(step, "as"))
	}

	var nested, collections []yamltree.Pair
	var inputs lang.Taint
	for _, pair := range c.longForm(s, n) {
		c.uses(action.Name+"."+pair.Key.Text, pair.Key.Pos)
		given := lang.Given{Name: pair.Key.Text, Pos: pair.Key.Pos, ValuePos: pair.Value.Pos}
		switch key := cmp.Or(findKey(action, pair.Key.Text), action.Rest); {
		case key == nil:
			continue
		case key.Form == lang.StepsForm:
			nested = append(nested, pair)
		case key.Form == lang.CollectionForm:
			collections = append(collections, pair)
		default:
			given.Type = c.arg(s, site, key, pair, at)
		}
		inputs |= given.Type.DeepTaint() & lang.Private
		site.Given = append(site.Given, given)
	}
	for _, pair := range collections {
		item := cmp.Or(site.Key("value"), new(lang.Given)).Type
		s.Args = append(s.Args, Arg{Name: pair.Key.Text, Value: c.holder(pair.Value, pair.Key.Text, lang.ListOf(item), at.scope)})
	}
	// What a program prints may repeat whatever it was given.
	for _, pair := range nested {
		inner := at.inBackground()
		inner.conditional = true
		for _, name := range findKey(action, pair.Key.Text).Binds {
			inner.scope.Declare(name.Name, name.Type.Tainted(inputs))
		}
		arg := Arg{Name: pair.Key.Text}
		c.repeatedly(inner.scope, func() { arg.Steps = c.steps(pair.Value, pair.Key.Text, inner) })
		s.Args = append(s.Args, arg)
	}

	if action.Decides != "" && !c.mayAnswer(s, at) {
		return nil
	}
	if action.Check != nil {
		action.Check(site)
	}
	s.Lasting, c.mod.Keeps = site.Lasting, c.mod.Keeps || site.Keeps
	if s.Lasting {
		c.uses("lasting "+action.Name, s.Pos)
	}
	at.hook.Insists = at.hook.Insists || site.Insists
	c.listen(site.Listens...)
	if action.Result == nil {
		return nil
	}
	return new(action.Result.Tainted(inputs))
}

// longForm returns an action's keys, however it is written.
func (c *compiler) longForm(s *Step, n *yamltree.Node) []yamltree.Pair {
	required := slices.DeleteFunc(slices.Clone(s.Action.Keys), func(key lang.Key) bool { return !key.Required })
	if hasShortForm := len(s.Action.Keys) > 0 && len(required) < 2; !hasShortForm && n.Kind != yamltree.Map {
		if c.expect(n, yamltree.Map, s.Action.Name); n.Kind != yamltree.Broken {
			(*c.problems)[len(*c.problems)-1].Hintf(`Put its keys on the lines beneath it. "modctl docs %s" has an example.`, s.Action.Name)
		}
		return nil
	}
	if n.Kind == yamltree.Map && len(n.Pairs) == 0 && (len(s.Action.Keys) == 0 || s.Action.Keys[0].Form == lang.AssignmentsForm) {
		c.problems.Errorf(n.Pos, "missing-value", "%s is empty", s.Action.Name)
	}
	if n.Kind != yamltree.Map || s.Action.Whole {
		key := &yamltree.Node{Kind: yamltree.Scalar, Pos: s.Pos, Text: s.Action.Keys[0].Name}
		return []yamltree.Pair{{Key: key, Value: n}}
	}
	for _, pair := range n.Pairs {
		c.checkActionKey(s.Action, n, pair.Key)
	}
	for _, key := range s.Action.Keys {
		if key.Required && n.Get(key.Name) == nil {
			c.problems.Errorf(s.Pos, "missing-key", "%s needs the key %s", s.Action.Name, key.Name).Hint = key.Doc
		}
	}
	switch given := slices.DeleteFunc(slices.Clone(s.Action.OneOf), func(key string) bool { return n.Get(key) == nil }); {
	case len(given) > 1:
		c.problems.Errorf(keyPos(n, given[1]), "keys-conflict", "%s cannot go with %s", given[1], given[0]).Hintf("Remove one of them.")
	case len(given) == 0 && s.Action.OneOf != nil:
		c.problems.Errorf(s.Pos, "missing-key", "%s needs the key %s", s.Action.Name, prose.Or(s.Action.OneOf)).Hint = s.Action.Keys[0].Doc
	}
	return slices.DeleteFunc(slices.Clone(n.Pairs), func(pair yamltree.Pair) bool { return spec.Step.Has(pair.Key.Text) })
}

func findKey(action *lang.Action, name string) *lang.Key {
	if i := slices.IndexFunc(action.Keys, func(k lang.Key) bool { return k.Name == name }); i >= 0 {
		return &action.Keys[i]
	}
	return nil
}

func (c *compiler) checkActionKey(action *lang.Action, group, name *yamltree.Node) {
	var keys []string
	for _, key := range action.Keys {
		keys = append(keys, key.Name)
	}
	switch {
	case spec.Step.Has(name.Text):
		c.unknownKey(group, name, action.Name, keys, fmt.Sprintf("It belongs to the step: indent it less, to line up with %s.", action.Name))
	case !slices.Contains(keys, name.Text) && action.Rest == nil:
		c.unknownKey(group, name, action.Name, keys, "")
	}
}

// arg compiles one key of an action, and returns its type.
func (c *compiler) arg(s *Step, site *lang.Site, key *lang.Key, pair yamltree.Pair, at place) lang.Type {
	name, n := pair.Key.Text, pair.Value
	what := name
	if pair.Key.Pos == s.Pos {
		what = s.Action.Name
	}
	if key.Required && !key.AllowEmpty && key.Form != lang.ValueForm && n.Kind == yamltree.Scalar && strings.TrimSpace(n.Text) == "" {
		c.problems.Errorf(n.Pos, "missing-value", "%s is empty", what).Hint = key.Doc
	}
	if n.Kind == yamltree.Empty && key.AllowEmpty {
		n = &yamltree.Node{Kind: yamltree.Scalar, Pos: n.Pos}
	}
	if n.Kind == yamltree.Empty && key.Form == lang.ValueForm {
		c.expect(n, yamltree.Scalar, what)
	}
	if key.IsPath || key.Form == lang.AddressForm || key.Form == lang.HeadersForm {
		c.checkShellVariables(n)
	}
	before := len(*c.problems)
	value, t := c.value(n, key, what, at.scope)
	if t.DeepTaint()&lang.Secret != 0 && !key.AllowSecret {
		c.exposesSecret(n.Pos)
	}
	if (*c.problems)[before:].FirstError() == nil {
		if known, ok := c.known(n, key.Form, value); ok {
			site.Known = append(site.Known, lang.Arg{Name: name, Value: known})
		}
		c.canWith(key, n)
		if key.Defines != "" {
			c.things.define(key.Defines, n.Text)
		} else if key.Refers != "" {
			c.things.references = append(c.things.references, reference{key.Refers, n})
		}
	}
	s.Args = append(s.Args, Arg{Name: name, Value: value, Late: key.Late})
	return t
}

func (c *compiler) exposesSecret(pos lang.Pos) {
	c.problems.Errorf(pos, "secret-exposed", "this would give away a secret option").
		Hintf("A secret may go only to a program's env or stdin, or to a request's headers.")
}

// mayAnswer checks that there is an event for the step to answer.
func (c *compiler) mayAnswer(s *Step, at place) bool {
	switch {
	case at.hook.observes:
		c.problems.Errorf(s.Pos, "misplaced-action", "a hook on any only watches, so it cannot %s", s.Action.Name).
			Hintf("Name the events in on.")
	case at.background:
		c.problems.Errorf(s.Pos, "misplaced-action", "%s comes too late in the background: the event has already gone on", s.Action.Name)
	default:
		refuses := s.Action.Decides == protocol.Deny || s.Action.Decides == protocol.Ask
		at.hook.Refuses = at.hook.Refuses || refuses
		at.hook.deniesResult = at.hook.deniesResult || at.after && refuses
		if !s.Action.Decides.Answers() {
			c.mod.Advises = true
		}
		return true
	}
	return false
}
