package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/session"
	"github.com/modctl/modctl/interp/lang"
)

// some and none make the checks that look for text in one kind of happening.
func some(kind session.Kind, what string) func(*player, []string) error {
	return func(p *player, texts []string) error {
		return p.expect(p.window, having(kind, texts...), quoting(what, "with", texts))
	}
}

func none(kind session.Kind, what string) func(*player, []string) error {
	return func(p *player, texts []string) error {
		return p.expectNone(p.window, having(kind, texts...), quoting(what, "with", texts))
	}
}

func verdictChecks() []phrase {
	return []phrase{
		{"then it is denied [REASON…]", "The mod refused what the person or Claude last did.", func(p *player, texts []string) error {
			return p.expect(p.lastMove, having(session.Denied, texts...), quoting("a refusal", "with", texts))
		}},
		{"then it is allowed", "The mod let it go on.", func(p *player, _ []string) error {
			if !p.client.Eventually(func() bool { return !p.client.State().Held || p.client.State().Dialog }) {
				return p.unmet(p.lastMove, "that it goes on", false)
			}
			return p.expectNone(p.lastMove, having(session.Denied), "no refusal")
		}},
		{"then it waits", "It is held up, by a program or a permission dialog.", func(p *player, _ []string) error {
			if !p.client.State().Held {
				return p.unmet(p.lastMove, "that it is still waiting", false)
			}
			return nil
		}},
		{"then the person is asked [TEXT…]", "A permission dialog opened, with this command, file or mod's reason.", some(session.Asked, "a permission dialog")},
		{"then the person is not asked [TEXT…]", "No such dialog did.", none(session.Asked, "no permission dialog")},
		{"then the tool ran [TEXT…]", "A tool call got as far as running.", some(session.ToolRan, "a tool call that ran")},
		{"then no tool ran", "None did.", none(session.ToolRan, "no tool call that ran")},
		{"then the subagent TYPE is hidden", "Claude is not offered that type.", func(p *player, args []string) error {
			return p.expect(0, having(session.Hidden, args...), "that "+args[0]+" is hidden")
		}},
	}
}

func effectChecks() []phrase {
	nothing := func(p *player, _ []string) error {
		return p.expectNone(p.window, func(h *session.Happening) bool { return h.ByMod() && !isFaultRow(h) }, "nothing")
	}
	return []phrase{
		{"then a toast shows exactly TEXT", "A toast with just this text.", func(p *player, args []string) error {
			exact := func(h *session.Happening) bool { return h.Kind == session.Toast && h.Text == args[0] }
			return p.expect(p.window, exact, quoting("a toast", "of just", args))
		}},
		{"then a toast shows [TEXT…]", "A toast with these texts in it, in this order.", some(session.Toast, "a toast")},
		{"then no toast shows [TEXT…]", "No such toast.", none(session.Toast, "no toast")},
		{"then claude is told TEXT…", "One message with these texts reached the model: a prompt, a tool's result, a reason or a relay.", (*player).isTold},
		{"then claude is not told TEXT…", "No such message did.", none(session.Told, "no message to Claude")},
		{"then a row is recorded KIND [KEY=VALUE…]", "A row of that kind, with these fields.", func(p *player, args []string) error {
			fields, err := named(args[1:])
			if err != nil {
				return err
			}
			return p.expect(p.window, isRow(args[0], fields), "a row "+strings.Join(args, " "))
		}},
		{"then no row is recorded [KIND]", "No such row.", func(p *player, args []string) error {
			kind := strings.Join(args, "")
			return p.expectNone(p.window, isRow(kind, nil), strings.TrimSpace("no row "+kind))
		}},
		{"then the mod faults [TEXT…]", "The person was told of a fault. A fault that no step expects fails the test.", some(session.Fault, "a fault")},
		{"then nothing happens", "No refusal, toast, fault, relay, row or program.", nothing},
		{"then nothing else happens", "The same, apart from what the checks above have found.", nothing},
	}
}

func (p *player) isTold(texts []string) error {
	what := quoting("a message to Claude", "with", texts)
	if p.expect(p.window, having(session.Told, texts...), what) != nil {
		failure := p.unmet(p.window, what, true)
		if p.client.State().Asking[session.Claude] {
			failure.Message = "A relayed message waits until Claude's turn is over. To end the turn, write: claude answers"
		}
		return failure
	}
	// The relay behind the message, if there is one, is accounted for too.
	err := p.client.Settle()
	if relay := p.unchecked(p.window, having(session.Relayed, texts[len(texts)-1])); relay != nil {
		relay.Checked = true
	}
	return err
}

func rowOf(h *session.Happening) map[string]any {
	value, _ := lang.ParseJSON([]byte(h.Text)) // What is not JSON is no row.
	row, _ := value.(map[string]any)
	return row
}

// isRow tests for a row of one kind, or of any when kind is empty.
func isRow(kind string, fields map[string]string) test {
	return func(h *session.Happening) bool {
		if h.Kind != session.Row {
			return false
		}
		row := rowOf(h)
		for key, value := range fields {
			if lang.Format(row[key]) != value {
				return false
			}
		}
		return kind == "" || row["event"] == kind
	}
}

// isFaultRow picks out the row that goes with one of the mod's own faults.
func isFaultRow(h *session.Happening) bool {
	return isRow("fault", nil)(h) && rowOf(h)["plugin"] == rowOf(h)["mod"]
}

func programChecks() []phrase {
	state := func(running bool, what string) func(*player, []string) error {
		return func(p *player, args []string) error {
			if !p.client.Eventually(func() bool { return p.isRunning(args[0]) == running }) {
				return p.unmet(p.window, fmt.Sprintf(what, args[0]), false)
			}
			return nil
		}
	}
	return []phrase{
		{"then program NAME ran [ARGUMENT…]", "It was started; with arguments, with exactly those.", func(p *player, args []string) error {
			return p.expect(p.window, func(h *session.Happening) bool {
				return started(args[0])(h) && (len(args) == 1 || slices.Equal(h.Launch.Argv[1:], args[1:]))
			}, "that "+(&session.Happening{Kind: session.Started, Launch: session.Launch{Argv: args}}).String())
		}},
		{"then program NAME did not run", "It was not started.", func(p *player, args []string) error {
			return p.expectNone(p.window, started(args[0]), "that "+args[0]+" is not started")
		}},
		{"then program NAME got KEY=VALUE…", "Its latest start had this stdin, cwd or environment variable. A value of * is any but empty.", (*player).programGot},
		{"then program NAME is running", "It has not ended.", state(true, "that %s is running")},
		{"then program NAME is not running", "It has ended, or never began.", state(false, "that %s is not running")},
		{"then program NAME was asked to stop", "It got the chance to clean up.", func(p *player, args []string) error {
			return p.expect(p.window, having(session.Terminated, args[0]), "that "+args[0]+" is asked to stop")
		}},
	}
}

func started(name string) test {
	return func(h *session.Happening) bool { return h.Kind == session.Started && h.Launch.Name() == name }
}

func (p *player) programGot(args []string) error {
	wanted, err := named(args[1:])
	if err != nil {
		return err
	}
	var launch *session.Launch
	if !p.client.Eventually(func() bool {
		for _, h := range p.stage.Log.Since(0) {
			if started(args[0])(h) {
				launch = &h.Launch
			}
		}
		return launch != nil
	}) {
		return p.unmet(0, "that "+args[0]+" has been started", false)
	}
	got := maps.Clone(launch.Env)
	got["stdin"], got["cwd"] = strings.TrimSuffix(launch.Stdin, "\n"), launch.Dir
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		want := wanted[key]
		if key == "cwd" && want != "*" {
			want = p.ts.MkAbs(want)
		}
		if got[key] != want && (want != "*" || got[key] == "") {
			return &Failure{Expected: key + "=" + want, Happened: []string{key + "=" + got[key]}}
		}
	}
	return nil
}
