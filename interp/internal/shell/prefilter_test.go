package shell_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
)

func TestPrefilters(t *testing.T) {
	prefilter := shell.PrefilterOf(compile(t, "touch marker1", "npm install"))
	for line, isRuledOut := range map[string]bool{
		"touch marker2": true, "git status && ls": true, "touch 'marker'1": false, "NPM i": false,
		"for n in 1 2; do touch marker$n; done": false, "echo 1 | xargs -I% touch marker%": false,
	} {
		if prefilter.RulesOut(lang.SearchLine(line)) != isRuledOut {
			t.Errorf("for %s, being ruled out is not %t", line, isRuledOut)
		}
	}
}

func TestWhatMatchesIsNeverRuledOut(t *testing.T) {
	all, matches := examples(t), 0
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			e := rapid.SampledFrom(all).Draw(t, "example")
			patterns, line := compile(t, e.Pattern), enginetest.Disguise(t, e.Command+" ")
			if shell.Parse(line).FindAll(patterns) == nil {
				continue
			}
			if matches++; shell.PrefilterOf(patterns).RulesOut(lang.SearchLine(line)) {
				t.Fatalf("%q matches %q, and is ruled out", e.Pattern, line)
			}
		}
	})
	if matches == 0 {
		t.Error("no line has matched")
	}
}
