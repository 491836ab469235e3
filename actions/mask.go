package actions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/secrets"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func mask() *lang.Action {
	return &lang.Action{
		Name:  "mask",
		Title: "Hide secrets in the result",
		Can:   "hide secrets in what tools give Claude, and read the files that hold them",
		Doc: "Hides secrets in a tool's result, before Claude reads it. The step goes under after. It always hides keys and tokens of a known form, such as a GitHub token, and you can have it hide more. " +
			"It also refuses a call that would write a mask into a file. If the rule has no condition, and no filter other than tool, mask also covers attached files and what background programs print.",
		Example: `on: tool.call
after:
  - mask:
      files: [.env, ~/.aws/credentials]
      env: true`,
		Keys: []lang.Key{
			{
				Name: "files", Label: "Files with secrets", Form: lang.ValueForm, FromOptions: true,
				Doc: "The secret values in these files are hidden, wherever they turn up. Name the files with patterns, as in the filter path.",
			},
			{
				Name: "env", Label: "Variables too", Form: lang.SwitchForm, FromOptions: true, Can: "read all environment variables, to hide the secret ones",
				Doc: "true hides the values of the environment variables that are named like secrets.",
			},
			{
				Name: "kinds", Label: "Personal data too", Form: lang.ValueForm, FromOptions: true, Ops: []protocol.Op{},
				Doc: "The kinds of personal data to hide, as in the filter carries: card, iban, ssn, email or phone.",
			},
		},
		Ops:     []protocol.Op{protocol.Stat{}, protocol.List{}, protocol.ReadFile{}, protocol.Environment{}},
		Reads:   []string{"session.cwd", "session.root", "session.repo"},
		SeesAll: true, StandsAlone: true,
		Check: func(site *lang.Site) {
			if site.Masks = true; !site.After || site.Background || slices.ContainsFunc(site.Events, func(e *lang.Event) bool { return e != lang.ToolCall }) {
				site.Errorf(site.Pos, checks.MisplacedAction, "mask works only in the after steps of a rule on tool.call, and not in the background").
					Hintf("To hide keys in another text, rewrite it with redact(…).")
			}
			if _, err := kindsIn(site.Known.Value("kinds")); err != nil {
				site.Errorf(site.Key("kinds").ValuePos, checks.WrongValue, "%s", err)
			}
		},
		Run: runMask,
	}
}

func runMask(step *lang.Step) (any, error) {
	// The checker has put it before the call too.
	if step.Event == lang.ToolCall && !step.IsAfter {
		if reason := step.Scene.WhyNotWritten(); reason != "" {
			step.Verdict = &protocol.Verdict{Decision: protocol.Deny, Reason: reason}
		}
		return nil, nil
	}
	kinds, err := kindsIn(step.Args.Value("kinds"))
	if err != nil {
		return nil, err
	}
	return nil, step.Scene.Mask(step.Pos, textsIn(step.Args.Value("files")), step.Args.Switch("env"), kinds)
}

func kindsIn(value any) ([]string, error) {
	kinds := textsIn(value)
	for i, kind := range kinds {
		if kinds[i] = strings.ToLower(kind); !slices.Contains(secrets.CarriedKinds, kinds[i]) {
			return nil, fmt.Errorf(messages.NoKindOfData, kind, prose.Or(secrets.CarriedKinds))
		}
	}
	return kinds, nil
}

// textsIn gives a text, or those in a list and in the lists within that.
func textsIn(value any) (texts []string) {
	items, isList := lang.Items(value)
	if text := lang.Format(value); !isList && text != "" {
		return []string{text}
	}
	for _, item := range items {
		texts = append(texts, textsIn(item)...)
	}
	return texts
}
