package yamledit

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/modctl/modctl/internal/yamltree/spell"
)

// A Doc is a text with its tree.
type Doc struct {
	Root *Node
	// text ends in a line break, which isUnended says was added.
	text      string
	isUnended bool
	// lines has the offset of each.
	lines []int
}

// Parse reads a text with "\n" for its line breaks.
func Parse(text string) (*Doc, error) {
	d := &Doc{text: text, isUnended: text != "" && !strings.HasSuffix(text, "\n")}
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
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(d.text), &document); err != nil {
		return nil, err
	}
	d.Root = &Node{start: len(d.text), end: len(d.text)}
	if len(document.Content) > 0 && document.Content[0].Tag != "!!null" {
		d.Root = d.build(document.Content[0], &Node{entry: -1}, len(d.text))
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

func (d *Doc) lineOf(offset int) int {
	i, isStart := slices.BinarySearch(d.lines, offset)
	if isStart {
		return i + 1
	}
	return i
}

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

// build fills in a node that has its entry and what it inherits. Its text ends before limit.
func (d *Doc) build(from *yaml.Node, n *Node, limit int) *Node {
	n.Kind = map[yaml.Kind]Kind{yaml.ScalarNode: Scalar, yaml.AliasNode: Scalar, yaml.SequenceNode: List, yaml.MappingNode: Map}[from.Kind]
	n.Text, n.start = from.Value, d.offsetOf(from)
	n.Shared = n.Shared || from.Anchor != "" || from.Kind == yaml.AliasNode || from.Style&yaml.TaggedStyle != 0
	if n.entry < 0 {
		n.entry = n.start
	}
	n.inFlow = n.inFlow || from.Style&yaml.FlowStyle != 0
	n.end = d.endOf(from, n, limit)
	if n.Kind == Scalar && from.Value == "" && from.Style == 0 {
		n.Kind = Empty
	}
	n.isQuoted = from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && (n.Text == "" || spell.Scalar(n.Text, "") == n.Text)
	n.FirstLine, n.LastLine = d.lineOf(n.entry), d.lineOf(max(n.end, n.entry))

	step := map[Kind]int{List: 1, Map: 2}[n.Kind]
	for i := len(from.Content) - step; i >= 0 && step > 0; i -= step {
		item := &Node{Shared: n.Shared, inFlow: n.inFlow, entry: d.offsetOf(from.Content[i])}
		if n.Kind == Map {
			key := &Node{inFlow: n.inFlow, entry: item.entry}
			n.Keys = append(n.Keys, d.build(from.Content[i], key, limit))
		} else if !n.inFlow {
			item.entry = d.dashBefore(item.entry)
		}
		n.Items = append(n.Items, d.build(from.Content[i+step-1], item, limit))
		limit = item.entry
	}
	slices.Reverse(n.Keys)
	slices.Reverse(n.Items)
	return n
}

// dashBefore finds that of the item whose value starts at an offset.
func (d *Doc) dashBefore(offset int) int {
	for end := offset; end > 0; end = d.lineStart(end) - 1 {
		before, _, _ := strings.Cut(d.text[d.lineStart(end):end], "#")
		if before = strings.TrimRight(before, " "); strings.HasSuffix(before, "-") {
			return d.lineStart(end) + len(before) - 1
		}
	}
	return offset
}

func (d *Doc) endOf(from *yaml.Node, n *Node, limit int) int {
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
			if depth--; depth == 0 {
				return i + 1
			}
		}
		if text[i] != ' ' && text[i] != '\n' {
			startsValue = strings.IndexByte("[{,:", text[i]) >= 0
		}
	}
	return len(text)
}
