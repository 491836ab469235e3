package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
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

// filters compiles all but tool, and returns the items that are written out.
func (c *compiler) filters(h *Hook, n *yamltree.Node) outline {
	written := outline{texts: map[string][]string{}}
	h.filters = map[string]Filter{}
	for _, filter := range spec.Filters {
		if key := filter.Name; key != "tool" && n.Get(key) != nil {
			h.filterKeys = append(h.filterKeys, key)
			h.filters[key] = c.filter(n.Get(key), key, func(item *yamltree.Node) { c.checkItem(key, item, &written) })
		}
	}
	return written
}

// needsForFilters notes what the host must be able to tell of a call.
func (c *compiler) needsForFilters(h *Hook) {
	readsFiles := onTools(h.Events) && slices.ContainsFunc(lang.WorkedOutFields(), func(name string) bool { return h.Reads["e."+name] })
	looksAtFiles := readsFiles || slices.ContainsFunc(h.filterKeys, func(key string) bool { return FileFilters[key] != 0 || key == "branch" })
	if looksAtFiles {
		c.needs(protocol.Stat{}, protocol.List{})
	}
	if h.Has("branch") {
		c.needs(workspace.BranchOps...)
	}
	if h.Has("contains") && onTools(h.Events) {
		c.needs(protocol.ReadFile{})
	}
	if looksAtFiles || onTools(h.Events) && (h.Reads["e.path"] || h.Has("contains")) {
		c.reads("session.cwd", "session.root", "session.repo")
	}
}

// filter compiles a key that is filled in once, when the mod
// starts. check gets each item that has nothing filled in.
func (c *compiler) filter(n *yamltree.Node, key string, check func(item *yamltree.Node)) Filter {
	if n == nil {
		return nil
	}
	scope := c.optionsOnly(key)
	scope.Reads = c.filterReads
	if n.Kind == yamltree.List && len(n.Items) == 0 {
		c.problems.Errorf(n.Pos, "missing-value", "%s is empty, so this would never match", key)
	}
	var templates []exprs.Template
	for _, item := range n.Each() {
		switch {
		case !c.expect(item, yamltree.Scalar, key):
		case item.Text == "" || strings.Trim(item.Text, " ,|") == "" && key != "contains":
			c.problems.Errorf(item.Pos, "missing-value", "%s is empty, so this would never match", key)
		case c.scope.Checked || key == "contains" || c.checkTypography(item):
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
	regexInText  = lazy.Regexp(`\w\|\w|\w\\\.\w|\\[sdw][+*]|\\b\w+\\b|\w\.\*(?:\w|$)|^\*.*\w\*$`)
	wordList     = lazy.Regexp(`^[\w.]+(, [\w.]+)+$`)
	sqlStart     = lazy.Regexp(`(?i)^(drop|truncate|alter|create) (table|database|schema)\b|^(delete from|insert into)\b`)
	capitals     = lazy.Regexp(`^[A-Z]{3,}$`)
	fileName     = lazy.Regexp(`^\.\w+$|^\*\.(env|pem|key|json|ya?ml|md|ts|txt)$`)
	twoFilenames = lazy.Regexp(`^(\*?\.\w+ +)+\*?\.\w+$`)
)

func (c *compiler) checkItem(key string, n *yamltree.Node, written *outline) {
	if c.scope.Checked {
		return
	}
	what, err := written.add(key, n.Text)
	written.texts[key] = append(written.texts[key], n.Text)
	isSeveralFiles := twoFilenames().MatchString(n.Text) || strings.Contains(strings.TrimSpace(n.Text), "\n")
	switch {
	case err != nil:
		c.problems.Errorf(n.Pos, "bad-pattern", "this is no %s: %s", what, err)
	case key == "contains":
		c.checkPlainText(n)
	case commaList().MatchString(n.Text) || FileFilters[key] != 0 && isSeveralFiles:
		c.needsList(n)
	case key == "runs":
		c.checkProgram(n, written.Runs[len(written.Runs)-1])
	}
}

func (c *compiler) checkPlainText(n *yamltree.Node) {
	switch {
	case regexInText().MatchString(n.Text):
		c.problems.Warnf(n.Pos, "bad-pattern", "contains looks for this very text, and takes no wildcard or regular expression").
			Hintf("Put each text on a line of its own, starting with a dash. For a regular expression, use matches in when.")
	case n.Style == yamltree.Plain && wordList().MatchString(n.Text):
		c.problems.Warnf(n.Pos, "bad-pattern", "this would be taken as a single text, with its commas").
			Hintf("Put each on a line of its own, starting with a dash. If you do mean this text, put it in quotes.")
	}
}

// checkProgram warns of a pattern that starts with something which no computer has as a program.
func (c *compiler) checkProgram(n *yamltree.Node, p *shell.Pattern) {
	hint := ""
	switch program, isKnown := p.Program(); {
	case sqlStart().MatchString(n.Text) || !isKnown && capitals().MatchString(program):
		hint = fmt.Sprintf(`For text that is given to a program, write "contains: %s", and name the program under runs, as in "runs: psql".`, n.Text)
	case strings.Contains(program, "://"):
		hint = "For a site, use the hook's domain key."
	case !isKnown && fileName().MatchString(program):
		hint = "For a file, use the hook's path key."
	default:
		return
	}
	c.problems.Warnf(n.Pos, "bad-pattern", "a pattern starts with a program, and %s is none", strings.Fields(n.Text)[0]).Hint = hint
}

func (c *compiler) needsList(n *yamltree.Node) {
	c.problems.Errorf(n.Pos, "bad-pattern", "this would be taken as a single one").
		Hintf("Put each on a line of its own, starting with a dash.")
}

// checkTypography reports what a word processor has done to a command or a path.
func (c *compiler) checkTypography(n *yamltree.Node) (ok bool) {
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
func (c *compiler) checkFilters(h *Hook, n *yamltree.Node, tools toolFilter) {
	reject := func(key, format string, unfit func(*lang.Event) bool) {
		if i := slices.IndexFunc(h.Events, unfit); i >= 0 && n.Get(key) != nil {
			c.problems.Errorf(keyPos(n, key), "misplaced-key", format, h.Events[i].Title()).
				Hintf("Remove %s, or give that event a hook of its own.", key)
		}
	}
	for _, filter := range spec.Filters {
		reject(filter.Name, "%s is not about "+filter.About+", so this would never match", func(ev *lang.Event) bool { return !filter.Fits(ev) })
	}
	if h.Agent == SubAgent {
		reject("agent", "%s does not happen inside a subagent, so this would never match", func(ev *lang.Event) bool { return ev.AgentField() == "" })
	}
	if h.onError == denyOnError {
		reject("on_error", "%s cannot be refused, even after a fault", func(ev *lang.Event) bool { return !ev.Is(lang.Refusable) })
	}
	if n.Get("after") != nil && slices.Equal(h.Events, []*lang.Event{lang.Timer}) {
		c.problems.Errorf(keyPos(n, "after"), "misplaced-key", "on a timer, nothing happens between do and after").Hintf("Put the steps under do.")
	}
	if h.Has("except") && !h.Has("runs") {
		c.problems.Errorf(keyPos(n, "except"), "misplaced-key", "except takes commands out of runs, and this hook has no runs").
			Hintf("To leave out a file, site or branch, put ! before it in its list. For anything else, use unless.")
	}
	c.checkToolsFit(h, n, tools)
}

// checkToolsFit reports a filter that holds for none of the hook's tools.
func (c *compiler) checkToolsFit(h *Hook, n *yamltree.Node, tools toolFilter) {
	if h.Has("runs") && !tools.mayBeIn(lang.AnyShell) {
		c.problems.Errorf(keyPos(n, "runs"), "misplaced-key", "none of this hook's tools runs shell commands, so this would never match").Hintf("Remove tool.")
	}
	if tools.open || tools.matcher == nil || tools.mayBeIn(lang.AnyShell) {
		return
	}
	for _, need := range []struct {
		key, what string
		isMet     bool
	}{
		{"path", "works on files", tools.mayBeIn(lang.AnyEdit, lang.AnyRead)},
		{"reads", "reads files", tools.mayBeIn(lang.AnyRead)},
		{"writes", "writes files", tools.mayBeIn(lang.AnyEdit)},
		{"domain", "is given an address", tools.matcher.MatchString("WebFetch")},
	} {
		if h.Has(need.key) && !need.isMet {
			c.problems.Errorf(keyPos(n, need.key), "misplaced-key", "none of this hook's tools %s, so this would never match", need.what)
		}
	}
}
