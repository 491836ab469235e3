package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

// A drawing is one pass over a view.
type drawing struct {
	*frame
	width, count int
	// buttons counts them by their place in the file, to name each.
	buttons map[lang.Pos]int
}

// draw gives the view's nodes, or else what is wrong with it. e is the thing that is drawn, or nil in a pane or the band.
func (v *view) draw(t *task, request protocol.Draw, e map[string]any) (nodes []protocol.Node, isHidden bool) {
	d := drawing{frame: newFrame(v.hook, runWithoutEvent(t, lang.Draw)), width: request.Width, buttons: map[lang.Pos]int{}}
	d.facts, d.vars["view"], d.vars["e"] = map[string]any{}, map[string]any{"width": request.Width, "height": request.Height}, e
	var drafts []spec.Draft
	failing, err := eval.Failing(v.Conditions, d.vars)
	if failing == nil {
		drafts, err = d.drafts(v.Show)
	}
	if err != nil && !errors.Is(err, lang.ErrCancelled) {
		// Elsewhere, what Claude Code would have drawn matters more.
		if message := d.report(t, err, false); e == nil {
			return []protocol.Node{{Kind: "text", Color: "error", Text: message}}, false
		}
	}
	if nodes = nodesOf(drafts); v.HasOptional {
		nodes = fitted(protocol.Node{Children: nodes}, request.Width).Children
	}
	return nodes, failing != nil && err == nil
}

func nodesOf(drafts []spec.Draft) (nodes []protocol.Node) {
	for _, draft := range drafts {
		if draft.Kind != "" {
			nodes = append(nodes, draft.Node)
		}
	}
	return nodes
}

func (d *drawing) drafts(all []*plan.Part) (drawn []spec.Draft, err error) {
	for _, n := range all {
		err = d.each(n.Loop, n.Pos, func() (bool, error) {
			if failing, err := eval.Failing(n.Conditions, d.vars); err != nil {
				return true, err
			} else if failing != nil {
				others, err := d.drafts(n.Else)
				drawn = append(drawn, others...)
				return true, err
			}
			draft, err := d.draft(n)
			drawn = append(drawn, draft)
			return true, err
		})
		if err != nil {
			return nil, err
		}
	}
	return drawn, nil
}

func (d *drawing) draft(n *plan.Part) (spec.Draft, error) {
	if d.count++; d.count > limits.MaxViewParts {
		return spec.Draft{}, &fault{n.Pos, "view", fmt.Errorf(messages.TooManyParts, limits.MaxViewParts)}
	}
	draft, err := eval.Draw(n, d.vars)
	if err != nil {
		return draft, err
	}
	m := d.hook.mod
	if draft.Text = d.shown(draft.Text); n.Do != nil || draft.URL != "" {
		draft.Text = strings.ReplaceAll(draft.Text, "\n", " ")
	}
	if n.Do != nil {
		d.buttons[n.Pos]++
		draft.ID = fmt.Sprintf("%s-%d-%d-%d", m.Name, n.Pos.Line, n.Pos.Col, d.buttons[n.Pos])
		draft.Handle = m.engine.addButton(button{d.on(d.task), n.Do})
	}
	if draft.Parts, err = d.drafts(n.Children); err != nil {
		return draft, err
	}
	if draft.Children = nodesOf(draft.Parts); builders[n.Kind] != nil {
		if err := builders[n.Kind](d, &draft); err != nil {
			return draft, &fault{n.Pos, "view", err}
		}
	}
	return draft, nil
}

// shown makes text fit for the host, which drops a whole view for one control character.
func (d *drawing) shown(text string) string {
	return prose.Clip(strings.ReplaceAll(strings.TrimRight(d.hook.mod.Mask(text), "\n"), "\t", "    "), limits.MaxPartText)
}
