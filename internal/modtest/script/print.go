package script

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/text/prose"
)

const (
	longestLine = 400
	mostLines   = 80
)

// leftOut lists the lines that only the other side plays.
func (r Result) leftOut() (lines []Line) {
	for _, line := range r.Lines {
		if line.OnlyOn != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Format writes the result for a person, and with transcript the whole session.
func (r Result) Format(style report.Style, transcript bool) string {
	var out strings.Builder
	path := prose.Plain(r.Path)
	switch {
	case r.Failure != nil:
		fmt.Fprintf(&out, "%s %s\n", style.Bad("FAIL"), style.Bold(path))
	case r.Skipped != "":
		fmt.Fprintf(&out, "%s %s: %s\n", style.Doubtful("skip"), path, prose.Plain(r.Skipped))
		return out.String()
	case r.Updated != nil:
		fmt.Fprintf(&out, "%s   %s: updated %s\n", style.Good("ok"), path, prose.Plain(prose.And(r.Updated)))
	default:
		fmt.Fprintf(&out, "%s   %s\n", style.Good("ok"), path)
	}
	for _, line := range r.Lines {
		if transcript || line.OnlyOn != "" && r.Failure == nil {
			line.format(&out, style)
		}
	}
	if r.Failure != nil {
		r.formatFailure(&out, style)
	}
	if transcript || r.Failure != nil {
		out.WriteByte('\n')
	}
	return out.String()
}

func (l Line) format(out *strings.Builder, style report.Style) {
	number, text := style.Dim(fmt.Sprintf("%4d", l.Number)), prose.Plain(l.Text)
	switch {
	case text == "":
	case l.OnlyOn != "":
		where := map[Side]string{Sim: "on the simulator", Live: "with --live"}[l.OnlyOn]
		fmt.Fprintf(out, "%s  %s\n", number, style.Doubtful(fmt.Sprintf("%s  (left out: only %s)", text, where)))
	case strings.HasPrefix(text, "#"):
		fmt.Fprintf(out, "%s  %s\n", number, style.Bold(text))
	default:
		fmt.Fprintf(out, "%s  %s\n", number, text)
	}
	for _, happening := range l.Happenings {
		fmt.Fprintf(out, "        %s %s\n", style.Dim("→"), indented(clipped(happening), 10))
	}
}

func (r Result) formatFailure(out *strings.Builder, style report.Style) {
	f := r.Failure
	if f.Line > 0 {
		where := fmt.Sprintf("%s:%d:", prose.Plain(r.Path), f.Line)
		fmt.Fprintf(out, "%s %s\n", style.Bad(where), prose.Plain(strings.TrimSpace(r.Lines[f.Line-1].Text)))
	}
	if f.Expected != "" {
		var happened []string
		for _, text := range f.Happened {
			happened = append(happened, indented(clipped(text), 2))
		}
		fmt.Fprintf(out, "    expected: %s\n    happened: %s\n", indented(f.Expected, 14), indented(cmp.Or(strings.Join(happened, "\n"), "nothing"), 14))
	}
	if f.Message != "" {
		fmt.Fprintf(out, "    %s\n", indented(f.Message, 4))
	}
}

// clipped shortens a happening, but leaves room for a whole view.
func clipped(text string) string {
	lines := strings.SplitN(text, "\n", mostLines+1)
	if len(lines) > mostLines {
		lines[mostLines] = "…"
	}
	for i, line := range lines {
		lines[i] = prose.Clip(line, longestLine)
	}
	return strings.Join(lines, "\n")
}

func indented(text string, columns int) string {
	return strings.ReplaceAll(prose.Plain(text), "\n", "\n"+strings.Repeat(" ", columns))
}
