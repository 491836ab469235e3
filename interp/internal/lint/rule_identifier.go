package lint

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(identifiers) }

var identifier = lazy.Regexp(spec.IdentifierPattern)

// identifiers reports a name that an expression could not use.
func identifiers(p pass) {
	for _, n := range p.Identifiers {
		if identifier().MatchString(n.Text) {
			continue
		}
		d := p.Errorf(n.Pos, checks.BadName, "%s may have only letters, digits and _, and must start with a letter", n.What)
		if better := strings.ReplaceAll(spec.Slug(n.Text), "-", "_"); identifier().MatchString(better) {
			d.Hintf("Write %s.", better)
		}
	}
}
