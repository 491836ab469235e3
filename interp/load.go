package interp

import (
	"cmp"
	"errors"
	"slices"

	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/internal/check"
	"github.com/modctl/modctl/interp/internal/lint"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

func load(data []byte, defaultName string, actions []*lang.Action) (loaded Loaded, result *check.Result) {
	text, err := textfile.Decode(data)
	loaded.Text = text
	if at, ok := errors.AsType[*textfile.EncodingError](err); ok {
		d := loaded.Problems.Errorf(lang.Pos{Line: at.Line, Col: at.Col}, checks.Encoding, "this character is saved in an old Windows or Mac encoding").
			Hintf("Save the file again, choosing UTF-8 as its encoding.")
		if at.IsBinary {
			d.Message = "this file is not plain text, or is saved as UTF-16 without a byte order mark"
		}
		return loaded, nil
	}
	result, loaded.Problems = compile(protocol.Mod{Name: defaultName, Source: loaded.Text}, actions)
	if loaded.Problems.FirstError() == nil {
		loaded.Manifest = &result.Plan.Manifest
	}
	return loaded, result
}

// compile parses, checks and lints a manifest. The result is nil when it does not parse.
// One that comes with what was learnt of it has been linted before.
func compile(mod protocol.Mod, actions []*lang.Action) (result *check.Result, problems lang.Diagnostics) {
	yamltree.Repair(mod.Source, spec.Holds(actions), &problems, func(root *yamltree.Node) {
		result = check.Check(root, mod, actions, &problems)
		if mod.Learnt == "" {
			lint.Lint(result)
		}
	})
	return result, tidy(problems, mod.Source)
}

// tidy sorts problems, and drops the repeats that aliases cause and the fixes that do not fit the text.
func tidy(problems lang.Diagnostics, text string) lang.Diagnostics {
	if len(problems) >= lang.MaxProblems {
		problems = problems[:lang.MaxProblems]
		problems.Errorf(problems[lang.MaxProblems-1].Pos, checks.TooManyProblems, "checking stopped at the limit of %d problems", lang.MaxProblems)
	}
	for _, d := range problems {
		if d.Fix != nil {
			if fixed, ok := lang.Apply(text, d.Fix.Edits); !ok || fixed == text {
				d.Fix = nil
			}
		}
	}
	slices.SortStableFunc(problems, func(a, b *lang.Diagnostic) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(problems, func(a, b *lang.Diagnostic) bool { return a.Pos == b.Pos && a.Message == b.Message })
}
