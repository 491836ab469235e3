package lang

import "time"

// An Arg is a key with its value filled in.
type Arg struct {
	Name  string
	Value any
}

// Args are a step's keys in the order written. Each getter suits one Form, and
// returns the zero value or its fallback for a key that is not given.
type Args []Arg

// Steps runs nested steps with the names that their key binds. Their faults
// are reported where they happen; the only error is ErrCancelled.
type Steps func(t Task, names map[string]any) error

func argOr[T any](args Args, name string, fallback T) T {
	for _, arg := range args {
		if value, ok := arg.Value.(T); ok && arg.Name == name {
			return value
		}
	}
	return fallback
}

// Text returns a key of TextForm, ScriptForm or AddressForm.
func (a Args) Text(name string) string { return argOr(a, name, "") }

// Value returns a key of ValueForm.
func (a Args) Value(name string) any { return argOr[any](a, name, nil) }

// Command returns a key of CommandForm.
func (a Args) Command(name string) []string { return argOr[[]string](a, name, nil) }

// Variables returns a key of VariablesForm or HeadersForm.
func (a Args) Variables(name string) map[string]string { return argOr[map[string]string](a, name, nil) }

// Duration returns a key of DurationForm.
func (a Args) Duration(name string, fallback time.Duration) time.Duration {
	return argOr(a, name, fallback)
}

// Int returns a key of SizeForm or CountForm.
func (a Args) Int(name string, fallback int) int { return argOr(a, name, fallback) }

// Switch returns a key of SwitchForm.
func (a Args) Switch(name string) bool { return argOr(a, name, false) }

// Steps returns a key of StepsForm.
func (a Args) Steps(name string) Steps { return argOr[Steps](a, name, nil) }

// Late works out a key that is declared Late.
func (a Args) Late(name string) (any, error) {
	return argOr(a, name, func() (any, error) { return nil, nil })()
}

// Place returns a key of CounterForm or CollectionForm.
func (a Args) Place(name string) Place { return argOr(a, name, Place{}) }

// Assignments returns a key of AssignmentsForm or PlacesForm.
func (a Args) Assignments(name string) []Assignment { return argOr[[]Assignment](a, name, nil) }

// A Place is where a value is kept.
type Place struct {
	// Text is the place as it is written.
	Text string
	// Root is "state", "saved", or empty for a name of the hook's own.
	Root, Name string
	// Keys gives the way from the name to a part of its value.
	Keys func() ([]any, error)
}

// An Assignment changes the value in a place.
type Assignment struct {
	Place
	// Value may be called again when another session got there first. Without
	// it, the place gets its first value back.
	Value func(old any) (any, error)
}
