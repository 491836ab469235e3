package exprs

import (
	"maps"
	"slices"

	"github.com/modctl/modctl/interp/lang"
)

// A Scope is what an expression may name at one place in a manifest.
type Scope struct {
	Problems *lang.Diagnostics
	// Reads collects what the expressions read; see lang.Manifest.Reads.
	Reads map[string]bool
	// Explain may say why a name, or a field such as "e.command", is not
	// there although it exists elsewhere.
	Explain func(name string) string
	// HasLine means that the event may be a shell command.
	HasLine bool

	names map[string]lang.Type
}

// Nested returns a scope whose declarations do not reach this one.
func (s *Scope) Nested() *Scope {
	nested := *s
	nested.names = maps.Clone(s.names)
	return &nested
}

// Declare adds a name, or replaces it.
func (s *Scope) Declare(name string, t lang.Type) {
	if s.names == nil {
		s.names = map[string]lang.Type{}
	}
	s.names[name] = t
}

// DeclareHost adds the names whose fields are fetched from the host when used.
func (s *Scope) DeclareHost() {
	s.Declare("session", Session)
	s.Declare("env", lang.Type{Kind: lang.Object, Item: &lang.Type{Kind: lang.Text, Taint: lang.Private}})
}

// Lookup returns the type of a name.
func (s *Scope) Lookup(name string) (lang.Type, bool) {
	t, ok := s.names[name]
	return t, ok
}

func (s *Scope) sortedNames() []string { return slices.Sorted(maps.Keys(s.names)) }

func fetchedFromHost(name string) bool { return name == "session" || name == "env" }

// Session is the type of the name session.
var Session = lang.ObjectOf(
	lang.Text.Field("id", "Names the conversation; /clear changes it."),
	lang.Text.Field("cwd", "The working folder."),
	lang.Text.Field("root", "The project's folder: where Claude Code was started."),
	lang.Text.Field("configDir", "Claude Code's configuration folder."),
	lang.Text.Field("model", "The model of the main conversation."),
	lang.Switch.Field("interactive", "Whether a person is at the prompt."),
)
