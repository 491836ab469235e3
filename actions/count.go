package actions

import (
	"fmt"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
)

func count() *lang.Action {
	return &lang.Action{
		Name:  "count",
		Title: "Count it",
		Doc:   "Adds one to a number. No count is lost when several calls run at once, or when several sessions count under saved.",
		Example: `saved:
  calls: {}
hooks:
  - on: tool.call
    do:
      - count: saved.calls[e.tool]`,
		Keys:  []lang.Key{{Name: "place", Label: "Number", Form: lang.CounterForm, Doc: "Where the number is kept. One that is not there yet counts from 0."}},
		Whole: true,
		Run: func(step *lang.Step) (any, error) {
			place := step.Args.Place("place")
			return nil, step.Scene.Assign(lang.Assignment{Place: place, Value: func(old any) (any, error) {
				switch n := old.(type) {
				case nil:
					return 1, nil
				case int:
					return n + 1, nil
				case float64:
					return n + 1, nil
				}
				return nil, fmt.Errorf(messages.CannotBeCounted, place.Text, lang.KindOf(old))
			}})
		},
	}
}
