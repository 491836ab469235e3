package yamltree

import (
	"errors"
	"sort"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/modctl/modctl/interp/lang"
)

// A Doc is a text with its tree.
type Doc struct {
	Root *Node
	// text ends in a line break, which isUnended says was added.
	text      string
	isUnended bool
	// lines has the offset at which each line starts.
	lines []int
}

// An Extent is the text that a node takes up.
type Extent struct {
	// FirstLine and LastLine enclose its whole entry, with its key or dash.
	FirstLine, LastLine int
	// start and end are the offsets of the value, and entry that of its key or dash.
	start, end, entry int
	// inFlow means that it is, or stands inside, a [ ] or { }.
	inFlow bool
}

// Open reads a text with "\n" for its line breaks, for editing.
func Open(text string) (*Doc, error) {
	d := &Doc{Root: new(Node), text: text, isUnended: text != "" && !strings.HasSuffix(text, "\n")}
	if d.isUnended {
		d.text += "\n"
	}
	// YAML counts these as line breaks, and nothing else does.
	if strings.ContainsAny(text, "\r\u0085\u2028\u2029") {
		return nil, errors.New("the text has an unusual line break")
	}
	for offset := 0; offset <= len(d.text); offset = d.lineEnd(offset) + 1 {
		d.lines = append(d.lines, offset)
	}
	documents, err := decode(d.text)
	if err != nil || len(documents) == 0 {
		return d, err
	}
	root := documents[0].Content[0]
	b := newBuilder(d.text, new(lang.Diagnostics))
	d.measure(root, Extent{entry: d.offsetOf(root)}, len(d.text), b.extents)
	d.Root = b.build(root, 0)
	if b.overLimit {
		return nil, errors.New(b.problems.FirstError().Message)
	}
	return d, nil
}

// Text is the document as it stands.
func (d *Doc) Text() string {
	if d.isUnended {
		return strings.TrimSuffix(d.text, "\n")
	}
	return d.text
}

func (d *Doc) lineOf(offset int) int { return sort.SearchInts(d.lines, offset+1) }

func (d *Doc) lineStart(offset int) int { return d.lines[d.lineOf(offset)-1] }

func (d *Doc) lineEnd(offset int) int {
	if length := strings.IndexByte(d.text[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(d.text)
}

func (d *Doc) column(offset int) int { return offset - d.lineStart(offset) }

func (d *Doc) offsetOf(n *yaml.Node) int {
	offset := d.lines[min(n.Line, len(d.lines))-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(d.text[offset:])
		offset += size
	}
	return offset
}

// measure completes the extent of a node whose text ends before limit, and adds those inside it.
func (d *Doc) measure(y *yaml.Node, e Extent, limit int, extents map[*yaml.Node]Extent) {
	e.start, e.inFlow = d.offsetOf(y), e.inFlow || y.Style&yaml.FlowStyle != 0
	e.end = d.endOf(y, e, limit)
	e.FirstLine, e.LastLine = d.lineOf(e.entry), d.lineOf(max(e.end, e.entry))
	extents[y] = e

	step := map[yaml.Kind]int{yaml.SequenceNode: 1, yaml.MappingNode: 2}[y.Kind]
	for i := len(y.Content) - step; i >= 0 && step > 0; i -= step {
		item := Extent{inFlow: e.inFlow, entry: d.offsetOf(y.Content[i])}
		if y.Kind == yaml.SequenceNode && !e.inFlow {
			item.entry = d.dashBefore(item.entry)
		}
		for _, child := range y.Content[i : i+step] {
			d.measure(child, item, limit, extents)
		}
		limit = item.entry
	}
}

// dashBefore finds the dash of the item whose value starts at an offset.
func (d *Doc) dashBefore(offset int) int {
	for end := offset; end > 0; end = d.lineStart(end) - 1 {
		before, _, _ := strings.Cut(d.text[d.lineStart(end):end], "#")
		before = strings.TrimRight(before, " ")
		if strings.HasSuffix(before, "-") {
			return d.lineStart(end) + len(before) - 1
		}
	}
	return offset
}

func (d *Doc) endOf(from *yaml.Node, n Extent, limit int) int {
	rest := d.text[n.start:]
	switch {
	case from.Kind == yaml.ScalarNode && from.Style == 0 && strings.HasPrefix(rest, from.Value):
		return n.start + len(from.Value)
	case from.Style == yaml.SingleQuotedStyle || from.Style == yaml.DoubleQuotedStyle:
		return n.start + quotedLength(rest)
	case from.Style&yaml.FlowStyle != 0:
		return n.start + flowLength(rest)
	}
	// It ends with its last line that is not blank, and is no comment on what follows.
	for end := d.lineStart(limit) - 1; end > n.start; end = d.lineStart(end) - 1 {
		line := d.text[d.lineStart(end):end]
		text := strings.TrimLeft(line, " ")
		if text != "" && (text[0] != '#' || len(line)-len(text) > d.column(n.entry)) {
			return end
		}
	}
	return d.lineEnd(n.start)
}

func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return len(text)
}

func flowLength(text string) int {
	depth, startsValue := 0, true
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case (c == '"' || c == '\'') && startsValue:
			i += quotedLength(text[i:]) - 1
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
		if text[i] != ' ' && text[i] != '\n' {
			startsValue = strings.IndexByte("[{,:", text[i]) >= 0
		}
	}
	return len(text)
}
