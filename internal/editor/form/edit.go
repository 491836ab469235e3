package form

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/lang"
)

// An Edit is one thing that the person has done in a form.
type Edit struct {
	// Op is set, setLines, setEvent, addHook, addStep, addItem, addPair, rename, remove or swap.
	Op    string        `json:"op"`
	Path  yamltree.Path `json:"path"`
	Value string        `json:"value"`
	// Simple, if set, gives the Value.
	Simple *Simple `json:"simple"`
}

// An editing is one Edit under way.
type editing struct {
	*Builder
	*yamltree.Doc
}

// Apply returns the text with an edit made.
func (b *Builder) Apply(text string, edit Edit) (string, error) {
	doc, err := yamltree.Open(text)
	if err != nil || len(edit.Path) == 0 {
		return "", errors.New("mend the YAML first")
	}
	path := slices.Clone(edit.Path)
	for i, part := range path {
		switch part := part.(type) {
		case float64:
			path[i] = int(part)
		case int, string:
		default:
			return "", yamltree.ErrByHand
		}
	}
	if err := (editing{b, doc}).apply(edit, path); err != nil {
		return "", err
	}
	return doc.Text(), nil
}

func (e editing) apply(edit Edit, path yamltree.Path) (err error) {
	if edit.Simple != nil {
		if edit.Value, err = edit.Simple.expression(); err != nil {
			return err
		}
	}
	switch edit.Op {
	case "set":
		return e.set(path, edit.Value)
	case "setLines":
		return e.setLines(path, edit.Value)
	case "setEvent":
		return e.setEvent(path, edit.Value)
	case "addHook":
		return e.Append(path, yamltree.MapOf("on", yamltree.ScalarOf(lang.ToolCall.Name)), true, following(path)...)
	case "addStep":
		if action := e.action(edit.Value); action != nil {
			return e.addStep(path, action)
		}
	case "addItem":
		return e.add(path, yamltree.ScalarOf(edit.Value))
	case "addPair":
		return e.addPair(path, cmp.Or(strings.TrimSpace(edit.Value), "name"))
	case "rename":
		return e.rename(path, strings.TrimSpace(edit.Value))
	case "remove":
		return e.remove(path)
	case "swap":
		return e.Swap(e.actual(path))
	}
	return fmt.Errorf("the form cannot %s %s", edit.Op, edit.Value)
}

// following lists the keys before which a new one goes.
func following(path yamltree.Path) []string {
	key, _ := path[len(path)-1].(string)
	var order []string
	switch {
	case len(path) == 1:
		order = spec.Mod.Names()
	case len(path) == 3 && path[0] == "hooks":
		// A name reads best at the top.
		order = append([]string{"id"}, spec.Hook.Names()...)
	case key == "when" || key == "unless" || key == "for":
		return []string{"do"}
	}
	if i := slices.Index(order, key); i >= 0 {
		return order[i+1:]
	}
	return nil
}

// mayGo reports whether an emptied field can leave the text and still be shown in the form.
func (e editing) mayGo(path yamltree.Path) bool {
	key, isKey := path[len(path)-1].(string)
	if !isKey || len(path) == 1 {
		return isKey
	}
	if action := e.action(path[len(path)-2]); action != nil {
		i := slices.IndexFunc(action.Keys, func(k lang.Key) bool { return k.Name == key })
		return i >= 0 && !action.Keys[i].Required && len(e.actual(path)) > len(e.actual(path.Parent()))
	}
	_, inItem := path[len(path)-2].(int)
	return inItem && e.action(key) == nil && key != "every"
}

func (e editing) set(path yamltree.Path, value string) error {
	if old := e.at(path); value == "" && (old == nil || old.Is(yamltree.Scalar) && old.Text == "") {
		return nil
	} else if value == "" && e.mayGo(path) {
		return e.remove(path)
	}
	actual, err := e.lengthen(path)
	if err != nil {
		return err
	}
	return e.Set(actual, yamltree.ScalarOf(value), following(path)...)
}

func (e editing) add(path yamltree.Path, item *yamltree.Node) error {
	actual, err := e.lengthen(path)
	if err != nil {
		return err
	}
	if n := e.Root.At(actual...); item.Kind == yamltree.Scalar && (n == nil || n.Kind == yamltree.Empty) {
		return e.Set(actual, item, following(path)...)
	}
	return e.Append(actual, item, false, following(path)...)
}

func (e editing) addStep(path yamltree.Path, action *lang.Action) error {
	old := e.at(path)
	at, count := e.addAt(old), len(itemsOf(old))
	if err := e.add(path, newStep(action)); err != nil || at == count {
		return err
	}
	return e.Swap(e.actual(path.With(at)))
}

// setLines changes only the items that differ, so that the others keep their comments.
func (e editing) setLines(path yamltree.Path, value string) error {
	old := e.at(path)
	var want []string
	for line := range strings.SplitSeq(value, "\n") {
		// An item that was written with spaces around it keeps them.
		if !slices.ContainsFunc(old.Each(), func(item *yamltree.Node) bool { return item.Text == line }) {
			line = strings.TrimSpace(line)
		}
		if line != "" {
			want = append(want, line)
		}
	}
	if len(want) == 0 || len(want) == 1 && !old.Is(yamltree.List) {
		return e.set(path, strings.Join(want, ""))
	}
	have := itemsOf(old)
	// kept counts the items at the end that stay as they are.
	kept := 0
	for kept < min(len(have), len(want)) && have[len(have)-1-kept].Text == want[len(want)-1-kept] {
		kept++
	}
	var errs []error
	for i := len(have) - kept - 1; i >= len(want)-kept; i-- {
		errs = append(errs, e.Remove(e.actual(path.With(i))))
	}
	for i, line := range want[:len(want)-kept] {
		if i < len(have)-kept {
			errs = append(errs, e.Set(e.actual(path.With(i)), yamltree.ScalarOf(line)))
			continue
		}
		errs = append(errs, e.add(path, yamltree.ScalarOf(line)))
		for at := i + kept - 1; at >= i; at-- {
			errs = append(errs, e.Swap(e.actual(path.With(at))))
		}
	}
	return cmp.Or(errs...)
}

// setEvent changes one of a hook's events, of which a timer is written as every, with no on.
func (e editing) setEvent(path yamltree.Path, event string) error {
	if len(path) != 4 {
		return yamltree.ErrByHand
	}
	hook := e.at(path[:2])
	on, every := path.Parent(), path[:2].With("every")
	switch {
	case event == timer && hook.At("every") == nil:
		if err := e.set(every, "5m"); err != nil || hook.At("on") == nil {
			return err
		}
		fallthrough
	case event == timer && hook.At("on") != nil:
		return e.remove(path)
	case event == timer:
		return nil
	case hook.At("on") != nil:
		return e.set(path, event)
	}
	if err := e.set(on, event); err != nil || eventNames(hook)[0] != timer {
		return err
	}
	return e.remove(every)
}

func (e editing) rename(path yamltree.Path, name string) error {
	if name == "" || name != path[len(path)-1] && e.at(path.Parent().With(name)) != nil {
		return errors.New("each needs a name of its own")
	}
	return e.Rename(e.actual(path), name)
}

func (e editing) addPair(path yamltree.Path, name string) error {
	unique := name
	for n := 2; e.at(path.With(unique)) != nil; n++ {
		unique = fmt.Sprint(name, n)
	}
	actual, err := e.lengthen(path.With(unique))
	if err != nil {
		return err
	}
	if e.Root.At(actual.Parent()...) == nil {
		return e.Set(actual.Parent(), yamltree.MapOf(unique, yamltree.ScalarOf("0")), following(path)...)
	}
	return e.Set(actual, yamltree.ScalarOf("0"))
}

// remove takes a list or group away with its last entry, unless that is an action or a group's do.
func (e editing) remove(path yamltree.Path) error {
	actual := e.actual(path)
	if len(actual) > 1 {
		parent := e.Root.At(actual.Parent()...)
		key, isKey := actual[len(actual)-2].(string)
		if parent != nil && len(parent.Children()) == 1 && isKey && e.action(key) == nil && key != "hooks" && (key != "do" || len(path) <= 4) {
			actual = actual.Parent()
		}
	}
	if e.namesItsEvent(path) {
		if err := e.set(path[:2].With("on"), lang.ToolCall.Name); err != nil {
			return err
		}
	}
	return e.Remove(actual)
}

// namesItsEvent reports whether a path is that of a filter which alone says what its hook is on.
func (e editing) namesItsEvent(path yamltree.Path) bool {
	if len(path) != 3 || path[0] != "hooks" || !slices.ContainsFunc(spec.Filters, func(f spec.Filter) bool { return f.Name == path[2] }) {
		return false
	}
	hook := e.at(path[:2])
	given := slices.DeleteFunc(slices.Clone(spec.Filters), func(f spec.Filter) bool { return hook.At(f.Name) == nil })
	return len(given) == 1 && hook.At("on") == nil && hook.At("every") == nil
}
