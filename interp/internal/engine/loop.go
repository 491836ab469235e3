package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

// each calls round for every item of a loop, with its names set. Without a loop it calls it once.
func (f *frame) each(loop *plan.Loop, pos lang.Pos, round func() (goOn bool, err error)) error {
	if loop == nil {
		_, err := round()
		return err
	}
	over, err := eval.Value(loop.Over, f.vars)
	if err != nil {
		return err
	}
	keys, items, err := roundsOf(over, loop.Key != "")
	if err != nil {
		return &fault{pos, "expression", err}
	}
	outerKey, outerItem := f.vars[loop.Key], f.vars[loop.Item]
	defer func() { f.vars[loop.Key], f.vars[loop.Item] = outerKey, outerItem }()
	began := f.vars.Seconds()
	for i, item := range items {
		if f.vars.Seconds()-began > limits.MaxLoopSeconds {
			return &fault{pos, "expression", fmt.Errorf(messages.LoopTooSlow, limits.MaxLoopSeconds)}
		}
		if f.rounds++; f.rounds > limits.MaxLoopRounds {
			return &fault{pos, "expression", fmt.Errorf(messages.TooManyRounds, limits.MaxLoopRounds)}
		}
		if f.vars[loop.Key], f.vars[loop.Item] = i, item; keys != nil {
			f.vars[loop.Key] = keys[i]
		}
		if goOn, err := round(); !goOn || err != nil {
			return err
		}
	}
	return nil
}

// roundsOf lists what a loop goes over. Of a group, one name gets the keys, and two the values as well.
func roundsOf(over any, hasTwoNames bool) (keys []string, items []any, err error) {
	if items, isList := lang.Items(over); isList || over == nil {
		return nil, items, nil
	}
	entries, isGroup := lang.Entries(over)
	if !isGroup {
		return nil, nil, fmt.Errorf(messages.ForNeedsList, lang.KindOf(over))
	}
	keys = slices.Sorted(maps.Keys(entries))
	for _, key := range keys {
		if hasTwoNames {
			items = append(items, entries[key])
		} else {
			items = append(items, key)
		}
	}
	return keys, items, nil
}
