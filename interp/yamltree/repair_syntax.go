package yamltree

import (
	"sort"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

// mendSyntax says why the text does not parse, and reports whether it could mend that.
func (d *repairer) mendSyntax(err error) bool {
	if strings.Contains(err.Error(), "exceeded max depth") {
		d.problems.Errorf(start, checks.TooDeep, "this is nested more deeply than the limit of %d levels", maxDepth)
		return false
	}
	l := d.line(d.failingLine(d.text))
	before := len(*d.problems)
	for _, diagnose := range []func(line) []lang.Edit{d.tabs, d.leftOpen, d.missingSpace, d.badValue, d.missingColon, d.indentation} {
		edits := diagnose(l)
		if len(*d.problems) > before {
			if len(edits) > 0 && (*d.problems)[before].Check == checks.NeedsQuotes {
				edits = append(edits, d.laterBadValues(l)...)
			}
			return d.mend(edits) && d.budget > 0 && len(*d.problems) < lang.MaxProblems
		}
	}
	d.problems.Errorf(l.pos(l.indent()), checks.YAMLSyntax, "YAML cannot read this line: %s", libraryPrefix().ReplaceAllString(err.Error(), "")).
		Hintf("If it holds text with punctuation in it, put that text in quotes.")
	return false
}

var libraryPrefix = lazy.Regexp(`^yaml: (line \d+: )?`)

// failingLine returns the first line with which text fails as it does whole, or
// a line past its end when it parses. yaml.v3 itself often names the line on
// which the enclosing block began, or none.
func (d *repairer) failingLine(text string) int {
	var ends []int
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		ends = append(ends, end)
	}
	_, whole := d.decode(text)
	if whole == nil {
		return len(ends) + 1
	}
	cause := libraryPrefix().ReplaceAllString(whole.Error(), "")
	return 1 + sort.Search(len(ends)-1, func(i int) bool {
		_, err := d.decode(text[:ends[i]])
		// An open quote fails at the end of the text, wherever that is.
		return err != nil && (err.Error() == whole.Error() || strings.Contains(cause, "end of stream") && strings.HasSuffix(err.Error(), cause))
	})
}

// parsesAlone reports whether a line is sound, apart from where it stands.
func (d *repairer) parsesAlone(l line) bool {
	_, err := d.decode(strings.TrimSpace(l.text))
	return err == nil
}

// leftOpen blames the nearest line with a quote or bracket that it does not
// close, unless the failure lies outside what that line opens.
func (d *repairer) leftOpen(failing line) []lang.Edit {
	const reach = 200
	for number := failing.number; number > max(failing.number-reach, 0); number-- {
		l := d.line(number)
		value := l.value()
		if value == "" || l.key == "" && !strings.Contains(l.lead, "-") || !strings.ContainsRune(`"'[{`, rune(value[0])) {
			continue
		}
		closer := map[byte]string{'"': `"`, '\'': "'", '[': "]", '{': "}"}[value[0]]
		if strings.Contains(l.text[l.valueAt+1:], closer) || d.parsesUpTo(failing.number-1) && number < failing.number {
			continue
		}
		problem := d.problems.Errorf(l.pos(l.valueAt), checks.YAMLSyntax, "this %c is never closed", value[0]).Hintf("End the value with %s.", closer)
		if spans := d.valueSpans(l); len(spans) == 1 {
			return withFix(problem, false, []lang.Edit{{Pos: l.pos(spans[0].to), New: closer}})
		}
		return nil
	}
	return nil
}

func (d *repairer) parsesUpTo(number int) bool {
	lines := strings.SplitAfterN(d.text, "\n", number+1)
	_, err := d.decode(strings.Join(lines[:min(number, len(lines))], ""))
	return err == nil
}

var (
	gluedColon = lazy.Regexp(`^(\w+):\S`)
	gluedDash  = lazy.Regexp(`^-(\w+):`)
	firstWord  = lazy.Regexp(`^(\w+)(?: +=)?( +|$)`)
)

// lineBefore returns the nearest line above that is not blank. YAML may have read l as its continuation, so the mistake can be on either.
func (d *repairer) lineBefore(l line) line {
	before := d.line(l.number - 1)
	for before.number > 1 && before.isBlank() {
		before = d.line(before.number - 1)
	}
	return before
}

func (d *repairer) missingSpace(failing line) []lang.Edit {
	for _, l := range []line{d.lineBefore(failing), failing} {
		rest := l.text[len(l.lead):]
		if match := gluedColon().FindStringSubmatch(rest); match != nil && d.keys[match[1]] != 0 {
			return d.insertSpace(l.pos(len(l.lead)+len(match[1])), "a colon needs a space after it")
		}
		if match := gluedDash().FindStringSubmatch(rest); match != nil && d.keys[match[1]] != 0 {
			return d.insertSpace(l.pos(len(l.lead)), "a dash needs a space after it")
		}
	}
	return nil
}

// insertSpace reports the colon or dash at pos, and returns the edit that puts a space after it.
func (d *repairer) insertSpace(pos lang.Pos, message string) []lang.Edit {
	problem := d.problems.Errorf(pos, checks.YAMLSyntax, "%s", message)
	return withFix(problem, true, []lang.Edit{{Pos: lang.Pos{Line: pos.Line, Col: pos.Col + 1}, New: " "}})
}

func (d *repairer) missingColon(failing line) []lang.Edit {
	for _, l := range []line{d.lineBefore(failing), failing} {
		if match := firstWord().FindStringSubmatch(l.text[len(l.lead):]); match != nil && d.keys[match[1]] != 0 {
			pos := l.pos(len(l.lead) + len(match[1]))
			problem := d.problems.Errorf(pos, checks.YAMLSyntax, "%s needs a colon after it", match[1])
			return withFix(problem, true, []lang.Edit{{Pos: pos, Old: strings.TrimRight(match[0][len(match[1]):], " "), New: ":"}})
		}
	}
	return nil
}
