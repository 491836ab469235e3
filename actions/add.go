package actions

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
)

func add() *lang.Action {
	return &lang.Action{
		Name:  "add",
		Title: "Add to a list",
		Doc:   "Adds a value to the end of a list. No value is lost when several calls run at once, or when several sessions add under saved.",
		Example: `state:
  durations: []
hooks:
  - on: turn.complete
    do:
      - add:
          to: state.durations
          value: ${{ e.durationMs }}
          keep: 20`,
		Keys: []lang.Key{
			{Name: "to", Label: "List", Form: lang.CollectionForm, Required: true, Doc: "Where the list is kept. One that is not there yet starts empty."},
			{Name: "value", Form: lang.ValueForm, Required: true, Late: true, Doc: "The new item."},
			{Name: "keep", Label: "Keep the last", Form: lang.CountForm, Doc: "How many of the last items stay. All, unless given."},
		},
		Run: func(step *lang.Step) (any, error) {
			place := step.Args.Place("to")
			return nil, step.Scene.Assign(lang.Assignment{Place: place, Value: func(old any) (any, error) {
				items, isList := lang.Items(old)
				if !isList && old != nil {
					return nil, fmt.Errorf(messages.HoldsNoList, place.Text, lang.KindOf(old))
				}
				item, err := step.Args.Late("value")
				if group, ok := item.(map[string]any); ok {
					item = maps.Clone(group) // It may be state as a whole, which changes.
				}
				items = append(slices.Clip(items), item)
				return items[max(len(items)-step.Args.Int("keep", math.MaxInt32), 0):], err
			}})
		},
	}
}
