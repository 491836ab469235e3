package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// excerptWidth is how much of a long line is shown on either side of the problem.
const excerptWidth = 100

// Problems writes each of a mod's problems with its line, a caret, and the corrected line.
func Problems(mod *modfile.Mod, style Style) string {
	var out strings.Builder
	lines := strings.Split(mod.Text, "\n")
	for _, d := range mod.Problems {
		paint, message := style.Bad, prose.Plain(d.Message)
		if d.Severity != lang.Error {
			paint, message = style.Doubtful, string(d.Severity)+": "+message
		}
		fmt.Fprintf(&out, "%s %s\n", style.Bold(fmt.Sprintf("%s:%d:%d:", prose.Plain(mod.Path), d.Pos.Line, d.Pos.Col)), paint(message)+style.Dim(" ["+d.Check+"]"))
		number := strconv.Itoa(d.Pos.Line)
		margin := strings.Repeat(" ", len(number))
		if d.Pos.Line <= len(lines) && strings.TrimSpace(lines[d.Pos.Line-1]) != "" {
			before, rest := excerpt(lines[d.Pos.Line-1], d.Pos.Col)
			fmt.Fprintf(&out, "  %s %s%s\n", style.Dim(number+" |"), before, rest)
			fmt.Fprintf(&out, "  %s %s%s\n", style.Dim(margin+" |"), strings.Repeat(" ", cells(before)), paint("^"))
		}
		if d.Hint != "" {
			fmt.Fprintf(&out, "  %s %s\n", style.Dim(margin+" ="), prose.Plain(d.Hint))
		}
		for _, line := range correction(mod.Text, d) {
			fmt.Fprintf(&out, "  %s %s\n", style.Dim(margin+" +"), style.Good(prose.Plain(line)))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// correction gives the first lines that a problem's fix changes, as they would be.
func correction(text string, d *lang.Diagnostic) []string {
	const mostLines = 4
	if d.Fix == nil {
		return nil
	}
	first, last, added := d.Fix.Edits[0].Pos.Line, 0, 0
	for _, edit := range d.Fix.Edits {
		first, last = min(first, edit.Pos.Line), max(last, edit.Pos.Line)
		added += strings.Count(edit.New, "\n") - strings.Count(edit.Old, "\n")
	}
	fixed, _ := lang.Apply(text, d.Fix.Edits) // Loading has dropped the fixes that do not fit.
	lines := strings.Split(fixed, "\n")
	if added < 0 || last+added > len(lines) {
		return nil
	}
	lines = lines[first-1 : last+added]
	if len(lines) > mostLines {
		lines = lines[:1]
	}
	for i, line := range lines {
		lines[i] = prose.Clip(line, 2*excerptWidth)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
}

// excerpt splits a line at a column, shortened and safe to print.
func excerpt(line string, col int) (before, rest string) {
	runes := []rune(strings.ReplaceAll(line, "\t", "→"))
	at := min(max(col-1, 0), len(runes))
	before = string(runes[:at])
	if at > excerptWidth {
		before = "…" + string(runes[at-excerptWidth:at])
	}
	return prose.Plain(before), prose.Plain(prose.Clip(string(runes[at:]), excerptWidth))
}

// cells is how wide text is on a terminal.
func cells(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
