package interp

import "github.com/modctl/modctl/interp/lang"

// An Analysis is a loaded manifest, with what a tool needs to help write it.
type Analysis struct {
	Loaded
	// Hooks has those that could be read, whatever their mistakes, by their index under hooks.
	Hooks map[int]HookAnalysis
}

// A HookAnalysis says what can stand in a hook.
type HookAnalysis struct {
	// Tools are the names and globs that it is limited to, or nil.
	Tools     []string
	Do, After Place
}

// A Place is the start of a list of steps.
type Place struct {
	// Names are those that an expression can use, with their types.
	Names map[string]lang.Type
	// Actions are those that have an effect there.
	Actions []*lang.Action
}

// Analyze is Load for an editor.
func Analyze(data []byte, defaultName string, actions []*lang.Action) Analysis {
	loaded, result := load(data, defaultName, actions)
	analysis := Analysis{loaded, map[int]HookAnalysis{}}
	if result == nil {
		return analysis
	}
	for _, h := range result.Hooks {
		place := func(after bool) Place { return Place{h.NamesIn(after), result.ActionsIn(h, after)} }
		analysis.Hooks[h.Index] = HookAnalysis{h.Tools.Names, place(false), place(true)}
	}
	return analysis
}
