package exprs

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/spec/slash"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang"
)

var (
	alternatives = lazy.Regexp(`^\w+(?:\|\w+)+$`)
	siteName     = lazy.Regexp(`^(?:https?://)?((?:[\w-]+\.)+(?:com|org|net|io|dev|ai|app|gov|edu|co|cloud|internal|example|uk|de|fr))$`)
	shortHour    = lazy.Regexp(`^\d:\d\d$`)
	regexOnly    = lazy.Regexp(`\\[dsw][+*{]|\\b\w.*\\b|\.[*+]|\[[^\]]+-[^\]]+\][+*{]`)
	foreignDate  = lazy.Regexp(`(?i)yyyy|\bdd\b|hh:mm|%[ymdh]`)
)

// mistaken warns of a test that can be made, but hardly ever comes out as its author thinks.
// Each side is as it was written.
func (w *walker) mistaken(operator string, left, right ast.Node) {
	warn := func(format string, args ...any) *lang.Diagnostic {
		return w.scope.Problems.Warnf(w.pos(right), "foregone", format, args...)
	}
	if n := numberOf(right); n != nil && *n > 0 && *n < 1000 && calleeOf(left) == "since" {
		warn("a plain number counts milliseconds here").Hintf("For minutes, write minutes(%v).", *n)
	}
	text, isText := right.(*ast.StringNode)
	if !isText || text.Value == "" || w.scope.Checked {
		return
	}
	subject, value := left.String(), text.Value
	isEquality, looksInside := operator == "==" || operator == "!=", opposites[operator] == ""
	switch {
	case subject == "e.path" && strings.Contains(value, "*"):
		warn("* is only a star here").Hintf("To match files by a pattern, use the hook's path key, or glob(e.path, %s).", literal(value))
	case subject == "e.path" && (isEquality || operator == "startsWith") && !paths.IsAbs(value) && !strings.HasSuffix(value, ":"):
		warn("e.path is a full path, so it never starts like this").Hintf("Use the hook's path key, or test relative(e.path).")
	case subject == "e.command" && w.isSlashCommand():
		w.slashCommand(text, isEquality)
	case subject == "e.url" && looksInside && siteName().MatchString(value):
		site := siteName().FindStringSubmatch(value)[1]
		w.scope.Problems.Warnf(w.pos(right), "loophole", "other sites can have this text in their address too, such as %s.example.org", site).
			Hintf(`Use the hook's domain key, as in "domain: %s", or for all other sites "domain: '!%[1]s'".`, site)
	case looksInside && subject != "e.command" && alternatives().MatchString(value):
		warn("%s looks for this very text, with its |", operator).Hintf("For either of several, write matches.")
	case isEquality && strings.HasSuffix(subject, ".stdout") && subject != "result.stdout" && !strings.HasSuffix(value, "\n"):
		warn("what a program prints mostly ends in a line break, and is then not equal to this").Hintf("Test trim(%s).", subject)
	case calleeOf(left) == "clock" && shortHour().MatchString(value):
		old, at := w.written(text)
		w.source.replace(warn("the clock has two digits for the hour, and is compared as text"), at, old, literal("0"+value))
	}
}

// isSlashCommand reports whether e.command is the name of one.
func (w *walker) isSlashCommand() bool {
	e, _ := w.scope.Lookup("e")
	_, hasArgs := e.Lookup("args")
	_, hasTool := e.Lookup("tool")
	return hasArgs && !hasTool
}

// slashCommand warns of a name that no command has.
func (w *walker) slashCommand(text *ast.StringNode, isWhole bool) {
	name, known := text.Value, slices.Concat(slash.BuiltIn(), w.scope.Commands)
	old, at := w.written(text)
	warn := func(format string, args ...any) *lang.Diagnostic {
		return w.scope.Problems.Warnf(w.pos(text), "foregone", format, args...)
	}
	switch {
	case strings.HasPrefix(name, "/"):
		w.source.replace(warn("e.command is the name without its slash, so it never has this"), at, old, literal(name[1:]))
	case !isWhole:
	case slash.MainName(name) != name:
		w.source.replace(warn("/%s comes under its main name, %s", name, slash.MainName(name)), at, old, literal(slash.MainName(name)))
	case !slices.Contains(known, name) && !strings.Contains(name, ":"):
		d := warn("neither Claude Code nor this mod has a command /%s, and a hook does not add one", name).
			Hintf(`To add it, declare it under "commands:". If a skill or another mod brings it, write e.raw.command.`)
		if nearest, ok := prose.Nearest(name, known); ok {
			w.source.replace(d, at, old, literal(nearest))
			d.Guess()
		}
	}
}

func calleeOf(node ast.Node) string {
	if call, ok := node.(*ast.CallNode); ok {
		return call.Callee.String()
	}
	return ""
}

// plainArgument warns of a regular expression that is given to a function which takes text as it is.
func (w *walker) plainArgument(n *ast.BuiltinNode) {
	if n.Name != "replace" || len(n.Arguments) < 2 {
		return
	}
	if text, ok := n.Arguments[1].(*ast.StringNode); ok && regexOnly().MatchString(text.Value) {
		w.scope.Problems.Warnf(w.pos(text), "bad-pattern", "replace looks for this very text, and takes no regular expression").
			Hintf("Write replacePattern.")
	}
}

// dateLayout reports the letters with which other languages write a date's layout.
func (w *walker) dateLayout(args []ast.Node) {
	for _, arg := range args {
		if text, ok := arg.(*ast.StringNode); ok && foreignDate().MatchString(text.Value) {
			w.errorf(text, "wrong-value", "these letters would be shown as they are").
				Hintf(`Write today() or clock(now()). Any other layout is written as this very moment would look: "Mon 2006-01-02 15:04:05".`)
		}
	}
}
