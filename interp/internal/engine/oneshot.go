package engine

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
)

// A tally is what a mod counts for itself. Only an engine that ends with its event has it kept.
type tally struct {
	// Calls counts events since the last turn row.
	Calls     map[string]int `json:"calls,omitempty"`
	SendBacks map[string]int `json:"sendBacks,omitempty"`
	// Shown has the places whose troubles the person has seen.
	Shown        map[string]bool `json:"shown,omitempty"`
	RecordFailed bool            `json:"recordFailed,omitempty"`
}

func placeKey(pos lang.Pos) string { return strconv.Itoa(pos.Line) }

// isFirstTrouble reports whether a place's trouble is shown for the first time.
func (t *tally) isFirstTrouble(pos lang.Pos) bool {
	seen := t.Shown[placeKey(pos)]
	t.Shown[placeKey(pos)] = true
	return !seen
}

func (m *mod) tallyKey() string { return m.key() + "/tally" }

func (m *mod) restoreTally(kept map[string]string) {
	m.tally = tally{Calls: map[string]int{}, SendBacks: map[string]int{}, Shown: map[string]bool{}}
	if m.keptTally = kept[m.tallyKey()]; m.keptTally != "" {
		_ = json.Unmarshal([]byte(m.keptTally), &m.tally) // A damaged one starts afresh.
	}
}

func (m *mod) keepTally() {
	value := ""
	if t := m.tally; len(t.Calls)+len(t.SendBacks)+len(t.Shown) > 0 || t.RecordFailed {
		value = plainjson.Compact(t)
	}
	m.engine.keep(m.tallyKey(), value, &m.keptTally)
}

// omits reports whether the host has no means for a step.
func (e *Engine) omits(s *plan.Step) bool {
	return s.Action != "" && (e.oneShot && s.Lasting || slices.Contains(e.omitted, s.Action))
}

// A suspension is a hook whose after steps wait for the result.
type suspension struct {
	Mod string
	// Line and Col find the hook, as each engine may skip others.
	Line, Col int
	// Event and Names are encoded: what the hook got, and what its do has named.
	Event, Names string
	Watch        string `json:",omitempty"`
}

func (r *run) suspend() string {
	if !r.task.engine.oneShot {
		return ""
	}
	var all []suspension
	for _, f := range r.waiting {
		names := maps.Clone(f.vars)
		maps.DeleteFunc(names, func(name string, _ any) bool {
			return strings.HasPrefix(name, "<") || slices.Contains([]string{"e", "state", "options", "mod"}, name)
		})
		all = append(all, suspension{f.hook.mod.key(), f.hook.Pos.Line, f.hook.Pos.Col, encode(f.raw()), encode(map[string]any(names)), f.watch.id})
	}
	return plainjson.Compact(all)
}

// unsuspend returns the chain of the after steps that waited, without those of a mod that has changed since.
func (e *Engine) unsuspend(suspended string) (handler, error) {
	var all []suspension
	err := json.Unmarshal([]byte(suspended), &all)
	chain := askHost
	for _, s := range slices.Backward(all) {
		i := slices.IndexFunc(e.mods, func(m *mod) bool { return m.key() == s.Mod })
		if i < 0 {
			continue
		}
		hooks := e.mods[i].hooks
		at := slices.IndexFunc(hooks, func(h *hook) bool { return h.Pos.Line == s.Line && h.Pos.Col == s.Col })
		if at < 0 {
			continue
		}
		next := chain
		chain = func(r *run) outcome {
			r.take(decodeGroup(s.Event))
			f := newFrame(hooks[at], r)
			f.watch.id = s.Watch
			maps.Copy(f.vars, decodeGroup(s.Names))
			return f.around(next)
		}
	}
	return chain, err
}

func decodeGroup(text string) map[string]any {
	value, _ := decode(text) // It is nil when it is damaged.
	group, _ := value.(map[string]any)
	return group
}
