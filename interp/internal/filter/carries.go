package filter

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/secrets"
	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/toolargs"
	"github.com/modctl/modctl/interp/protocol"
)

// Carries finds keys and personal data.
var Carries = &Kind{
	Name: "carries", Label: "its text has", Example: "card", About: "a prompt or a tool", Events: textEvents, Choices: secrets.CarriedKinds,
	Doc: "Only texts with one of these kinds of data in them: key, card, iban, ssn (a US social security number), email or phone. A card or account number counts only if its check digits are right.",
	Ops: []protocol.Op{protocol.ReadFile{}},
	Compile: func(items []string) (Test, error) {
		patterns, err := CompileItems(items, "kind of data", names.Choice(secrets.CarriedKinds))
		kinds := slices.DeleteFunc(slices.Clone(secrets.CarriedKinds), func(kind string) bool { matched, _ := names.List(patterns).Match(kind); return !matched })
		return Test{Holds: func(e Event, m *Match) (bool, error) {
			given, where := e.Text(m.NamesTools)
			text := Readings(given)
			found := newlyCarried(e, text, kinds)
			if len(found) == 0 {
				e.Because("carries: there is no new %s in %s", prose.Or(kinds), where)
				return false, nil
			}
			e.Because("carries: it has found %s in %s", prose.And(kindsOf(found)), where)
			m.Names, m.Excerpt = append(m.Names, kindsOf(found)...), func() string { return excerpt(text, found[0].From) }
			return true, nil
		}}, err
	},
}

// Carried is e.carries.
func Carried(e Event) []string {
	text, _ := e.Text(true)
	return kindsOf(newlyCarried(e, Readings(text), secrets.CarriedKinds))
}

// newlyCarried leaves out what an edit finds there already, and the addresses that a mail goes to.
func newlyCarried(e Event, text string, kinds []string) []secrets.Finding {
	found := secrets.Carried(text, kinds)
	if len(found) == 0 {
		return nil
	}
	replaced, wasThere := Readings(e.ReplacedText()), map[string]bool{}
	for _, old := range secrets.Carried(replaced, kinds) {
		wasThere[replaced[old.From:old.To]] = true
	}
	for _, address := range toolargs.Recipients(e.Call()) {
		wasThere[address] = true
	}
	return slices.DeleteFunc(found, func(f secrets.Finding) bool {
		return wasThere[text[f.From:f.To]] || f.Kind == "email" && wasThere[strings.ToLower(text[f.From:f.To])]
	})
}

func kindsOf(found []secrets.Finding) (kinds []string) {
	for _, f := range found {
		if !slices.Contains(kinds, f.Kind) {
			kinds = append(kinds, f.Kind)
		}
	}
	return kinds
}
