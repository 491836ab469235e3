package lint

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { register(version) }

var validVersion = lazy.Regexp(spec.VersionPattern)

// version reports a version that is not three numbers.
func version(p pass) {
	n := p.Root.Get("version")
	if n == nil || p.Plan.Version == "" || validVersion().MatchString(p.Plan.Version) {
		return
	}
	d := p.Errorf(n.Pos, checks.WrongValue, "a version is three numbers, such as 1.2.0, and %q is not", n.Text)
	padded := strings.TrimPrefix(n.Text, "v") + strings.Repeat(".0", max(2-strings.Count(n.Text, "."), 0))
	if validVersion().MatchString(padded) {
		d.Replace(n.Locate(0), n.Text, padded)
	}
}
