package form

import (
	"errors"
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/yamltree"
)

// setEvent changes one of a hook's events. Some choices are written as other keys than on.
func (e editing) setEvent(path yamltree.Path, choice string) error {
	if len(path) != 4 || e.at(path[:2]) == nil {
		return yamltree.ErrByHand
	}
	at, was := path[:2], afterChoice(e.at(path[:2]))
	isAfter := choice == afterEdit || choice == afterTool
	if (isAfter || choice == timer) && len(eventNames(e.at(at))) > 1 {
		return errors.New("that cannot be one of several events; remove the others first")
	}
	event := choice
	if isAfter {
		event = lang.ToolCall.Name
	}
	if err := e.setOn(path, event); err != nil || choice == was {
		return err
	}
	var errs []error
	switch hook := e.at(at); {
	case isAfter && hook.At("do") != nil && hook.At("after") != nil:
		return errors.New("this rule has steps both before and afterwards; remove one of them first")
	case isAfter && hook.At("do") != nil:
		errs = append(errs, e.Rename(at.With("do"), "after"))
	case isAfter && hook.At("after") == nil:
		errs = append(errs, e.Set(at.With("after"), new(yamltree.Node)))
	case !isAfter && was != "":
		errs = append(errs, e.Rename(at.With("after"), "do"))
	}
	if choice == afterEdit {
		errs = append(errs, e.Set(at.With("tool"), yamltree.ScalarOf(lang.AnyEdit), hookFollow("tool")...))
	} else if was == afterEdit {
		errs = append(errs, e.Remove(at.With("tool")))
	}
	return errors.Join(errs...)
}

// setOn writes an event, or a timer as every, with no on.
func (e editing) setOn(path yamltree.Path, event string) error {
	hook, on, every := e.at(path[:2]), path.Parent(), path[:2].With("every")
	switch {
	case event == timer && hook.At("every") == nil:
		if err := e.set(every, "5 minutes"); err != nil || hook.At("on") == nil {
			return err
		}
		fallthrough
	case event == timer && hook.At("on") != nil:
		return e.Remove(on)
	case event == timer:
		return nil
	case hook.At("on") != nil:
		return e.set(path, event)
	}
	if err := e.set(on, event); err != nil || eventNames(hook)[0] != timer {
		return err
	}
	return e.Remove(every)
}

func (e editing) addEvent(on yamltree.Path, event string) error {
	if lang.FindEvent(event) == nil {
		return errors.New("that cannot be one of several events")
	}
	if e.at(on) == nil {
		if err := e.set(on, eventNames(e.at(on.Parent()))[0]); err != nil {
			return err
		}
	}
	return e.append(on, yamltree.ScalarOf(event))
}

// keepEvent adds on to a hook that is about to lose its only filter, as that filter has implied the event.
func (e editing) keepEvent(path yamltree.Path) error {
	if len(path) != 3 || path[0] != "hooks" {
		return nil
	}
	hook := e.at(path[:2])
	given := slices.DeleteFunc(slices.Clone(spec.Filters), func(f *spec.Filter) bool { return hook.At(f.Name) == nil })
	if len(given) != 1 || given[0].Name != path[2] || hook.At("on") != nil || hook.At("every") != nil {
		return nil
	}
	return e.set(path[:2].With("on"), lang.ToolCall.Name)
}
