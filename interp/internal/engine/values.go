package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// values are a mod's state. No value in it is ever changed, only replaced, so steps can share them.
type values struct {
	state map[string]any
	// sizes are those of the names that have been assigned to.
	sizes map[string]int
	// assigning is set while a task changes state or saved.
	assigning bool
}

func (m *mod) stateKey(name string) string { return m.key() + "/state/" + name }

// restoreState takes over what an earlier engine left, except where the author has since changed the first value.
func (m *mod) restoreState(kept map[string]string) {
	m.state, m.sizes = maps.Clone(m.State), map[string]int{}
	for name, first := range m.State {
		value, _ := decode(kept[m.stateKey(name)]) // It is nil when nothing was kept.
		if pair, ok := value.([]any); ok && len(pair) == 2 && encode(pair[0]) == encode(first) {
			m.state[name], m.sizes[name] = pair[1], len(encode(pair[1]))
		}
	}
}

// prepareState checks new values against the limit, and returns a function that puts them in place.
func (m *mod) prepareState(changed map[string]any) (commit func(), err error) {
	encoded, sizes, total := map[string]string{}, maps.Clone(m.sizes), 0
	for name, value := range changed {
		if text := encode(value); text != encode(m.state[name]) {
			encoded[name], sizes[name] = text, len(text)
		}
	}
	for _, size := range sizes {
		total += size
	}
	if total > limits.MaxKeptBytes {
		return nil, errors.New(messages.StateTooLarge)
	}
	return func() {
		m.sizes = sizes
		// In order, so that the same messages always give the same.
		for _, name := range slices.Sorted(maps.Keys(encoded)) {
			m.state[name], _ = decode(encoded[name]) // It then reads the same before and after a reload.
			m.engine.send(protocol.Output{Keep: &protocol.Keep{Key: m.stateKey(name), Value: "[" + encode(m.State[name]) + "," + encoded[name] + "]"}})
			m.noteChange("state", name)
		}
	}, nil
}

func (m *mod) savedKey() string { return m.key() + "/saved" }

// loadSaved returns all that is stored, names that the mod no longer has included.
func (m *mod) loadSaved(t lang.Task) (stored map[string]any, version int64, err error) {
	var entry protocol.Stored
	if err := t.Call(protocol.Load{Key: m.savedKey()}, &entry); err != nil {
		return nil, 0, fmt.Errorf(messages.LoadFailed, err)
	}
	if entry.Value == "" {
		return map[string]any{}, entry.Version, nil
	}
	value, _ := decode(entry.Value) // It is nil when it is damaged.
	envelope, _ := value.(map[string]any)
	stored, ok := envelope["values"].(map[string]any)
	if !ok || envelope["format"] != limits.SavedFormat {
		return nil, 0, errors.New(messages.SavedDamaged)
	}
	return stored, entry.Version, nil
}

// storeSaved reports false when another session has written since version.
func (m *mod) storeSaved(t lang.Task, stored map[string]any, version int64) (written bool, err error) {
	text := encode(map[string]any{"format": limits.SavedFormat, "values": stored})
	if len(text) > limits.MaxKeptBytes {
		return false, errors.New(messages.SavedTooLarge)
	}
	if err := t.Call(protocol.Save{Key: m.savedKey(), Stored: protocol.Stored{Value: text, Version: version}}, &written); err != nil {
		return false, fmt.Errorf(messages.SaveFailed, err)
	}
	return written, nil
}

// Saved implements eval.Host.
func (f *frame) Saved() (map[string]any, error) {
	if f.draft != nil {
		return f.draft, nil
	}
	saved, err := f.fact("saved", func() (any, error) {
		stored, _, err := f.hook.mod.loadSaved(f.task)
		return merged(f.hook.mod.Saved, stored), err
	})
	return saved.(map[string]any), err
}
