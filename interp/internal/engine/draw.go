package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

const (
	maxNodes = 2000
	// longestText is as much of one text as the host takes.
	longestText = 10_000
)

// A drawing is one pass over a view.
type drawing struct {
	*frame
	count int
	// buttons counts them by their place in the file, to name each.
	buttons map[lang.Pos]int
}

// draw gives the view's nodes, or else what is wrong with it.
func (v *view) draw(t *task, width int) []protocol.Node {
	d := drawing{frame: newFrame(v.hook, occasion(t, lang.Draw)), buttons: map[lang.Pos]int{}}
	d.facts, d.vars["view"] = map[string]any{}, map[string]any{"width": width}
	var nodes []protocol.Node
	failing, err := eval.Failing(v.Conditions, d.vars)
	if failing == nil {
		nodes, err = d.nodes(v.Show)
	}
	if err != nil && !errors.Is(err, lang.ErrCancelled) {
		return []protocol.Node{{Kind: "text", Color: "error", Text: d.report(t, err, false)}}
	}
	return nodes
}

func (d *drawing) nodes(all []*plan.Part) (drawn []protocol.Node, err error) {
	for _, n := range all {
		err = d.each(n.Loop, n.Pos, func() (bool, error) {
			if failing, err := eval.Failing(n.Conditions, d.vars); failing != nil {
				return true, err
			}
			node, err := d.node(n)
			drawn = append(drawn, node)
			return true, err
		})
		if err != nil {
			return nil, err
		}
	}
	return drawn, nil
}

func (d *drawing) node(n *plan.Part) (protocol.Node, error) {
	if d.count++; d.count > maxNodes {
		return protocol.Node{}, &fault{n.Pos, "view", fmt.Errorf("the view is past the limit of %d parts", maxNodes)}
	}
	node, err := eval.Draw(n, d.vars)
	if err != nil {
		return node, err
	}
	m := d.hook.mod
	node.Text = prose.Clip(strings.ReplaceAll(strings.TrimRight(m.Mask(node.Text), "\n"), "\t", "    "), longestText)
	if node.Kind != "text" {
		node.Text = strings.ReplaceAll(node.Text, "\n", " ")
	}
	if n.Do != nil {
		d.buttons[n.Pos]++
		node.ID = fmt.Sprintf("%s-%d-%d-%d", m.Name, n.Pos.Line, n.Pos.Col, d.buttons[n.Pos])
		node.Handle = m.engine.addButton(button{d.on(d.task), n.Do})
	}
	node.Children, err = d.nodes(n.Children)
	return node, err
}

// heightOf counts the lines that a node takes at the usual width.
func heightOf(n protocol.Node) (lines int) {
	for line := range strings.SplitSeq(n.Text, "\n") {
		if n.Children == nil {
			lines += 1 + max(len([]rune(line))-1, 0)/usualWidth
		}
	}
	for i, child := range n.Children {
		if n.Kind == "row" {
			lines = max(lines, heightOf(child))
		} else {
			lines += heightOf(child) + min(i, 1)*n.Gap
		}
	}
	if n.Border != "" {
		lines += 2
	}
	return lines
}
