package actions

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

func printLine() *lang.Action {
	return showing(&lang.Action{
		Name:  "print",
		Title: "Add a line to the transcript",
		Can:   "show you messages",
		Doc:   "Adds a line to the transcript, where it stays. Claude does not see it.",
		Example: `on: turn.complete
do:
  - print: That took ${{ elapsed(e.durationMs) }}.`,
	}, "The line. A terminal shows 2,000 characters of it.")
}

func notify() *lang.Action {
	return showing(&lang.Action{
		Name:  "notify",
		Title: "Send a desktop notice",
		Can:   "raise desktop notices",
		Doc:   "Raises a desktop notice, in the way that the person has chosen in Claude Code's settings. Not every terminal shows one.",
		Example: `on: waiting
do:
  - notify: Claude needs you.`,
	}, "The notice.")
}

func fill() *lang.Action {
	action := showing(&lang.Action{
		Name:  "fill",
		Title: "Draft a prompt",
		Can:   "put drafts in your prompt box",
		Doc:   "Puts a draft in the prompt box, after whatever the person has typed. It is theirs to send.",
		Example: `on: turn.complete
when: e.answer contains "Shall I commit"
do:
  - fill: Yes, commit it.`,
	}, "The draft.")
	action.Keys[0].AllowEmpty = true
	action.Keys = append(action.Keys, lang.Key{
		Name: "replace", Label: "Replace what is typed", Form: lang.SwitchForm, Ops: []protocol.Op{protocol.Refill{}}, Can: "change what you have typed",
		Doc: "true replaces what the person has typed. Before that, a step can read their text as session.draft.",
	})
	appendDraft := action.Run
	action.Check = func(site *lang.Site) {
		warnAtExit(site, "nothing more is shown")
		if slices.Contains(site.Events, lang.PromptEdit) && !site.Background {
			site.Errorf(site.Pos, checks.MisplacedAction, "the edit that is under way would undo this fill").Hintf("Use rewrite, with the new text as text.")
		}
		if text := site.Key("text"); text != nil && strings.TrimSpace(text.Text) == "" && site.Key("replace") == nil {
			site.Errorf(text.ValuePos, checks.MissingValue, "fill is empty").Hintf(`To empty the prompt box, add "replace: true".`)
		}
	}
	action.Run = func(step *lang.Step) (any, error) {
		if !step.Args.Switch("replace") {
			return appendDraft(step)
		}
		step.Task.Notify(protocol.Refill{Text: strings.TrimRight(step.Mod.Mask(step.Args.Text("text")), "\n")})
		return nil, nil
	}
	return action
}

// showing completes an action that asks for the plain op of its own name. Having no screen is no fault.
func showing(action *lang.Action, textDoc string) *lang.Action {
	action.Keys = []lang.Key{{Name: "text", Required: true, Doc: textDoc}}
	action.Ops = []protocol.Op{spec.FindOp(action.Name).Op}
	action.Check = func(site *lang.Site) { warnAtExit(site, "nothing more is shown") }
	action.Run = func(step *lang.Step) (any, error) {
		if text := strings.TrimRight(step.Mod.Mask(step.Args.Text("text")), "\n"); strings.TrimSpace(text) != "" {
			step.Task.Notify(spec.Plain{Name: action.Name, Text: text})
		}
		return nil, nil
	}
	return action
}
