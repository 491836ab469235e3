package engine

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/prose"
	"github.com/modctl/modctl/interp/internal/compile"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
)

// A hook is a compiled hook with what its mod's options decide.
type hook struct {
	*compile.Hook
	mod   *mod
	index int

	toolNames []string
	tools     *regexp.Regexp
	runs      []*shell.Pattern
	paths     paths.Globs

	every, cooldown time.Duration
	pace
	// withdrawn is set for a command or tool whose when has failed.
	withdrawn bool
	isView    bool
}

// fillOptions fills them into the keys that are worked out once.
func (h *hook) fillOptions() (err error) {
	if h.every, err = h.mod.period(h.Every); err != nil {
		return err
	}
	if h.cooldown, err = h.mod.period(h.Cooldown); err != nil {
		return err
	}
	vars := h.mod.optionVars()
	fill := func(filter compile.Filter) (texts []string) {
		if filter != nil && err == nil {
			texts, err = filter(vars)
		}
		return texts
	}
	h.toolNames = fill(h.Tools)
	runs, globs := fill(h.Runs), fill(h.Paths)
	if err != nil {
		return err
	}
	if h.Tools != nil {
		h.tools = compile.ToolMatcher(compile.InFull(&h.mod.Manifest, h.mod.engine.plugin, h.toolNames))
	}
	for _, text := range globs {
		glob, err := paths.Compile(text)
		if err != nil {
			return fmt.Errorf("%q is no path: %w", text, err)
		}
		h.paths = append(h.paths, glob)
	}
	h.runs, err = h.mod.patterns.Patterns(runs)
	return err
}

// concerns applies the filters that need no expression.
func (h *hook) concerns(r *run) (bool, error) {
	if h.Offer != nil {
		return h.isCalled(r), nil
	}
	if !h.matchesAgent(r) || !h.matchesTool(r) {
		return false, nil
	}
	if !h.matchesLine(r) {
		return false, r.Line().Unread
	}
	return h.matchesFile(r)
}

func (h *hook) matchesAgent(r *run) bool {
	wanted := h.Agent
	if wanted == "" && r.event.Is(lang.MainOnly) {
		wanted = compile.MainAgent
	}
	if wanted != compile.MainAgent && wanted != compile.SubAgent {
		return true
	}
	actual := compile.MainAgent
	if id, _ := r.fields[r.event.AgentField()].(string); id != "" {
		actual = compile.SubAgent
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

func (h *hook) matchesLine(r *run) bool {
	if h.Runs == nil {
		return true
	}
	command, pattern := r.Line().Find(h.runs)
	if r.explains() && command != nil {
		r.because("runs: %q matches %s", pattern.Text, prose.Clip(command.String(), 200))
	} else if r.explains() {
		var texts []string
		for _, p := range h.runs {
			texts = append(texts, fmt.Sprintf("%q", p.Text))
		}
		r.because("runs: it wants %s, and %s", orNothing(texts), exprs.DescribeLine(r.Line()))
	}
	return command != nil
}

func (h *hook) matchesFile(r *run) (bool, error) {
	if h.Paths == nil {
		return true, nil
	}
	files := r.Line().Files
	if path, _ := r.fields["path"].(string); path != "" {
		files = append(slices.Clip(files), path)
	}
	if len(files) == 0 {
		r.because("path: no file is touched")
		return false, r.Line().Unread
	}
	folders, err := r.folders(r.task)
	if err != nil {
		return false, err
	}
	var misses []string
	for _, file := range files {
		file = folders.Abs(file)
		matched, by := h.paths.Match(file, folders)
		switch {
		case matched:
			r.because("path: %s is among %s", file, cmp.Or(by, "those not excluded"))
			return true, nil
		case by != "":
			misses = append(misses, fmt.Sprintf("%s is left out by %s", file, by))
		case r.explains():
			misses = append(misses, file+" matches none of its globs")
		}
	}
	r.because("path: %s", strings.Join(misses, "; "))
	return false, r.Line().Unread
}

func orNothing(choices []string) string { return cmp.Or(prose.Or(choices), "nothing") }
