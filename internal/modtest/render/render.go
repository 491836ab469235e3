// Package render sets a view as lines of text, much as a terminal does.
package render

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/modctl/modctl/interp/protocol"
)

// Text returns nodes beneath each other, with no spaces at the ends of the lines.
func Text(nodes []protocol.Node, width int) string {
	var text strings.Builder
	for _, line := range set(protocol.Node{Kind: "column", Children: nodes}, width) {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// Find returns the first node that passes a test, at any depth.
func Find(nodes []protocol.Node, wanted func(protocol.Node) bool) (protocol.Node, bool) {
	for _, n := range nodes {
		if wanted(n) {
			return n, true
		}
		if found, ok := Find(n.Children, wanted); ok {
			return found, true
		}
	}
	return protocol.Node{}, false
}

func set(n protocol.Node, width int) (lines []string) {
	width = max(width, 1)
	switch {
	case n.Border != "":
		n.Border = ""
		return framed(set(n, width-4), width-4)
	case n.Kind == "button":
		return []string{"[ " + n.Text + " ]"}
	case n.Kind == "row":
		return row(n, width)
	case n.Kind == "column":
		for i, child := range n.Children {
			lines = slices.Concat(lines, make([]string, min(i, 1)*n.Gap), set(child, width))
		}
		return lines
	}
	for line := range strings.SplitSeq(n.Text, "\n") {
		if strings.HasPrefix(n.Wrap, "truncate") {
			lines = append(lines, truncated(line, n.Wrap, width))
		} else {
			lines = append(lines, wrapped(line, width)...)
		}
	}
	return lines
}

func row(n protocol.Node, width int) (lines []string) {
	used := 0
	for i, child := range n.Children {
		used += min(i, 1) * n.Gap
		block, widest := set(child, width-used), 0
		for y, line := range block {
			if y == len(lines) {
				lines = append(lines, "")
			}
			lines[y], widest = padded(lines[y], used)+line, max(widest, uniseg.StringWidth(line))
		}
		used += widest
	}
	return lines
}

func framed(lines []string, width int) []string {
	edge := strings.Repeat("─", max(width, 0)+2)
	for i, line := range lines {
		lines[i] = "│ " + padded(line, width) + " │"
	}
	return slices.Concat([]string{"╭" + edge + "╮"}, lines, []string{"╰" + edge + "╯"})
}

func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0))
}

// cut splits text after as many whole characters as fit, and at least one.
func cut(text string, width int) (head, tail string) {
	used := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if from, _ := characters.Positions(); used+characters.Width() > width && from > 0 {
			return text[:from], text[from:]
		}
		used += characters.Width()
	}
	return text, ""
}

func wrapped(text string, width int) (lines []string) {
	for {
		head, tail := cut(text, width)
		if tail == "" {
			return append(lines, head)
		}
		if space := strings.LastIndexByte(head, ' '); space > 0 && tail[0] != ' ' {
			head = head[:space]
		}
		lines, text = append(lines, head), strings.TrimLeft(text[len(head):], " ")
	}
}

func truncated(text, where string, width int) string {
	excess := uniseg.StringWidth(text) - width
	if excess <= 0 {
		return text
	}
	head, rest := "", text
	if keep := map[string]int{"truncate-start": 0, "truncate-middle": width / 2, "truncate": width - 1, "truncate-end": width - 1}[where]; keep > 0 {
		head, rest = cut(text, keep)
	}
	_, tail := cut(rest, excess+1)
	return head + "…" + tail
}
