package lint

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(labels) }

var validLabel = lazy.Regexp(spec.LabelPattern)

// labels reports the names of commands, tools, views and steps that have other characters.
func labels(p pass) {
	for _, n := range p.Labels {
		if validLabel().MatchString(n.Text) {
			continue
		}
		d := p.Errorf(n.Pos, checks.BadName, "%s may have only letters, digits, - and _, and at most 64 of them", n.What)
		if bare := strings.TrimPrefix(n.Text, "/"); validLabel().MatchString(bare) {
			d.Hintf("Leave out the slash.").Replace(n.Locate(0), n.Text, bare)
		}
	}
}
