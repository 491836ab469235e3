package actions

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func model() *lang.Action {
	return &lang.Action{
		Name:  "model",
		Title: "Ask a model",
		Can:   "ask a small model, which costs tokens",
		Doc: "Asks a model, on the person's account. Unless the keys say otherwise, it is a small, quick one that sees nothing but this step's prompt. " +
			"The model has 30 seconds to answer, or 5 minutes when it is shown the conversation.",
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
			{Name: "prompt", Label: "Question", Required: true, Doc: "The question. With choices, it is the text for which the model picks one of them."},
			{Name: "choices", Label: "Answers to pick from", Form: lang.ValueForm, Doc: "Two or more answers, of which it must pick one."},
			{Name: "model", Can: "ask, which costs tokens, the model", SaysAll: true, Doc: "haiku unless given. It can be sonnet, opus or a model's full id."},
			{
				Name: "conversation", Label: "Show it the conversation", Form: lang.SwitchForm, Ops: []protocol.Op{protocol.Fork{}}, SaysAll: true,
				Can: "ask a copy of the whole conversation, which costs tokens",
				Doc: "true asks a copy of the conversation, on Claude's own model. Claude does not see the question or the answer.",
			},
		},
		Result: &modelResult,
		Ops:    []protocol.Op{protocol.Model{}},
		Check:  checkModel,
		Run: func(step *lang.Step) (any, error) {
			text, err := askModel(step)
			return map[string]any{"ok": err == nil, "text": text, "error": errorText(err)}, err
		},
	}
}

var modelResult = lang.ObjectOf(
	lang.Switch.Field("ok", "It answered; with choices, with one of them."),
	lang.Text.Field("text", "The answer."),
	lang.Text.Field("error", "What went wrong, in words."),
)

var errFewChoices = errors.New(messages.TooFewChoices)

func checkModel(site *lang.Site) {
	if site.As == nil {
		site.Warnf(site.Pos, checks.Unused, "nothing looks at the model's answer").Hintf(`Name it, with a line such as "as: answer".`)
	}
	if known := site.Known.Value("choices"); known != nil && len(choicesOf(known)) < 2 {
		site.Errorf(site.Key("choices").ValuePos, checks.WrongValue, "%s", errFewChoices)
	}
	if site.Key("conversation") != nil && site.Key("choices") == nil {
		site.Result = new(modelResult.Tainted(lang.Private))
	}
	if site.Key("model") != nil && site.Known.Switch("conversation") {
		site.Errorf(site.Key("model").Pos, checks.KeysConflict, "a copy of the conversation runs on Claude's own model").Hintf("Remove model or conversation.")
	} else if strings.Contains(site.Known.Text("model"), " ") {
		site.Errorf(site.Key("model").ValuePos, checks.WrongValue, "a model's name has no spaces").Hintf("Write haiku, sonnet, opus or a model's full id.")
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
	op := protocol.Model{Prompt: step.Mod.HideSecrets(step.Args.Text("prompt")), Choices: choicesOf(step.Args.Value("choices")), Model: step.Args.Text("model")}
	switch {
	case strings.TrimSpace(op.Prompt) == "":
		return "", errors.New(messages.EmptyPrompt)
	case step.Args.Value("choices") != nil && len(op.Choices) < 2:
		return "", errFewChoices
	}
	var question protocol.Op = op
	if step.Args.Switch("conversation") {
		if op.Choices != nil {
			op.Prompt = fmt.Sprintf(messages.PromptWithChoices, op.Prompt, strings.Join(op.Choices, "\n"))
		}
		question = protocol.Fork{Prompt: op.Prompt}
	}
	if err := step.Task.Call(question, &text); err != nil {
		return "", fmt.Errorf(messages.ModelFailed, err)
	}
	if text = strings.TrimSpace(text); op.Choices != nil && !slices.Contains(op.Choices, text) {
		return "", errors.New(messages.NoChoicePicked)
	}
	return text, nil
}
