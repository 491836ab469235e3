package lint

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func init() { registerFinal(overruled) }

// overruled warns of an allow that a deny or an ask always beats.
func overruled(p pass) {
	if !p.Plan.Advises {
		return
	}
	hooks := make([]outline, len(p.Hooks))
	for i, h := range p.Hooks {
		hooks[i] = outlineOf(h)
	}
	for _, h := range hooks {
		for _, step := range h.Do {
			if step.Decides == protocol.Allow {
				p.overruledAllow(step, h, hooks)
			}
		}
	}
}

func (p pass) overruledAllow(allow *plan.Step, h outline, hooks []outline) {
	lines := pinnedLines(slices.Concat(h.When, allow.When))
	for _, other := range hooks {
		isUnconditional := other.IsEmpty() && other.Once == "" && other.Cooldown == nil && other.Agent == ""
		if other.refusal == nil || other.Hook != h.Hook && !isUnconditional {
			continue
		}
		if what := other.covers(h, lines); what != "" {
			p.Warnf(allow.Pos, checks.Overruled, "this does nothing for %s: the %s on line %d beats an allow, wherever it stands", what, other.refusal.Action, other.refusal.Pos.Line).
				Hintf("Take it out of the %s instead: with except beside runs, with ! before a path, or with unless.", other.refusal.Action)
			return
		}
	}
}

// An outline is what is known of a hook without the values of the options.
type outline struct {
	*check.Hook
	// texts has the items of its filters that are written out.
	texts map[*filter.Kind][]string
	// refusal is its first step that always denies or asks, or nil.
	refusal *plan.Step
}

func outlineOf(h *check.Hook) outline {
	o := outline{Hook: h, texts: map[*filter.Kind][]string{}}
	for _, item := range h.Items {
		if item.IsConstant {
			o.texts[item.Filter] = append(o.texts[item.Filter], item.Text)
		}
	}
	for _, s := range slices.Backward(h.Do) {
		if (s.Decides == protocol.Deny || s.Decides == protocol.Ask) && s.Loop == nil && s.IsEmpty() {
			o.refusal = s
		}
	}
	return o
}

// covers describes a call that both o and the allowing hook match. It is empty when it finds none.
func (o outline) covers(allowing outline, lines []string) string {
	hasTools := !o.Has(filter.Tool) || o.Tools.Matcher != nil && allowing.Tools.Names != nil &&
		!slices.ContainsFunc(allowing.Tools.Known(), func(t lang.Tool) bool { return !o.Tools.Matcher.MatchString(t.Name) }) && !allowing.Tools.Open
	// The mod has no error, so all items compile.
	switch own, others := o.OtherFilters(), allowing.OtherFilters(); {
	case o.Hook == allowing.Hook:
		return "any call"
	case !o.IsOnTool() || !hasTools:
	case own == nil:
		return "any call"
	case own[0] == filter.Runs && (len(own) == 1 || len(own) == 2 && o.texts[filter.Except] != nil):
		runs, _ := filter.CompileItems(o.texts[filter.Runs], "", shell.Compile)
		except, _ := filter.CompileItems(o.texts[filter.Except], "", shell.CompileException)
		for _, text := range lines {
			if line := shell.Parse(text); line.FindAll(runs) != nil && line.FindAll(slices.Concat(except...)) == nil {
				return prose.Clip(text, 60)
			}
		}
	case len(own) == 1 && len(others) == 1 && own[0].Files != 0 && others[0].Files != 0:
		globs, _ := filter.CompileItems(o.texts[own[0]], "", paths.Compile)
		in := paths.Folders{Cwd: "/project", Root: "/project", Home: "/home"}
		applies := own[0] == filter.Path || own[0] == others[0] || own[0] == filter.Writes && !allowing.Tools.MayBeIn(lang.AnyRead)
		for _, text := range allowing.texts[others[0]] {
			if matched, _ := paths.Globs(globs).Match(paths.Target{Path: in.Abs(text)}, in); matched && applies && !strings.HasPrefix(text, "!") {
				return prose.Clip(text, 60)
			}
		}
	}
	return ""
}

// pinnedLines lists the shell lines that conditions name in onlyRuns, or compare e.command with.
func pinnedLines(conditions []*plan.Expr) (lines []string) {
	for _, e := range conditions {
		ast.Find(e.Syntax, func(node ast.Node) bool {
			var texts []*ast.StringNode
			switch n := node.(type) {
			case *ast.CallNode:
				if n.Callee.String() == "onlyRuns" && len(n.Arguments) == 1 {
					texts = plan.LiteralTexts(n.Arguments[0])
				}
			case *ast.BinaryNode:
				if (n.Operator == "==" || n.Operator == "in") && n.Left.String() == "e.command" {
					texts = plan.LiteralTexts(n.Right)
				}
			}
			for _, text := range texts {
				lines = append(lines, text.Value)
			}
			return false
		})
	}
	return lines
}
