package receipt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Enforcement says how much of a mod holds.
type Enforcement struct {
	// Mode and Without are as they were given to install.
	Mode    protocol.Mode `json:"mode,omitempty"`
	Without []string      `json:"without,omitempty"`
	// WarnOnly is as in protocol.Overrides.
	WarnOnly []string `json:"warnOnly,omitempty"`
	// Rules counts the hooks that may stop or change something, and Warning those of them that only warn.
	Rules   int `json:"rules,omitempty"`
	Warning int `json:"warning,omitempty"`
	// Enforced has the ids of those that do more than warn, and Warned those of the others.
	Enforced []string `json:"enforced,omitempty"`
	Warned   []string `json:"warned,omitempty"`
	// AtCompany says what does not work at a company.
	AtCompany string `json:"atCompany,omitempty"`
	// NotesSessions means that it keeps the notes of package runlog.
	NotesSessions bool `json:"notesSessions,omitempty"`
	// ModeOption and WithoutOption name the plugin's options for the same.
	ModeOption    string `json:"modeOption,omitempty"`
	WithoutOption string `json:"withoutOption,omitempty"`
}

// EnforcementOf gives that of a valid mod.
func EnforcementOf(mod *modfile.Mod) Enforcement {
	e := Enforcement{Mode: mod.Overrides.Mode, Without: mod.Overrides.Without, WarnOnly: mod.Overrides.WarnOnly, AtCompany: company.Gaps(mod.Members()), NotesSessions: mod.IsGuard()}
	e.ModeOption, e.WithoutOption = mod.Switches()
	for _, member := range mod.Members() {
		for _, h := range member.Manifest.Hooks {
			if !h.Intervenes {
				continue
			}
			ids := &e.Enforced
			if e.Rules++; h.Warns {
				e.Warning, ids = e.Warning+1, &e.Warned
			}
			if h.ID != "" {
				*ids = append(*ids, member.HookID(h))
			}
		}
	}
	return e
}

// Overrides are those that the mod was installed with.
func (e Enforcement) Overrides() protocol.Overrides {
	return protocol.Overrides{Mode: e.Mode, Without: e.Without, WarnOnly: e.WarnOnly}
}

// UsedMods names those whose rules run as part of the mod.
func (e Enforcement) UsedMods() (names []string) {
	for _, id := range slices.Concat(e.Enforced, e.Warned) {
		if name, _, isUsed := strings.Cut(id, "/"); isUsed && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Caveats says what does not hold, when the plugin's options are set like this.
func (e Enforcement) Caveats(options map[string]any) (caveats []string) {
	switch mode := lang.Format(options[e.ModeOption]); {
	case e.Rules == 0 || mode == string(protocol.Enforce):
	case mode == string(protocol.Warn):
		caveats = append(caveats, "it only warns, as its option "+e.ModeOption+" says under /plugin")
	case e.Warning == e.Rules:
		caveats = append(caveats, "it only warns")
	case e.WarnOnly != nil:
		caveats = append(caveats, "it only warns in the rules of "+prose.And(e.WarnOnly))
	case e.Warning > 0:
		caveats = append(caveats, fmt.Sprintf("it only warns in %d of its %d rules", e.Warning, e.Rules))
	}
	if e.Mode == protocol.Enforce {
		caveats = append(caveats, "it is installed with --mode enforce, which overrules any mode: warn in it")
	}
	if without := append(slices.Clip(e.Without), modfile.Listed(options[e.WithoutOption])...); len(without) > 0 {
		caveats = append(caveats, "it runs without "+prose.And(without))
	}
	return caveats
}

// Lost names the rules that held before, and are now gone or only warn.
func (e Enforcement) Lost(before Enforcement) []string {
	lost := slices.DeleteFunc(slices.Clone(before.Enforced), func(id string) bool {
		// A rule may have moved into a mod that this one uses, or out of one.
		return slices.ContainsFunc(e.Enforced, func(now string) bool {
			return now == id || path.Base(now) == path.Base(id) && !slices.Contains(before.Enforced, now) && (now == path.Base(now) || id == path.Base(id))
		})
	})
	// A rule that has been given an id is not lost.
	if others := before.Rules - before.Warning - len(lost) - (e.Rules - e.Warning); others > 0 {
		lost = append(lost, prose.Count(others, "rule")+" without an id")
	}
	return lost
}

// Tightened says which rules hold that did not before, as a sentence. It is empty when there are none.
func (e Enforcement) Tightened(before Enforcement) string {
	rules := before.Lost(e)
	if len(rules) == 0 {
		return ""
	}
	isNew := func(rule string) bool {
		return slices.Contains(e.Enforced, rule) && before.Warned != nil && !slices.Contains(before.Warned, rule)
	}
	if before.Warning-e.Warning >= len(rules) && !slices.ContainsFunc(rules, isNew) {
		return "It now enforces " + prose.And(rules) + ", which only warned before."
	}
	return "It now enforces " + prose.And(rules) + "."
}
