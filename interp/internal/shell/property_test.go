package shell

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/interp/lang"
)

// commandFrom draws a command from the table, with its own subcommands and flags among words of all kinds.
func commandFrom(t *rapid.T) string {
	words := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"A=1", "B_2=x*", "C="}), 0, 2, rapid.ID).Draw(t, "variables")
	names := append(slices.Sorted(maps.Keys(table().subcommands)), "git", "git", "docker", "kubectl", "mytool", "./bin/tool", "mk*")
	// These are the shell's own syntax, or make what follows them a script.
	names = slices.DeleteFunc(names, func(name string) bool {
		return slices.Contains([]string{"[", "time", "export", "declare", "local", "readonly", "typeset"}, name)
	})
	name := rapid.SampledFrom(names).Draw(t, "program")
	_, p := lookUp(name)
	words = append(words, name)
	others := []string{"a", "./a/", "~/b", "$HOME", "*", "a*", "*.go", "x=y", "--", "-", "-z", "-zq", "-z*", "--odd", "--odd=1", "--odd*", "--odd=*", "-5", "+x", "'a b'", "../c", "a:b"}
	for range rapid.IntRange(0, 5).Draw(t, "length") {
		word := rapid.SampledFrom(slices.Concat(others, slices.Sorted(maps.Keys(p.subcommands)), slices.Sorted(maps.Keys(p.flags)))).Draw(t, "word")
		if sub := p.subcommands[word].read(); sub != nil {
			p = sub
		} else if p.flags[word] != nil {
			word += rapid.SampledFrom([]string{"", "", "*", "=v", "=v*", "v*"}).Draw(t, "ending")
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestEveryPatternMatchesItsOwnText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			text := strings.Join(rapid.SliceOfN(rapid.Custom(commandFrom), 1, 2).Draw(t, "stages"), " | ")
			p, err := Compile(text)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			if Parse(text).FindAll([]*Pattern{p}) == nil || PrefilterOf([]*Pattern{p}).RulesOut(lang.SearchLine(text)) {
				t.Fatalf("%s does not match itself", text)
			}
		}
	})
}
