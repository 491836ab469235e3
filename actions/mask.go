package actions

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func mask() *lang.Action {
	return &lang.Action{
		Name:  "mask",
		Title: "Hide secrets in the result",
		Can:   "hide secrets in what tools give Claude, and read the files that hold them",
		Doc: "In after, hides secrets in all of a tool's result: always the keys of known form, and the values that its keys name. " +
			"It also refuses a call that would write a mask into a file. In a hook with no other filter than tool and no condition, it covers " +
			"what background programs print and attached files too.",
		Example: `on: tool.call
after:
  - mask:
      files: [.env, ~/.aws/credentials]
      env: true`,
		Keys: []lang.Key{
			{
				Name: "files", Label: "Files with secrets", Form: lang.ValueForm, FromOptions: true,
				Doc: "The secret values in these files are hidden, wherever they turn up. They are written as in .gitignore.",
			},
			{
				Name: "env", Label: "Variables too", Form: lang.SwitchForm, FromOptions: true, Can: "read all environment variables, to hide the secret ones",
				Doc: "true hides the values of the environment variables that are named like secrets.",
			},
		},
		Ops:     []protocol.Op{protocol.Stat{}, protocol.List{}, protocol.ReadFile{}, protocol.Environment{}},
		Reads:   []string{"session.cwd", "session.root", "session.repo"},
		SeesAll: true, StandsAlone: true,
		Check: func(site *lang.Site) {
			if site.Masks = true; !site.After || site.Background || slices.ContainsFunc(site.Events, func(e *lang.Event) bool { return e != lang.ToolCall }) {
				site.Errorf(site.Pos, checks.MisplacedAction, "mask works only in the after steps of a hook on tool.call, and not in the background").
					Hintf("To hide keys in another text, rewrite it with redact(…).")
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
	return nil, step.Scene.Mask(step.Pos, textsIn(step.Args.Value("files")), step.Args.Switch("env"))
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
