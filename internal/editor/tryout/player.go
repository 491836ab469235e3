package tryout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/render"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/modtest/sim"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A player runs the moves once, and takes down what comes of each.
type player struct {
	*Session
	manifest *lang.Manifest
	client   session.Client
	stage    session.Stage
	notes    []protocol.Note
}

func (p *player) play(ctx context.Context, path string, moves []Move) error {
	lines := slices.Clone(p.arrangements)
	turnAt := map[int]int{}
	for i, move := range slices.Concat([]Move{{Kind: "start"}}, moves) {
		title, steps, err := move.describe()
		if err != nil {
			return err
		}
		p.Turns = append(p.Turns, Turn{Title: title, move: move, rewritten: map[string]string{}, Effects: []Effect{}, Hooks: []Hook{}})
		lines = append(lines, steps...)
		turnAt[len(lines)] = i
	}
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		return err
	}
	runner := script.Runner{
		Side: script.Sim,
		Start: func(_ context.Context, stage session.Stage, _ string) (session.Client, error) {
			stage.Explain = func(note protocol.Note) { p.notes = append(p.notes, note) }
			client, err := sim.Start(stage)
			p.client, p.stage = client, stage
			return client, err
		},
		Watch: func(line int, news []*session.Happening) {
			if i, ok := turnAt[line]; ok {
				p.take(&p.Turns[i], news)
			}
		},
	}
	// As a test, it fails at its end for checking nothing.
	switch failure := runner.Run(ctx, path).Failure; {
	case failure == nil || failure.Line == 0:
		return nil
	case errors.Is(failure, script.ErrNoTurn):
		return errors.New("the mod refuses the prompt that would put Claude to work; try a prompt to see why")
	default:
		return failure
	}
}

var effectKinds = map[session.Kind]string{
	session.Toast: "toast", session.Fault: "fault", session.Relayed: "relay", session.Row: "row", session.Started: "program",
	session.Status: "status", session.Printed: "print", session.Notice: "notice", session.Draft: "draft", session.Fetched: "fetch",
	session.Consulted: "model", session.Output: "output", session.Offered: "added", session.Sound: "sound", session.Slashed: "slash",
}

func (p *player) take(t *Turn, news []*session.Happening) {
	if t.move.isRefusable() {
		t.Verdict = "allowed"
	}
	for i, h := range news {
		h := *h
		h.Text = p.tidy(h.Text)
		t.news = append(t.news, &h)
		p.arrange(&h)
		switch kind := effectKinds[h.Kind]; {
		case h.Kind == session.Denied:
			t.Verdict, t.Reason = "denied", h.Text
		case h.Kind == session.Asked && h.Details["reason"] != "":
			t.Verdict, t.Reason = "asked", h.Details["reason"]
		case h.Kind == session.Started:
			t.add(kind, p.tidy(strings.Join(h.Launch.Argv, " ")))
		case h.Kind == session.Fault && i > 0 && news[i-1].Kind == session.OutOfBounds:
			t.add("limit", "A write outside the project and ~ cannot be tried here, so it counts as failed.")
		case kind != "":
			t.add(kind, h.Text)
		}
		if h.Kind == session.Status {
			p.Status = h.Text
		}
	}
	p.takeNotes(t)
	p.Views = p.draw()
	t.views, p.notes = p.Views, nil
}

// tidy takes the scratch folders out of a text.
func (p *player) tidy(text string) string {
	return strings.NewReplacer(p.stage.Root, placeholder, p.stage.Env["HOME"], "~").Replace(text)
}

func (t *Turn) add(kind, text string) {
	if len(t.Effects) < mostShown {
		t.Effects = append(t.Effects, Effect{kind, text})
	}
}

// takeNotes keeps one for each hook that the move has reached: one where it fired, if there is any.
func (p *player) takeNotes(t *Turn) {
	for _, note := range p.notes {
		hook := p.manifest.Hooks[note.Hook]
		for i, why := range note.Why {
			note.Why[i] = p.tidy(why)
		}
		switch i := slices.IndexFunc(t.Hooks, func(h Hook) bool { return h.Line == hook.Pos.Line }); {
		case note.Line > 0 && note.Runs && (note.Action == "tell" || note.Action == "write") && len(note.Args) > 0:
			t.add(note.Action, p.tidy(note.Args[0][1]))
		case note.Line > 0 && note.Runs && note.Action == "rewrite":
			for _, arg := range note.Args {
				t.rewritten[arg[0]] = p.tidy(arg[1])
				t.add(note.Action, arg[0]+" becomes "+p.tidy(arg[1]))
			}
		case note.Line > 0 && !note.Runs && i >= 0 && len(t.Hooks[i].Why) < mostShown:
			for _, why := range note.Why {
				t.Hooks[i].Why = append(t.Hooks[i].Why, fmt.Sprintf("its %s on line %d is skipped, by %s", note.Action, note.Line, why))
			}
		case note.Line > 0:
		case i < 0:
			t.Hooks = append(t.Hooks, Hook{hook.ID, hook.Pos.Line, note.Runs, append([]string{}, note.Why...)})
		case !t.Hooks[i].Fired:
			t.Hooks[i].Fired, t.Hooks[i].Why = note.Runs, append([]string{}, note.Why...)
		}
	}
}

func (p *player) arrange(h *session.Happening) {
	step := ""
	switch {
	case h.Kind == session.Note && h.Launch.Argv != nil && !strings.ContainsAny(h.Launch.Name(), " \t\n") && h.Launch.Name() != "modctl":
		step = "program " + script.Word(h.Launch.Name()) + " answers"
	case h.Kind == session.Fetched:
		_, address, _ := strings.Cut(h.Text, " ")
		address, _, _ = strings.Cut(address, "?")
		step = "address " + script.Word(address) + " answers"
	case h.Kind == session.Consulted:
		step = "the small model answers ''"
	}
	if step != "" && !slices.Contains(p.arrangements, step) {
		p.arrangements = append(slices.Clip(p.arrangements), step)
	}
}

func (p *player) draw() []View {
	views, ids := []View{}, map[string]string{}
	if p.manifest.HasBand {
		ids["band"] = ""
	}
	if panes, _ := p.stage.Screen.Panes(); len(panes) > 0 {
		ids["pane"] = panes[len(panes)-1]
	}
	for _, site := range slices.Sorted(maps.Keys(ids)) {
		if nodes, _ := p.client.Draw(protocol.Draw{Pane: ids[site], Width: viewWidth}); len(nodes) > 0 { // The next step reports a broken engine.
			views = append(views, View{site, render.Text(nodes, viewWidth)})
		}
	}
	return views
}
