package report

import (
	"fmt"
	"strings"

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
	for _, severity := range []lang.Severity{lang.Error, lang.Warning} {
		if counts[severity] > 0 {
			parts = append(parts, prose.Count(counts[severity], string(severity)))
		}
	}
	if len(parts) == 0 {
		parts = []string{style.Good("No problems")}
	}
	text := fmt.Sprintf("%s in %s.", prose.And(parts), prose.Count(mods, "mod"))
	if counts[lang.Note] > 0 {
		text = strings.TrimSuffix(text, ".") + ", with " + prose.Count(counts[lang.Note], "note") + "."
	}
	if fixable > 0 {
		text += fmt.Sprintf(" validate --fix can mend %d.", fixable)
	}
	return text
}
