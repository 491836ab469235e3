package engine

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A hook is one of the plan's, with what its mod's options decide.
type hook struct {
	*plan.Hook
	mod   *mod
	index int

	toolNames []string
	tools     *regexp.Regexp
	filter.Matchers
	// input is the schema of a tool of the mod's own.
	input *jsonschema.Resolved

	every, cooldown time.Duration
	pace
	// withdrawn is set for a command or tool whose when has failed.
	withdrawn bool
	isView    bool
	// calling has the tools that its steps are calling just now.
	calling []string
}

// fillOptions fills them into the keys that are worked out once.
func (h *hook) fillOptions() (err error) {
	if h.every, err = h.mod.period(h.Every); err != nil {
		return err
	}
	if h.cooldown, err = h.mod.period(h.Cooldown); err != nil {
		return err
	}
	for _, f := range h.Filters {
		if err := h.addFilter(f); err != nil {
			return err
		}
	}
	if h.Offer != nil && h.Offer.Input != nil {
		h.input, err = eval.Schema(h.Offer.Input)
	}
	return err
}

func (h *hook) addFilter(f plan.Filter) error {
	var texts []string
	for _, item := range f.Items {
		more, err := eval.Expand(item, h.mod.optionVars())
		if err != nil {
			return err
		}
		texts = append(texts, more...)
	}
	if f.Key == "tool" {
		h.toolNames, h.tools = texts, filter.ToolMatcher(filter.InFull(&h.mod.Manifest, h.mod.engine.plugin, texts))
		return nil
	}
	for _, text := range texts {
		if what, err := h.Add(f.Key, text); err != nil {
			return fmt.Errorf("%q is no %s: %w", text, what, err)
		}
	}
	return nil
}

// A match is what the filters have found so far, of which branch judges the last.
type match struct {
	commands []*shell.Command
	files    []workspace.File
	// lacksText is set when contains has failed, for which no line is read.
	lacksText bool
}

// concerns applies the filters, which need no expression.
func (h *hook) concerns(r *run) (bool, error) {
	if r.match = (match{}); h.Offer != nil {
		return h.isCalled(r), nil
	}
	if !r.explains() && h.Prefilter != nil && h.Prefilter.RulesOut(r.searchedLine()) {
		if r.task.engine.checksPrefilters && r.Line().FindAll(h.Runs) != nil {
			return false, errors.New("the prefilter has ruled out a line that matches")
		}
		return false, nil
	}
	if !h.matchesAgent(r) || !h.matchesTool(r) || h.isOwnCall(r) {
		return false, nil
	}
	var m match
	for _, test := range []func(*hook, *run, *match) (bool, error){
		(*hook).matchesLine, (*hook).matchesDomain, (*hook).matchesFiles, (*hook).matchesText, (*hook).matchesBranch,
	} {
		if holds, err := test(h, r, &m); !holds || err != nil {
			if err == nil && !m.lacksText {
				// Not to find something in a line that was not read to its end means nothing.
				err = r.Line().Unread
			}
			return false, err
		}
	}
	r.match = m
	return true, nil
}

// isOwnCall keeps a hook that calls a tool from running for that call, and so from calling it without end.
func (h *hook) isOwnCall(r *run) bool {
	return slices.Contains(h.calling, r.tool()) && strings.HasPrefix(lang.Format(r.fields["tool_use_id"]), protocol.OwnCallPrefix)
}

func (h *hook) overlook(tool string) (stop func()) {
	h.calling = append(h.calling, tool)
	return func() {
		i := slices.Index(h.calling, tool)
		h.calling = slices.Delete(h.calling, i, i+1)
	}
}

func (h *hook) matchesAgent(r *run) bool {
	wanted := h.Agent
	if wanted == "" && r.event.Is(lang.MainOnly) {
		wanted = plan.MainAgent
	}
	if wanted != plan.MainAgent && wanted != plan.SubAgent {
		return true
	}
	actual := plan.MainAgent
	if id, _ := r.fields[r.event.AgentField()].(string); id != "" {
		actual = plan.SubAgent
	}
	if r.explains() && actual != wanted {
		r.because("agent: it wants %s, and this is %s", wanted, actual)
	}
	return actual == wanted
}

func (h *hook) matchesTool(r *run) bool {
	if h.tools == nil {
		return true
	}
	matches := h.tools.MatchString(r.tool())
	if r.explains() && matches {
		r.because("tool: it is %s", r.tool())
	} else if r.explains() {
		r.because("tool: it wants %s, and this is %s", orNothing(h.toolNames), r.tool())
	}
	return matches
}

func (h *hook) matchesLine(r *run, m *match) (bool, error) {
	if !h.Has("runs") {
		return true, nil
	}
	found := r.Line().FindAll(h.Runs)
	if found == nil && r.explains() {
		var texts []string
		for _, p := range h.Runs {
			texts = append(texts, p.Text)
		}
		r.because("runs: it wants %s, and %s", quoted(texts), eval.DescribeLine(r.Line()))
	}
	var excepted map[*shell.Command]*shell.Pattern
	if found != nil && h.Except != nil {
		excepted = r.Line().Excepted(h.Except)
	}
	for _, f := range found {
		by := excepted[f.Command]
		if by == nil {
			m.commands = append(m.commands, f.Command)
		}
		switch {
		case !r.explains():
		case by != nil:
			r.because("except: %q takes out %s", by.Text, prose.Clip(f.Command.String(), 200))
		case len(m.commands) == 1:
			r.because("runs: %q matches %s", f.Pattern.Text, prose.Clip(f.Command.String(), 200))
		}
	}
	return m.commands != nil, nil
}

func (h *hook) matchesDomain(r *run, _ *match) (bool, error) {
	if !h.Has("domain") {
		return true, nil
	}
	var misses []string
	for _, host := range r.hosts() {
		matched, by := h.Domains.Match(host)
		if matched {
			r.because("domain: %s is among %s", host, cmp.Or(by, "those not excluded"))
			return true, nil
		}
		misses = append(misses, miss(host, by, "is none of its sites"))
	}
	r.because("domain: %s", summary(misses, "no site is reached"))
	return false, nil
}

// approvesAll reports whether the filters hold for all that a call reaches, and not only for a part, as an allow needs.
func (h *hook) approvesAll(r *run) bool {
	if h.Has("domain") && slices.ContainsFunc(r.hosts(), func(host string) bool { matched, _ := h.Domains.Match(host); return !matched }) {
		return false
	}
	for key, globs := range h.Globs {
		files, err := r.files()
		if err != nil || slices.ContainsFunc(files, func(file workspace.File) bool {
			return file.Access&filter.Files[key] != 0 && !file.IsEmptied && !r.disk.Covers(globs, file)
		}) {
			return false
		}
	}
	return true
}

func miss(name, excludedBy, otherwise string) string {
	if excludedBy != "" {
		return name + " is left out by " + excludedBy
	}
	return name + " " + otherwise
}

// summary joins the first few reasons.
func summary(reasons []string, none string) string {
	const most = 5
	if reasons = slices.Compact(reasons); len(reasons) > most {
		reasons = append(reasons[:most:most], "…")
	}
	return cmp.Or(strings.Join(reasons, "; "), none)
}

func quoted(texts []string) string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = fmt.Sprintf("%q", text)
	}
	return orNothing(all)
}

func orNothing(choices []string) string { return cmp.Or(prose.Or(choices), "nothing") }
