package spec

import (
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// AnyDoc describes "on: any".
func AnyDoc() string {
	var missed []string
	for _, event := range lang.Events() {
		if event.Is(lang.NotInAny) && !strings.HasPrefix(event.Title(), "classic.") {
			missed = append(missed, event.Title())
		}
	}
	return "Every event but " + prose.And(append(missed, "the classic ones")) + ". Such a rule only watches: it cannot deny, ask, allow, reply, rewrite or tell."
}
