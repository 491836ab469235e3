package interp_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
)

// Each file in testdata/checks is named after a check, and holds manifests that
// fail it, each followed by what is printed. UPDATE=1 rewrites the latter.
// In a .repeat file, the second line starts with how often it stands.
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
	text := string(f.Data)
	name, repeats := strings.CutSuffix(f.Name, ".repeat")
	if repeats {
		first, second, _ := strings.Cut(text, "\n")
		count, line, _ := strings.Cut(second, " ")
		n, _ := strconv.Atoi(count)
		text = first + "\n" + strings.Repeat(line, n)
	}
	mod := &modfile.Mod{Path: name, Loaded: load(text)}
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

var checkName = regexp.MustCompile(`(?:rrorf|Warnf|mendAll|report|add)\(.*?, "([a-z]+(?:-[a-z]+)*)", "[^"]*[ %]`)

func TestEveryCheckHasACase(t *testing.T) {
	// TestLimits has this one, which comes only on top of others.
	found := map[string]bool{"too-many-problems": true}
	for _, dir := range []string{".", "../actions"} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			code, err := os.ReadFile(path)
			for _, match := range checkName.FindAllSubmatch(code, -1) {
				if _, err := os.Stat("testdata/checks/" + string(match[1]) + ".txtar"); err != nil && !found[string(match[1])] {
					t.Errorf("%s has the check %s, which has no case", path, match[1])
				}
				found[string(match[1])] = true
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if cases, _ := filepath.Glob("testdata/checks/*.txtar"); len(found) != len(cases)+1 {
		t.Errorf("found %d checks for %d cases: %v", len(found)-1, len(cases), found)
	}
}
