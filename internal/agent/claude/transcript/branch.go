package transcript

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/text/lazy"
)

var (
	switched  = lazy.Regexp(`(?m)^Switched to (?:a new |and reset )?branch '(.+)'$`)
	switching = lazy.Regexp(`\bgit +(?:checkout(?: +-\S+)*? +-[bB]|switch(?: +-\S+)*) +["']?([\w][\w./-]*)`)
)

// A branchTracker corrects the branch in a session's lines, which lags behind Claude's own checkouts.
type branchTracker struct {
	// recorded is the branch in the last line, and actual the one that git has switched to since.
	recorded, actual string
	// switching has the branch that each call under way names.
	switching map[string]string
}

func (b *branchTracker) correct(item Item) Item {
	if item.Agent == "" && item.Branch != b.recorded {
		b.recorded, b.actual = strings.Clone(item.Branch), ""
	}
	if item.Branch == b.recorded {
		item.Branch = cmp.Or(b.actual, item.Branch)
	}
	switch named, isSwitch := b.switching[item.ID]; {
	case item.Kind == Call && item.Tool == "Bash" && (strings.Contains(item.JSON, "checkout") || strings.Contains(item.JSON, "switch")):
		b.switching[strings.Clone(item.ID)] = lastGroup(switching(), gjson.Get(item.JSON, "command").Str)
	case item.Kind == Result && isSwitch:
		delete(b.switching, item.ID)
		if item.IsError {
			named = ""
		}
		b.actual = cmp.Or(lastGroup(switched(), item.Text), named, b.actual)
	}
	return item
}

func lastGroup(pattern *regexp.Regexp, text string) (group string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		group = strings.Clone(match[1])
	}
	return group
}
