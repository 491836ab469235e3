package report

import (
	"fmt"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// Summary counts the findings in some mods, in a sentence.
func Summary(findings []Finding, mods int, style Style) string {
	counts, fixable := map[lang.Severity]int{}, 0
	for _, f := range findings {
		counts[f.Severity]++
		if f.Fix != nil && f.Fix.Certain {
			fixable++
		}
	}
	var parts []string
	if counts[lang.Error] > 0 {
		parts = append(parts, prose.Count(counts[lang.Error], "mistake"))
	}
	if counts[lang.Warning] > 0 {
		parts = append(parts, prose.Count(counts[lang.Warning], "warning"))
	}
	if len(parts) == 0 {
		parts = []string{style.Good("No problems")}
	}
	notes := ""
	if counts[lang.Note] > 0 {
		notes = ", with " + prose.Count(counts[lang.Note], "note")
	}
	text := fmt.Sprintf("%s in %s%s.", prose.And(parts), prose.Count(mods, "mod"), notes)
	if fixable > 0 {
		text += fmt.Sprintf(" validate --fix can mend %d.", fixable)
	}
	return text
}
