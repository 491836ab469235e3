package compile

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
)

var (
	leadingField  = lazy.Regexp(`^(\w+)\.(\w+)[\w.]*( .*)?$`)
	handmadeJSON  = lazy.Regexp(`(?s)^\s*\{\s*".*"\s*:\s*"[^"]*\$\{\{.*\}\s*$`)
	shellVariable = lazy.Regexp(`\$(?:([A-Z][A-Z0-9_]+)|\{([A-Z][A-Z0-9_]+)\})|%([A-Z][A-Z_]{3,})%`)
)

// checkMeant warns of a value that is taken as text, but looks meant as something else.
func (c *compiler) checkMeant(n *yamltree.Node, scope *exprs.Scope) {
	if c.scope.Checked {
		return
	}
	if handmadeJSON().MatchString(n.Text) {
		c.problems.Warnf(n.Pos, "wrong-value", "this is no longer JSON once a value with a quote or a line break is filled in").
			Hintf(`Write each key on a line of its own beneath, as in "text: ${{ e.args }}". They are turned into JSON for you.`)
	}
	if n.Style != yamltree.Plain {
		return
	}
	if strings.HasSuffix(n.Text, `\n`) {
		c.problems.Warnf(n.Locate(len(n.Text)-2), "backslash", `here \n is a backslash and an n, not a line break`).
			Hintf("Write | after the colon, and the text on the lines beneath it. It then ends in a line break.")
	}
	isField, isWhole := false, true
	if match := leadingField().FindStringSubmatch(n.Text); match != nil {
		owner, _ := scope.Lookup(match[1])
		_, isField = owner.Lookup(match[2])
		isWhole = match[3] == ""
	}
	if !exprs.HasExpression(n.Text) && (isField || exprs.IsCall(n.Text, scope)) {
		d := c.problems.Warnf(n.Pos, "not-filled-in", "this would be taken as it is written").
			Hintf("A value is filled in with ${{ … }}. If you do mean this text, put it in quotes.")
		if isWhole {
			d.Replace(n.Pos, n.Text, "${{ "+n.Text+" }}")
		}
	}
}

// checkShellVariables warns of $HOME and its like, in a value that no shell reads.
func (c *compiler) checkShellVariables(n *yamltree.Node) {
	if c.scope.Checked {
		return
	}
	for _, pair := range n.Pairs {
		c.checkShellVariables(pair.Value)
	}
	if at := shellVariable().FindStringSubmatchIndex(n.Text); at != nil {
		written := n.Text[at[0]:at[1]]
		name := strings.Trim(written, "${}%")
		c.problems.Warnf(n.Locate(at[0]), "not-filled-in", "%s would be taken as it is written", written).
			Hintf("An environment variable is filled in with ${{ env.%s }}.", name).Replace(n.Locate(at[0]), written, "${{ env."+name+" }}").Guess()
	}
}

// checkFirstValue warns of yes and no, which are text.
func (c *compiler) checkFirstValue(n *yamltree.Node) {
	if i := slices.Index([]string{"no", "yes"}, strings.ToLower(n.Text)); i >= 0 && n.Style == yamltree.Plain {
		c.problems.Warnf(n.Pos, "wrong-value", "%s is text here, which a condition cannot test by itself", n.Text).
			Hintf("Write true or false. If you do mean this text, put it in quotes.").Replace(n.Pos, n.Text, []string{"false", "true"}[i]).Guess()
	}
}
