// Package tryout plays a few moves on the simulator, for the editor, and writes what happened as a session test.
// The moves are played as such a test themselves, so the two cannot disagree.
package tryout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/layout"
	"github.com/modctl/modctl/internal/script"
	"github.com/modctl/modctl/internal/session"
	"github.com/modctl/modctl/internal/sim"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

const (
	viewWidth = 60
	// mostShown bounds what one move lists, as a timer may fire thousands of times.
	mostShown = 30
)

// A Session is what came of the moves.
type Session struct {
	// Turns has one for the session's start, and then one for each move.
	Turns []Turn `json:"turns"`
	// Status and Views are the screen at the end.
	Status string `json:"status"`
	Views  []View `json:"views"`
	// arrangements are the steps that make up the programs and addresses which the mod has wanted.
	arrangements []string
}

// A Turn is what came of one move.
type Turn struct {
	Title string `json:"title"`
	// Verdict is denied, asked or allowed, or empty for a move that cannot be refused.
	Verdict string   `json:"verdict"`
	Reason  string   `json:"reason"`
	Effects []Effect `json:"effects"`
	Hooks   []Hook   `json:"hooks"`

	move Move
	news []*session.Happening
	// views are those on the screen after it.
	views []View
}

// An Effect is one thing that the mod did.
type Effect struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// A Hook is why one fired or not.
type Hook struct {
	Name  string   `json:"name"`
	Line  int      `json:"line"`
	Fired bool     `json:"fired"`
	Why   []string `json:"why"`
}

// A View is the band, or the pane in front.
type View struct {
	Site string `json:"site"`
	Text string `json:"text"`
}

// Play runs a valid manifest in a scratch folder. Each program that it starts and address that it
// fetches counts as ending well with no text, and nothing else is touched.
func Play(ctx context.Context, manifest *lang.Manifest, text string, moves []Move) (s *Session, err error) {
	scratch, err := os.MkdirTemp("", "modctl-edit-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	dir := filepath.Join(scratch, manifest.Name)
	if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, "mod.yaml"), []byte(text), 0o600)); err != nil {
		return nil, err
	}
	// One program that works may lead the mod on to the next.
	var arrangements []string
	for range 10 {
		p := &player{manifest: manifest, Session: &Session{arrangements: arrangements}}
		if err := p.play(ctx, filepath.Join(dir, "test.txtar"), moves); err != nil {
			return nil, err
		}
		if s = p.Session; len(s.arrangements) == len(arrangements) {
			break
		}
		arrangements = s.arrangements
	}
	return s, nil
}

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
		p.Turns = append(p.Turns, Turn{Title: title, move: move, Effects: []Effect{}, Hooks: []Hook{}})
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
	case strings.HasSuffix(failure.Message, script.NoTurn):
		return errors.New("the mod refuses the prompt that would put Claude to work; try a prompt to see why")
	default:
		return failure
	}
}

var effectKinds = map[session.Kind]string{
	session.Toast: "toast", session.Fault: "fault", session.Relayed: "relay", session.Row: "row", session.Started: "program",
	session.Status: "status", session.Printed: "print", session.Notice: "notice", session.Draft: "draft", session.Fetched: "fetch",
	session.Consulted: "model", session.Output: "output", session.Offered: "added",
}

func (p *player) take(t *Turn, news []*session.Happening) {
	if t.move.isRefusable() {
		t.Verdict = "allowed"
	}
	for _, h := range news {
		h := *h
		h.Text = strings.NewReplacer(p.stage.Root, placeholder, p.stage.Env["HOME"], placeholder).Replace(h.Text)
		t.news = append(t.news, &h)
		p.arrange(&h)
		switch kind := effectKinds[h.Kind]; {
		case h.Kind == session.Denied:
			t.Verdict, t.Reason = "denied", h.Text
		case h.Kind == session.Asked && h.Details["reason"] != "":
			t.Verdict, t.Reason = "asked", h.Details["reason"]
		case h.Kind == session.Started:
			t.add(kind, strings.Join(h.Launch.Argv, " "))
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
			note.Why[i] = strings.ReplaceAll(why, p.stage.Root, placeholder)
		}
		switch i := slices.IndexFunc(t.Hooks, func(h Hook) bool { return h.Line == hook.Pos.Line }); {
		case note.Line > 0 && note.Runs && (note.Action == "tell" || note.Action == "write") && len(note.Args) > 0:
			t.add(note.Action, strings.ReplaceAll(note.Args[0][1], p.stage.Root, placeholder))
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
		step = "program " + word(h.Launch.Name()) + " answers"
	case h.Kind == session.Fetched:
		_, address, _ := strings.Cut(h.Text, " ")
		address, _, _ = strings.Cut(address, "?")
		step = "address " + word(address) + " answers"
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
	if panes := p.client.State().Panes; len(panes) > 0 {
		ids["pane"] = panes[len(panes)-1]
	}
	for _, site := range slices.Sorted(maps.Keys(ids)) {
		if nodes, _ := p.client.Draw(ids[site], viewWidth); len(nodes) > 0 { // The next step reports a broken engine.
			views = append(views, View{site, layout.Text(nodes, viewWidth)})
		}
	}
	return views
}
