package compile

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/lazy"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/source"
	"github.com/modctl/modctl/interp/lang"
)

// optionsOnly returns the scope of a key that is filled in once, when the mod starts.
func (c *compiler) optionsOnly(key string) *exprs.Scope {
	scope := c.scope.Nested()
	scope.Explain = func(name string) string {
		if strings.HasPrefix(name, "options.") {
			return declareOption
		}
		return key + " can be filled in only from options. Test anything else in when."
	}
	return scope
}

// filter compiles tool, runs or path, which are filled in once, when the mod
// starts. check gets each item that has nothing filled in.
func (c *compiler) filter(n *source.Node, key string, check func(item *source.Node)) Filter {
	if n == nil {
		return nil
	}
	scope := c.optionsOnly(key)
	scope.Reads = c.filterReads
	if n.Kind == source.List && len(n.Items) == 0 {
		c.problems.Errorf(n.Pos, "missing-value", "%s is empty, so this would never match", key)
	}
	var templates []exprs.Template
	for _, item := range n.Each() {
		switch {
		case !c.expect(item, source.Scalar, key):
		case strings.Trim(item.Text, " ,|") == "":
			c.problems.Errorf(item.Pos, "missing-value", "%s is empty, so this would never match", key)
		case c.scope.Checked || c.checkTypography(item):
			template := exprs.CompileTemplate(sourceOf(item), scope)
			if templates = append(templates, template); template.Constant() {
				check(item)
			}
		}
	}
	return func(vars exprs.Vars) (all []string, err error) {
		for _, template := range templates {
			texts, err := template.Expand(vars)
			if err != nil {
				return nil, err
			}
			all = append(all, texts...)
		}
		return all, nil
	}
}

var (
	commaList = lazy.Regexp(`^[^"'{]*?, `)
	// Word processors turn -- into a long dash, and a lone - into a shorter one.
	longDash     = lazy.Regexp(`(?:^|\s)([–—])(\w)([\w-]*)`)
	curlyQuote   = lazy.Regexp(`[“”]|\B[‘’]\b|\b’\B`)
	twoFilenames = lazy.Regexp(`^(\*?\.\w+ +)+\*?\.\w+$`)
)

func (c *compiler) checkRuns(n *source.Node) {
	if c.scope.Checked {
		return
	}
	if _, err := shell.Compile(n.Text); err != nil {
		c.problems.Errorf(n.Pos, "bad-pattern", "this is no command pattern: %s", err)
	} else if commaList().MatchString(n.Text) {
		c.needsList(n)
	}
}

func (c *compiler) checkPath(n *source.Node) {
	if c.scope.Checked {
		return
	}
	if _, err := paths.Compile(n.Text); err != nil {
		c.problems.Errorf(n.Pos, "bad-pattern", "this is no path: %s", err)
	} else if commaList().MatchString(n.Text) || twoFilenames().MatchString(n.Text) || strings.Contains(strings.TrimSpace(n.Text), "\n") {
		c.needsList(n)
	}
}

func (c *compiler) needsList(n *source.Node) {
	c.problems.Errorf(n.Pos, "bad-pattern", "this would be taken as a single one").
		Hintf("Put each on a line of its own, starting with a dash.")
}

// checkTypography reports what a word processor has done to a command or a path.
func (c *compiler) checkTypography(n *source.Node) (ok bool) {
	var edits []lang.Edit
	for _, at := range longDash().FindAllStringSubmatchIndex(n.Text, lang.MaxProblems) {
		dashes := "-"
		if isLong := at[7]-at[6] > 2; isLong {
			dashes = "--"
		}
		edits = append(edits, lang.Edit{Pos: n.Locate(at[2]), Old: n.Text[at[2]:at[3]], New: dashes})
	}
	certain := len(edits) == 0
	for _, at := range curlyQuote().FindAllStringIndex(n.Text, lang.MaxProblems) {
		old, straight := n.Text[at[0]:at[1]], `"`
		if old == "‘" || old == "’" {
			straight = "'"
		}
		edits = append(edits, lang.Edit{Pos: n.Locate(at[0]), Old: old, New: n.Spell(straight)})
	}
	if len(edits) > 0 {
		c.problems.Errorf(edits[0].Pos, "typography", "%s comes from a document, and is not the same as %s", edits[0].Old, edits[0].New).
			Hintf("Type the plain character in its place.").Fix = &lang.Fix{Edits: edits, Certain: certain}
	}
	return len(edits) == 0
}

// checkFilters reports keys that cannot mean anything on one of the hook's events.
func (c *compiler) checkFilters(h *Hook, n *source.Node, tools toolFilter) {
	reject := func(key, format string, unfit func(*lang.Event) bool) {
		if i := slices.IndexFunc(h.Events, unfit); i >= 0 && n.Get(key) != nil {
			c.problems.Errorf(keyPos(n, key), "misplaced-key", format, h.Events[i].Title()).
				Hintf("Remove %s, or give that event a hook of its own.", key)
		}
	}
	notTool := func(ev *lang.Event) bool { return !ev.Is(lang.AboutTool) }
	reject("tool", "%s is not about a tool, so this would never match", notTool)
	reject("runs", "%s is not about a shell command, so this would never match", notTool)
	reject("path", "%s is not about a file, so this would never match", func(ev *lang.Event) bool { return notTool(ev) && ev.Name != "prompt.mention" })
	if h.Agent == SubAgent {
		reject("agent", "%s does not happen inside a subagent, so this would never match", func(ev *lang.Event) bool { return ev.AgentField() == "" })
	}
	if h.onError == denyOnError {
		reject("on_error", "%s cannot be refused, even after a fault", func(ev *lang.Event) bool { return !ev.Is(lang.Refusable) })
	}
	if n.Get("after") != nil && slices.Equal(h.Events, []*lang.Event{lang.Timer}) {
		c.problems.Errorf(keyPos(n, "after"), "misplaced-key", "on a timer, nothing happens between do and after").Hintf("Put the steps under do.")
	}
	if n.Get("runs") != nil && !tools.mayBeIn(lang.AnyShell) {
		c.problems.Errorf(keyPos(n, "runs"), "misplaced-key", "none of this hook's tools runs shell commands, so this would never match").Hintf("Remove tool.")
	}
	if n.Get("path") != nil && !tools.open && !tools.mayBeIn(lang.AnyShell, lang.AnyEdit, lang.AnyRead) {
		c.problems.Errorf(keyPos(n, "path"), "misplaced-key", "none of this hook's tools works on files, so this would never match")
	}
}
