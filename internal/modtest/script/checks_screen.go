package script

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/render"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/protocol"
)

func screenChecks() []phrase {
	statusIs := func(p *player, args []string) error {
		text := strings.Join(args, "")
		exact := func(h *session.Happening) bool { return h.Text == text }
		return p.expectLatest(p.sessionFrom, having(session.Status), exact, cmp.Or(quoting("", "a status line of just", args), "an empty status line"))
	}
	return []phrase{
		{"then the status line shows exactly TEXT", "It now has just this text.", statusIs},
		{"then the status line shows TEXT…", "It now has these texts.", func(p *player, texts []string) error {
			return p.expectLatest(p.sessionFrom, having(session.Status), having(session.Status, texts...), quoting("a status line", "with", texts))
		}},
		{"then the status line is empty", "The mod has none, or has cleared it.", statusIs},
		{"then the transcript shows TEXT…", "A line from print.", some(session.Printed, "a line in the transcript")},
		{"then a notice shows [TEXT…]", "A desktop notice.", some(session.Notice, "a notice")},
		{"then no notice shows", "There was none.", none(session.Notice, "no notice")},
		{"then the prompt box gets TEXT…", "A draft from fill.", some(session.Draft, "a draft")},
		{"then no pane is open", "None has been opened, or all are closed again.", func(p *player, _ []string) error {
			if !p.client.Eventually(func() bool { return len(p.client.State().Panes) == 0 }) {
				return &Failure{Expected: "no open pane", Happened: []string{"a pane is open"}}
			}
			return nil
		}},
	}
}

// A drawing is a view as a test sees it.
type drawing struct {
	nodes []protocol.Node
	text  string
}

func (d drawing) has(texts []string) bool {
	// A text may have been wrapped.
	unwrapped := strings.Join(strings.Fields(d.text), " ")
	return containsInOrder(d.text, texts...) || containsInOrder(unwrapped, texts...)
}

// viewChecks are those on the pane in front, or on the band.
func viewChecks(site string) []phrase {
	check := func(what string, holds func(d drawing, args []string) bool) stepFunc {
		return func(p *player, args []string) error {
			return p.expectView(site, quoting("a "+site, what, args), func(d drawing) bool { return holds(d, args) })
		}
	}
	the := "then the " + site
	return []phrase{
		{the + " shows TEXT in COLOR", "That text has this colour.", check("with this text in this colour:", func(d drawing, args []string) bool {
			_, found := render.Find(d.nodes, func(n protocol.Node) bool { return strings.Contains(n.Text, args[0]) && n.Color == args[1] })
			return found
		})},
		{the + " shows TEXT…", "It has these texts, in this order. With -v, it is printed whole.", check("with", drawing.has)},
		{the + " does not show TEXT…", "It has none of them.", check("without", func(d drawing, texts []string) bool {
			return !slices.ContainsFunc(texts, func(text string) bool { return d.has([]string{text}) })
		})},
		{the + " is empty", "It shows nothing.", check("", func(d drawing, _ []string) bool { return strings.TrimSpace(d.text) == "" })},
		{the + " looks like FILE", "It is just as in this file of the test, which --update writes.", func(p *player, args []string) error {
			return p.looksLike(site, args[0])
		}},
	}
}

var errNoPane = errors.New("no pane is open")

func (p *player) draw(site string) (drawing, error) {
	state, id := p.client.State(), ""
	switch {
	case state.Exited:
		return drawing{}, errExited
	case site == "pane" && len(state.Panes) == 0:
		return drawing{}, errNoPane
	case site == "pane":
		id = state.Panes[len(state.Panes)-1]
	}
	nodes, err := p.client.Draw(id, p.width)
	return drawing{nodes, render.Text(nodes, p.width)}, err
}

func (p *player) expectView(site, what string, holds func(drawing) bool) (err error) {
	var d drawing
	met := p.client.Eventually(func() bool {
		d, err = p.draw(site)
		return err == nil && holds(d)
	})
	shown := fmt.Sprintf("the %s shows:\n%s", site, cmp.Or(strings.TrimSuffix(d.text, "\n"), "nothing"))
	switch {
	case errors.Is(err, errNoPane):
		return &Failure{Expected: what, Happened: []string{err.Error()}}
	case err == nil && !met:
		return &Failure{Expected: what, Happened: []string{shown}}
	case err == nil && shown != p.lastView:
		p.lastView = shown
		p.note(shown)
	}
	return err
}

func (p *player) looksLike(site, file string) error {
	want, err := os.ReadFile(p.ts.MkAbs(file))
	if p.runner.Update {
		return p.expectView(site, "a "+site, func(d drawing) bool {
			if d.text != string(want) || err != nil {
				p.updates[file] = d.text
			}
			return true
		})
	}
	if err != nil {
		return fmt.Errorf("the test has no file %s; \"modctl test --update\" writes it", file)
	}
	return p.expectView(site, fmt.Sprintf("a %s as in %s:\n%s", site, file, strings.TrimSuffix(string(want), "\n")), func(d drawing) bool {
		return strings.TrimRight(d.text, "\n") == strings.TrimRight(string(want), "\n")
	})
}

func (p *player) press(args []string) error {
	failure := &Failure{Expected: fmt.Sprintf("a button %q", args[0])}
	for _, id := range append([]string{""}, p.client.State().Panes...) {
		nodes, err := p.client.Draw(id, p.width)
		if err != nil {
			return err
		}
		button, found := render.Find(nodes, func(n protocol.Node) bool {
			if n.Kind == "button" {
				failure.Happened = append(failure.Happened, fmt.Sprintf("there is a button %q", n.Text))
			}
			return n.Kind == "button" && n.Text == args[0]
		})
		if found {
			p.lastMove = p.stage.Log.Len()
			return p.client.Press(button)
		}
	}
	return failure
}
