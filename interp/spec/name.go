package spec

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/modctl/modctl/internal/text/lazy"
)

var (
	validName    = lazy.Regexp(namePattern)
	reservedName = lazy.Regexp(`^(claude|anthropics?)(-|$)|^cc-plugin-|official-(claude|anthropic)|(claude|anthropic)-official`)
	accents      = lazy.Regexp(`\pM`)
	notInName    = lazy.Regexp(`[^a-z0-9]+`)
)

// ErrNameForm is what is wrong with a name that Slug would change.
var ErrNameForm = errors.New("a name may have only small letters, digits and hyphens")

// CheckPluginName says why Claude Code would not take the name of a mod or pack.
func CheckPluginName(name string) error {
	switch {
	case !validName().MatchString(name):
		return ErrNameForm
	case reservedName().MatchString(name):
		return fmt.Errorf("the name %q is of a kind that Claude Code keeps for its own plugins", name)
	}
	return nil
}

// Slug turns a name such as "Café Rules" into "cafe-rules".
func Slug(name string) string {
	name = accents().ReplaceAllString(norm.NFD.String(strings.ToLower(name)), "")
	return strings.Trim(notInName().ReplaceAllString(name, "-"), "-")
}
