package yamltree

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

// mendMisread looks for valid YAML that does not say what its author meant,
// and reports whether it has mended any.
func (d *repairer) mendMisread(root *yaml.Node) bool {
	var edits []lang.Edit
	var doubts []func()
	done := map[int]bool{}
	var visit func(n *yaml.Node, key string, isKey, inFlow bool, depth int)
	visit = func(n *yaml.Node, key string, isKey, inFlow bool, depth int) {
		if depth > maxDepth || done[n.Line] || len(*d.problems) > lang.MaxProblems {
			return
		}
		if found := d.misread(n, key, isKey, inFlow); found != nil {
			edits, done[n.Line] = append(edits, found...), true
			return
		}
		if !isKey && !inFlow {
			doubts = append(doubts, func() { d.doubtComment(n, key) })
		}
		inFlow = inFlow || n.Style&yaml.FlowStyle != 0
		for i, child := range n.Content {
			if n.Kind == yaml.MappingNode {
				key = n.Content[i-i%2].Value
			}
			visit(child, key, n.Kind == yaml.MappingNode && i%2 == 0, inFlow, depth+1)
		}
	}
	visit(root, "", false, false, 0)
	if d.mend(edits) {
		return true
	}
	// Doubts are reported only when nothing is left to mend, as each mending leads to another pass.
	for _, doubt := range doubts {
		doubt()
	}
	return false
}

var (
	issueNumber = lazy.Regexp(`^ +#\d`)
	gluedHash   = lazy.Regexp(`^ +#[^\s#]`)
	curlyQuoted = lazy.Regexp(`^[“”„‘’][^“”„]*[“”‘’]$`)
)

// misread returns the edits that mend a node, or nil when it is sound.
func (d *repairer) misread(n *yaml.Node, key string, isKey, inFlow bool) []lang.Edit {
	pos := d.lines.pastAnchor(n)
	rest := d.lines.from(pos)
	isPlain := n.Kind == yaml.ScalarNode && styleOf(n) == Plain
	switch {
	case len(rest) > 0 && rest[0] == '!' && (n.Kind == yaml.ScalarNode || n.Style&yaml.TaggedStyle != 0):
		return d.needsQuotes(pos, inFlow, "YAML drops a ! at the start of a value, with the word that it touches")
	case n.Kind == yaml.MappingNode && len(rest) > 1 && string(rest[:2]) == "{{":
		return d.lacksDollar(d.line(pos.Line))
	case !isPlain || inFlow:
		return nil
	case isKey && isOpen(n.Value):
		return d.needsQuotes(pos, false, "YAML takes the colon in this value for the end of a key")
	case isKey:
		return nil
	case curlyQuoted().MatchString(n.Value):
		return d.straighten(pos, n.Value)
	}
	after, ok := d.after(n)
	switch {
	case !ok || !strings.HasPrefix(strings.TrimSpace(after), "#"):
		return nil
	case n.Value == "" && gluedHash().MatchString(after) && d.keys[key] != HoldsGroup,
		isOpen(n.Value) && !isOpen(n.Value+after),
		issueNumber().MatchString(after) && d.takesText(key):
		l := d.line(pos.Line)
		return d.needsQuotes(l.pos(l.valueAt+strings.Index(l.text[l.valueAt:], "#")), false, "YAML takes this # for the start of a comment, and drops the rest of the line")
	}
	return nil
}

func (d *repairer) takesText(key string) bool { return d.keys[key] == HoldsText || d.keys[key] == 0 }

// after returns the rest of the line after a plain scalar that stands on one line.
func (d *repairer) after(n *yaml.Node) (string, bool) {
	rest := d.lines.from(d.lines.pastAnchor(n))
	if !slices.Contains(rest, '#') {
		return "", false
	}
	return strings.CutPrefix(string(rest), n.Value)
}

// doubtComment warns of "#word" after text, which may be meant either way.
func (d *repairer) doubtComment(n *yaml.Node, key string) {
	if n.Kind != yaml.ScalarNode || styleOf(n) != Plain || n.Value == "" || !d.takesText(key) {
		return
	}
	if after, ok := d.after(n); ok && gluedHash().MatchString(after) {
		l := d.line(n.Line)
		problem := d.problems.Warnf(l.pos(len(l.text)-len(strings.TrimSpace(after+"x"))+1), checks.NeedsQuotes, "YAML takes this # for the start of a comment, and drops the rest of the line").
			Hintf("If it is part of the text, put the value in quotes. If it is a comment, put a space after the #.")
		withFix(problem, false, quoting(d.valueSpans(l)...))
	}
}

// needsQuotes reports the value on the line of pos, and returns the edits that quote it.
func (d *repairer) needsQuotes(pos lang.Pos, inFlow bool, message string) []lang.Edit {
	l := d.line(pos.Line)
	edits := quoting(d.valueSpans(l)...)
	if inFlow {
		edits = flowQuoting(l)
	}
	problem := d.problems.Errorf(pos, checks.NeedsQuotes, "%s", message).Hintf("Put the value in quotes.")
	if len(edits) == 0 {
		return []lang.Edit{} // Not nil, which would mean that the node is sound.
	}
	return withFix(problem, true, edits)
}

func (d *repairer) lacksDollar(l line) []lang.Edit {
	problem := d.problems.Errorf(l.pos(max(strings.Index(l.text, "{{"), 0)), checks.NotFilledIn, "{{ }} needs a $ in front of it").
		Hintf("A value is filled in with ${{ … }}.")
	edits := slices.DeleteFunc(lineSpan{l, 0, len(l.text)}.replacing("{{", "${{"), func(e lang.Edit) bool {
		return e.Pos.Col > 1 && d.lines[l.number-1][e.Pos.Col-2] == '$'
	})
	return withFix(problem, true, edits)
}

func (d *repairer) straighten(pos lang.Pos, value string) []lang.Edit {
	runes := []rune(value)
	last := lang.Pos{Line: pos.Line, Col: pos.Col + len(runes) - 1}
	problem := d.problems.Errorf(pos, checks.Typography, "these curly quotes come from a document, and YAML takes them for part of the value").
		Hintf("Use straight quotes. To show curly ones, put straight ones around them.")
	quote := `"`
	if strings.ContainsAny(value, `"\`) {
		quote = "'"
	}
	return withFix(problem, true, []lang.Edit{{Pos: pos, Old: string(runes[0]), New: quote}, {Pos: last, Old: string(runes[len(runes)-1]), New: quote}})
}
