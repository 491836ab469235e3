package interp

import (
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/lang"
)

// An Analysis is a loaded manifest, with what a tool needs to help write it, whatever its mistakes.
type Analysis struct {
	Loaded
	result *check.Result
}

// A Place is the inside of a hook, command, tool, view, step or part.
type Place struct {
	// Names are those that an expression can use, with their types.
	Names map[string]lang.Type
	// Tools are the names and globs that the hook is limited to, or nil.
	Tools []string
}

// Analyze is Load for an editor.
func Analyze(data []byte, defaultName string, actions []*lang.Action) Analysis {
	loaded, result := load(data, defaultName, actions)
	return Analysis{loaded, result}
}

// PlaceAt describes what starts at a position. It is empty for what could not be read.
func (a Analysis) PlaceAt(pos lang.Pos) (p Place) {
	if a.result != nil {
		p.Names, p.Tools = a.result.NamesAt(check.Spot{Pos: pos})
	}
	return p
}

// ActionsAt lists the actions that have an effect in the do, or the after, of what starts at a position.
func (a Analysis) ActionsAt(pos lang.Pos, isAfter bool) []*lang.Action {
	if a.result == nil {
		return nil
	}
	return a.result.ActionsAt(check.Spot{Pos: pos, IsAfter: isAfter})
}
