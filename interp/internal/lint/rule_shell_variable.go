package lint

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

func init() { register(each(args, shellVariables)) }

var shellVariable = lazy.Regexp(`\$(?:([A-Z][A-Z0-9_]+)|\{([A-Z][A-Z0-9_]+)\})|%([A-Z][A-Z_]{3,})%`)

// shellVariables warns of $HOME and its like, in a value that no shell reads.
func shellVariables(p pass, arg check.Arg) {
	if arg.Key.IsPath || arg.Key.Form == lang.AddressForm || arg.Key.Form == lang.HeadersForm {
		p.shellVariable(arg.Node)
	}
}

func (p pass) shellVariable(n *yamltree.Node) {
	for _, pair := range n.Pairs {
		p.shellVariable(pair.Value)
	}
	if at := shellVariable().FindStringSubmatchIndex(n.Text); at != nil {
		written := n.Text[at[0]:at[1]]
		name := strings.Trim(written, "${}%")
		p.Warnf(n.Locate(at[0]), checks.NotFilledIn, "%s would be taken as it is written", written).
			Hintf("An environment variable is filled in with ${{ env.%s }}.", name).Replace(n.Locate(at[0]), written, "${{ env."+name+" }}").Guess()
	}
}
