package actions

import "github.com/modctl/modctl/interp/lang"

func set() *lang.Action {
	return &lang.Action{
		Name:  "set",
		Title: "Remember a value",
		Doc:   "Keeps values under state, chat or saved, or under a plain name for the rest of the rule. It can also change an option. The values are set in order, and if one fails, none is set.",
		Example: `state:
  last: ""
hooks:
  - tool: Bash
    do:
      - set:
          state.last: ${{ e.command }}`,
		Keys: []lang.Key{{Name: "places", Label: "Values", Form: lang.AssignmentsForm, Doc: "Each place, such as state.last, with its new value. " +
			"nil takes an entry or item out, such as state.files[e.path] or state.list[0]."}},
		Whole: true,
		Run:   assignAll,
	}
}

func reset() *lang.Action {
	return &lang.Action{
		Name:  "reset",
		Title: "Forget a value",
		Doc:   "Gives values under state, chat or saved their first values back. An option gets back the value that the mod was installed with.",
		Example: `state:
  edits: 0
hooks:
  - on: session.end
    do:
      - reset: state.edits`,
		Keys:  []lang.Key{{Name: "places", Label: "Values", Form: lang.PlacesForm, Doc: "One place, or a list of them."}},
		Whole: true,
		Run:   assignAll,
	}
}

func assignAll(step *lang.Step) (any, error) {
	return nil, step.Scene.Assign(step.Args.Assignments("places")...)
}
