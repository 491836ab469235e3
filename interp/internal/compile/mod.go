package compile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/source"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

const (
	// languageFormat is the newest version of the language that this engine knows.
	languageFormat = 1
	maxHooks       = 5000
)

type compiler struct {
	actions  []*lang.Action
	problems *lang.Diagnostics
	// scope holds the names that every expression in the mod can use.
	scope *exprs.Scope
	ops   map[string]bool
	mod   Mod
}

// Compile loads a manifest. defaultName applies when it gives no name. The mod
// is nil when any of the problems, which come in file order, is an error.
func Compile(text, defaultName string, actions []*lang.Action) (*Mod, lang.Diagnostics) {
	var problems lang.Diagnostics
	c := &compiler{
		actions:  actions,
		problems: &problems,
		scope:    &exprs.Scope{Problems: &problems, Reads: map[string]bool{}},
		ops:      map[string]bool{},
	}
	if root := source.Parse(text, &problems); root != nil && c.knownFormat(root) {
		c.compileMod(root, defaultName)
	}
	if problems = tidy(problems); problems.FirstError() != nil {
		return nil, problems
	}
	return &c.mod, problems
}

// tidy sorts problems, and drops the repeats that aliases cause.
func tidy(problems lang.Diagnostics) lang.Diagnostics {
	slices.SortStableFunc(problems, func(a, b *lang.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Col, b.Pos.Col), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(problems, func(a, b *lang.Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
}

// knownFormat is checked first, since a newer mod's keys would all look like mistakes.
func (c *compiler) knownFormat(root *source.Node) bool {
	n := root.Get("format")
	if n == nil || !c.expect(n, source.Scalar, "format") {
		return true
	}
	switch format, err := strconv.Atoi(n.Text); {
	case err != nil || format < 1:
		c.problems.Errorf(n.Pos, "wrong-value", "format must be a whole number, such as %d", languageFormat)
	case format > languageFormat:
		c.problems.Errorf(n.Pos, "newer-format", "this mod is written in format %d, and this modctl knows only format %d", format, languageFormat).
			Hintf("Upgrade modctl.")
		return false
	}
	return true
}

func (c *compiler) compileMod(root *source.Node, defaultName string) {
	if root.Kind == source.List {
		c.problems.Errorf(root.Pos, "wrong-type", "a mod cannot start with a list").
			Hintf("Put the line \"hooks:\" above it.")
		return
	}
	ok := c.group(root, modSection, func(key string) string {
		if hookSection.has(key) || c.action(key) != nil {
			return "It belongs in a hook: an item, starting with a dash, under \"hooks:\"."
		}
		return ""
	})
	if !ok {
		return
	}
	c.describe(root, defaultName)
	c.scope.Declare("options", c.options(root.Get("options")))
	c.scope.Declare("mod", lang.ObjectOf(
		lang.Text.Field("name", "The mod's name."),
		lang.Text.Field("version", "Its version."),
		lang.Text.Field("dir", "The folder with the files that it ships."),
	))
	c.hooks(root, choice(c, root, "on_error", denyOnError, skipOnError))

	// Any mod may fault, which is shown and recorded.
	c.needs(protocol.Toast{}, protocol.Record{}, protocol.Session{})
	c.mod.Ops = slices.Sorted(maps.Keys(c.ops))
	c.mod.Reads = slices.Sorted(maps.Keys(c.scope.Reads))
}

func (c *compiler) needs(ops ...protocol.Op) {
	for _, op := range ops {
		c.ops[op.Op()] = true
	}
}

func (c *compiler) reads(names ...string) {
	for _, name := range names {
		c.scope.Reads[name] = true
	}
}

var (
	validName    = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	reservedName = regexp.MustCompile(`^(claude|anthropics?)(-|$)|^cc-plugin-|official-(claude|anthropic)|(claude|anthropic)-official`)
	validVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$`)
	accents      = regexp.MustCompile(`\pM`)
	notInName    = regexp.MustCompile(`[^a-z0-9]+`)
)

func (c *compiler) describe(root *source.Node, defaultName string) {
	m := &c.mod
	m.Description = strings.TrimSpace(c.text(root, "description"))
	m.Author, m.License = c.text(root, "author"), c.text(root, "license")
	m.Homepage, m.Icon = c.text(root, "homepage"), c.text(root, "icon")
	if keywords := root.Get("keywords"); keywords != nil {
		m.Keywords = c.texts(keywords, "a keyword")
	}
	if m.Version = cmp.Or(c.text(root, "version"), "0.1.0"); !validVersion.MatchString(m.Version) {
		c.problems.Errorf(root.Get("version").Pos, "wrong-value", "a version is three numbers, such as 1.10.0, and %q is not", m.Version)
	}

	m.Name = cmp.Or(c.text(root, "name"), slug(defaultName))
	pos := root.Pos
	if n := root.Get("name"); n != nil {
		pos = n.Pos
	}
	switch {
	case slug(m.Name) == "":
		c.problems.Errorf(pos, "bad-name", "this mod needs a name in the letters a to z").Hintf("Write a line such as \"name: my-mod\".")
	case !validName.MatchString(m.Name):
		c.problems.Errorf(pos, "bad-name", "a mod's name may have only small letters, digits and hyphens").Hintf("Write %s.", slug(m.Name))
	case reservedName.MatchString(m.Name):
		c.problems.Errorf(pos, "bad-name", "Claude Code keeps names like %q for its own plugins", m.Name).
			Hintf("Give the mod a name without claude or anthropic in it, as in \"name: my-mod\".")
	}
}

// slug turns a name such as "Café Rules" into "cafe-rules".
func slug(name string) string {
	name = accents.ReplaceAllString(norm.NFD.String(strings.ToLower(name)), "")
	return strings.Trim(notInName.ReplaceAllString(name, "-"), "-")
}

func (c *compiler) action(name string) *lang.Action {
	if i := slices.IndexFunc(c.actions, func(a *lang.Action) bool { return a.Name == name }); i >= 0 {
		return c.actions[i]
	}
	return nil
}
