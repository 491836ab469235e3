package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/internal/compile"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// toastLength is as much of a toast as Claude Code draws.
const toastLength = 2000

// A mod is a loaded manifest. It implements lang.Mod.
type mod struct {
	name, version, file string
	options, about      map[string]any
	secrets             *strings.Replacer
	memory              map[any]any
	sendBacks           map[sender]int
	patterns            exprs.PatternCache
	// shown has the places whose faults the person has seen.
	shown        map[lang.Pos]bool
	recordFailed bool
}

func loadMod(given protocol.Mod, actions []*lang.Action) ([]*hook, error) {
	plan, problems := compile.Compile(given.Source, given.Name, actions)
	if d := problems.FirstError(); d != nil {
		return nil, fmt.Errorf("%s:%d:%d: %s", given.File, d.Pos.Line, d.Pos.Col, d.Message)
	}
	m := &mod{
		name: plan.Name, version: plan.Version, file: given.File,
		about:  map[string]any{"name": plan.Name, "version": plan.Version, "dir": given.Dir},
		memory: map[any]any{}, shown: map[lang.Pos]bool{}, sendBacks: map[sender]int{}, patterns: exprs.PatternCache{},
	}
	if err := m.setOptions(plan.Options, given.Options); err != nil {
		return nil, err
	}
	hooks := make([]*hook, len(plan.Chain))
	for i, h := range plan.Chain {
		hooks[i] = &hook{Hook: h, mod: m, index: i}
		if err := hooks[i].setFilters(); err != nil {
			return nil, fmt.Errorf("%s:%d: an option is set wrongly: %s", m.file, h.Pos.Line, m.Mask(err.Error()))
		}
	}
	return hooks, nil
}

// noHost serves the expressions that run while the mod loads.
type noHost struct{ exprs.PatternCache }

func (noHost) Call(protocol.Op, any) error { return errors.New("only options can be read here") }
func (noHost) Now() time.Time              { return time.Time{} }
func (noHost) Line() *shell.Line           { return new(shell.Line) }

func (m *mod) setOptions(options []lang.Option, settings map[string]any) error {
	m.options = map[string]any{}
	var secrets []string
	for _, option := range options {
		value, err := compile.OptionValue(option, settings[option.Name])
		if err != nil {
			return fmt.Errorf("the option %s is set wrongly: %w", option.Name, err)
		}
		m.options[option.Name] = value
		if text := lang.Format(value); option.Secret && text != "" {
			secrets = append(secrets, text, strings.Trim(lang.JSON(text), `"`))
		}
	}
	// Longest first, so that a secret which starts with another is hidden whole.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, secret := range secrets {
		pairs = append(pairs, secret, "***")
	}
	m.secrets = strings.NewReplacer(pairs...)
	return nil
}

func (m *mod) Memory() map[any]any { return m.memory }

func (m *mod) HideSecrets(text string) string { return m.secrets.Replace(text) }

func (m *mod) Mask(text string) string { return m.HideSecrets(prose.Plain(m.HideSecrets(text))) }

type sender struct {
	step  lang.Pos
	agent string
}

func (m *mod) MaySendBack(t lang.Task, pos lang.Pos, stop map[string]any, limit int) bool {
	key := sender{pos, lang.Format(stop["agent_id"])}
	if stop["stop_hook_active"] != true {
		delete(m.sendBacks, key)
	}
	m.sendBacks[key]++
	if limit != lang.Unlimited && m.sendBacks[key] == limit+1 {
		m.Toast(t, fmt.Sprintf("Claude may stop: it has been sent back %s in a row.", prose.Count(limit, "time")), 0)
	}
	return limit == lang.Unlimited || m.sendBacks[key] <= limit
}

func (m *mod) Toast(t lang.Task, text string, d time.Duration) {
	if text = strings.TrimSpace(m.Mask(text)); text != "" {
		t.Notify(protocol.Toast{Text: prose.Clip(text, toastLength), Millis: min(d, lang.LongestToast).Milliseconds()})
	}
}

func (m *mod) showTrouble(t lang.Task, text string) {
	t.Notify(protocol.Toast{Text: prose.Clip(m.Mask(text), toastLength), Trouble: true})
}
