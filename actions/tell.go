package actions

import (
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

func tell() *lang.Action {
	return &lang.Action{
		Name:  "tell",
		Title: "Let Claude know something",
		Can:   "tell Claude things that you do not see",
		Doc: "Gives Claude something to know, which the person does not see. " +
			"On prompt.submit, prompt.mention, tool.call or command.run, the text goes along with that prompt, file, result or output. " +
			"On session.start or prompt.context, it opens every conversation. On prompt.compose, it goes into the system prompt. On any other event, and in the background, it waits for the next prompt.",
		Example: `on: session.start
do:
  - tell: This project uses pnpm, and its tests run with pnpm test.`,
		Keys:  []lang.Key{{Name: "text", Required: true, Doc: "What Claude reads. Text that comes out blank is dropped."}},
		Check: checkTell,
		Run: func(step *lang.Step) (any, error) {
			if text := strings.TrimSpace(step.Mod.Mask(step.Args.Text("text"))); text != "" {
				step.Scene.Tell(text)
			}
			return nil, nil
		},
	}
}

func checkTell(site *lang.Site) {
	if site.Watches {
		site.Errorf(site.Pos, checks.MisplacedAction, "a rule on any only watches, so it cannot tell").Hintf("Name the events in on.")
		return
	}
	warnAtExit(site, "Claude is told nothing more")
	for _, event := range site.Events {
		switch {
		case event == lang.SessionStart:
			site.Listens = append(site.Listens, lang.PromptContext.Name, lang.PromptSubmit.Name)
		case site.Background || !event.Is(lang.TakesContext):
			site.Listens, site.Keeps = append(site.Listens, lang.PromptSubmit.Name), true
		case event == lang.PromptSubmit && site.After:
			site.Errorf(site.Pos, checks.MisplacedAction, "in after, the prompt has gone to Claude already, so tell would do nothing").Hintf("Move the step to do.")
		}
	}
}
