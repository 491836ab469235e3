package actions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func choose() *lang.Action {
	return &lang.Action{
		Name:  "choose",
		Title: "Ask me a question",
		Can:   "ask you questions",
		Doc: "Asks the person a question, and waits for the answer. They may also type one of their own. If they press Esc, or nobody is there, the result's ok is false. " +
			"A rule that can deny then refuses at once, unless its own steps look at ok.",
		Example: `runs: terraform apply
do:
  - choose:
      question: Which system is this for?
      options:
        - Staging
        - Production
    as: answer
  - when: answer.value != "Staging"
    deny: Only staging may be changed from here.`,
		Keys: []lang.Key{
			{Name: "question", Required: true, Doc: "What is asked."},
			{Name: "options", Label: "Answers", Form: lang.ValueForm, Doc: "Two to four answers. Yes and No unless given."},
			{Name: "multiple", Label: "Several at once", Form: lang.SwitchForm, Doc: "true lets them pick several. The value is then a list."},
		},
		Result: chosen(lang.Text.Type()),
		Ops:    []protocol.Op{protocol.Choose{}},
		Check:  checkChoose,
		Run:    runChoose,
	}
}

func chosen(value lang.Type) *lang.Type {
	return new(lang.ObjectOf(
		lang.Switch.Field("ok", "The person answered."),
		value.Tainted(lang.Private).Named("value", "The answer; empty when there is none."),
	))
}

func checkChoose(site *lang.Site) {
	warnAtExit(site, "nobody is asked")
	if site.MayGoUnanswered = true; site.As == nil {
		site.Warnf(site.Pos, checks.Unused, "nothing looks at the person's answer").Hintf("Name its result, with as.")
	}
	value := lang.Text.Type()
	if given := site.Key("options"); given == nil || site.Known.Value("options") != nil {
		var err error
		if value.Usual, err = optionsOf(site.Known, strings.TrimSpace); err != nil {
			site.Errorf(given.ValuePos, checks.WrongValue, "%s", err).Hintf("For a longer list, open a pane with a select.")
		}
	}
	if site.Known.Switch("multiple") {
		value = lang.ListOf(value)
	} else if site.Key("multiple") != nil {
		value = lang.Type{}
	}
	site.Result = chosen(value)
}

func optionsOf(args lang.Args, clean func(string) string) (options []string, _ error) {
	if !slices.ContainsFunc(args, func(arg lang.Arg) bool { return arg.Name == "options" }) {
		return []string{"Yes", "No"}, nil
	}
	for _, choice := range choicesOf(args.Value("options")) {
		if choice = strings.Join(strings.Fields(clean(choice)), " "); choice != "" && !slices.Contains(options, choice) {
			options = append(options, choice)
		}
	}
	if len(options) < 2 || len(options) > 4 {
		return nil, fmt.Errorf(messages.WrongOptionCount, len(options)) //nolint:staticcheck // It is a name.
	}
	return options, nil
}

func runChoose(step *lang.Step) (any, error) {
	op := protocol.Choose{Question: strings.TrimSpace(step.Mod.Mask(step.Args.Text("question"))), Multiple: step.Args.Switch("multiple")}
	var answer string
	var err error
	if op.Options, err = optionsOf(step.Args, step.Mod.Mask); err != nil {
		return nil, err
	} else if op.Question == "" {
		return nil, errors.New(messages.EmptyQuestion)
	}
	result := map[string]any{"ok": step.Task.Call(op, &answer) == nil}
	if result["value"] = answer; op.Multiple {
		result["value"] = picked(answer, op.Options)
	}
	return result, nil
}

// picked takes the host's joined answer apart. An option may have a comma in it, and what is left was typed.
func picked(answer string, options []string) []any {
	all := []any{}
	for answer != "" {
		next := ""
		for _, option := range options {
			if strings.HasPrefix(answer+", ", option+", ") && len(option) > len(next) {
				next = option
			}
		}
		next = cmp.Or(next, answer)
		all, answer = append(all, next), strings.TrimPrefix(answer[len(next):], ", ")
	}
	return all
}
