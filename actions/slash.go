package actions

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
	commands "github.com/modctl/modctl/interp/spec/slash"
)

// slashWindow is the time in which a mod may run limits.MaxSlashesAMinute commands.
const slashWindow = time.Minute

var commandLine = lazy.Regexp(`(?s)^\s*/?([\w:.-]+)(?:\s+(.*))?$`)

func slash() *lang.Action {
	return &lang.Action{
		Name:  "slash",
		Title: "Run a slash command",
		Doc:   "Runs a slash command once Claude is idle. Later steps do not wait for it. A mod can run ten in a minute.",
		Example: `on: turn.complete
when: session.usage.context.percent > 80
do:
  - slash: /compact Keep the plan`,
		Keys:  []lang.Key{{Name: "command", Can: "run the slash command", Required: true, Doc: "As the person would type it. Only what follows the name can be filled in."}},
		Ops:   []protocol.Op{protocol.Idle{}, protocol.Slash{}},
		Check: checkSlash,
		Run:   runSlash,
	}
}

func checkSlash(site *lang.Site) {
	warnAtExit(site, "no command runs any more")
	given := site.Key("command")
	if given == nil || strings.TrimSpace(given.Text) == "" {
		return
	}
	parts := commandLine().FindStringSubmatch(given.Text)
	if parts == nil {
		site.Errorf(given.ValuePos, checks.WrongValue, "slash must start with a command's name, written out").Hintf(`Write it like "slash: /compact ${{ e.args }}".`)
		return
	}
	startsTurn := slices.Contains(commands.Skills(), parts[1]) || !slices.Contains(commands.BuiltIn(), parts[1])
	for _, event := range site.Events {
		if !site.Conditional && (event == lang.CommandRun || event.Is(lang.EveryTurn) && startsTurn) {
			site.Warnf(site.Pos, checks.EndlessRelay, "the command may raise %s again, and so never end", event.Title()).Hintf("Give the step a when that comes to fail.")
			return
		}
	}
}

// slashes are a mod's commands: those that wait, and the times of the latest.
type slashes struct {
	waiting []protocol.Slash
	times   []time.Time
}

func runSlash(step *lang.Step) (any, error) {
	parts := commandLine().FindStringSubmatch(step.Mod.Mask(step.Args.Text("command"))) // Its start has been checked.
	op, s, now := protocol.Slash{Command: parts[1], Args: strings.TrimSpace(parts[2])}, lang.Remember[slashes](step.Mod), step.Task.Now()
	if slices.Contains(s.waiting, op) {
		return nil, nil
	}
	if s.times = slices.DeleteFunc(s.times, func(t time.Time) bool { return now.Sub(t) >= slashWindow }); len(s.times) >= limits.MaxSlashesAMinute {
		return nil, fmt.Errorf(messages.TooManySlashes, op.Command, limits.MaxSlashesAMinute)
	}
	s.waiting, s.times = append(s.waiting, op), append(s.times, now)
	step.Task.Go(func(t lang.Task) {
		err := t.Call(protocol.Idle{}, nil)
		if s.waiting = slices.DeleteFunc(s.waiting, func(other protocol.Slash) bool { return other == op }); err == nil {
			err = t.Call(op, nil)
		}
		if err != nil {
			step.Fault(t, fmt.Errorf(messages.SlashFailed, op.Command, err))
		}
	})
	return nil, nil
}
