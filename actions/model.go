package actions

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec/checks"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func model() *lang.Action {
	return &lang.Action{
		Name: "model",
		Can:  "ask a small model, which costs tokens",
		Doc:  "Asks a small, quick model, on the person's account. It sees nothing but the prompt, and gets 30 seconds.",
		Example: `on: prompt.submit
do:
  - model:
      prompt: ${{ e.text }}
      choices:
        - bug report
        - something else
    as: kind
  - when: kind.text == "bug report"
    tell: Write a failing test before you change any code.`,
		Keys: []lang.Key{
			{Name: "prompt", Required: true, Doc: "The question, or with choices the text to sort."},
			{Name: "choices", Form: lang.ValueForm, Doc: "Two or more answers, of which it must pick one."},
		},
		Result: new(lang.ObjectOf(
			lang.Switch.Field("ok", "It answered; with choices, with one of them."),
			lang.Text.Field("text", "The answer."),
			lang.Text.Field("error", "What went wrong, in words."),
		)),
		Ops:   []protocol.Op{protocol.Model{}},
		Check: checkModel,
		Run: func(step *lang.Step) (any, error) {
			text, err := askModel(step)
			if err != nil {
				return map[string]any{"ok": false, "text": "", "error": err.Error()}, err
			}
			return map[string]any{"ok": true, "text": text, "error": ""}, nil
		},
	}
}

var errFewChoices = errors.New("choices must be a list of two or more")

func checkModel(site *lang.Site) {
	if site.As == nil {
		site.Warnf(site.Pos, checks.Unused, "nothing looks at the model's answer").Hintf(`Name it, with a line such as "as: answer".`)
	}
	if known := site.Known.Value("choices"); known != nil && len(choicesOf(known)) < 2 {
		site.Errorf(site.Key("choices").ValuePos, checks.WrongValue, "%s", errFewChoices)
	}
}

func choicesOf(value any) (choices []string) {
	items, _ := lang.Items(value)
	for _, item := range items {
		choices = append(choices, lang.Format(item))
	}
	return choices
}

func askModel(step *lang.Step) (text string, err error) {
	op := protocol.Model{Prompt: step.Mod.HideSecrets(step.Args.Text("prompt")), Choices: choicesOf(step.Args.Value("choices"))}
	switch {
	case strings.TrimSpace(op.Prompt) == "":
		return "", errors.New("the prompt came out empty")
	case step.Args.Value("choices") != nil && len(op.Choices) < 2:
		return "", errFewChoices
	}
	if err := step.Task.Call(op, &text); err != nil {
		return "", fmt.Errorf("the model did not answer: %w", err)
	}
	if text = strings.TrimSpace(text); op.Choices != nil && !slices.Contains(op.Choices, text) {
		return "", errors.New("the model picked none of the choices")
	}
	return text, nil
}
