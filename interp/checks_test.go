package interp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/modfile"
	"github.com/modctl/modctl/internal/report"
	"github.com/modctl/modctl/interp"
)

// Each file in testdata/checks is named after a check, and holds manifests that
// fail it, each followed by what is printed. UPDATE=1 rewrites the latter.
func TestChecks(t *testing.T) {
	files, _ := filepath.Glob("testdata/checks/*.txtar")
	if len(files) == 0 {
		t.Fatal("found no cases")
	}
	for _, file := range files {
		check := strings.TrimSuffix(filepath.Base(file), ".txtar")
		t.Run(check, func(t *testing.T) {
			golden, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			got := &txtar.Archive{Comment: golden.Comment}
			for _, f := range golden.Files {
				if f.Name != "output" {
					got.Files = append(got.Files, f, txtar.File{Name: "output", Data: problemsOf(t, check, f)})
				}
			}
			if os.Getenv("UPDATE") != "" {
				if err := os.WriteFile(file, txtar.Format(got), 0o666); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(txtar.Format(golden)), string(txtar.Format(got))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func problemsOf(t *testing.T, check string, f txtar.File) []byte {
	t.Helper()
	mod := &modfile.Mod{Path: f.Name, Loaded: interp.Load(f.Data, "example", actions.All())}
	if len(mod.Problems) == 0 {
		t.Errorf("%s has no problems", f.Name)
	}
	for _, d := range mod.Problems {
		if d.Check != check {
			t.Errorf("%s:%d fails %s instead: %s", f.Name, d.Pos.Line, d.Check, d.Message)
		}
	}
	return []byte(strings.TrimSuffix(report.Problems(mod, false), "\n"))
}
