package interp_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

func FuzzLoad(f *testing.F) {
	shipped, _ := filepath.Glob("../manifests/*/mod.yaml")
	for _, file := range shipped {
		data, _ := os.ReadFile(file)
		f.Add(data)
	}
	cases, _ := filepath.Glob("testdata/checks/*.txtar")
	for _, file := range cases {
		data, _ := os.ReadFile(file)
		f.Add(txtar.Parse(data).Files[0].Data)
	}
	for line := range strings.SplitSeq(strings.NewReplacer("‸", "", "⏎", "\n    ").Replace(hookTraps+stepTraps), "\n") {
		typed, _, _ := strings.Cut(line, " => ")
		f.Add([]byte("hooks:\n  - tool: Bash\n    do:\n      " + typed + "\n"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		mod := &modfile.Mod{Path: "mod.yaml", Loaded: interp.Load(data, "example", actions.All())}
		if (mod.Manifest == nil) != (mod.Problems.FirstError() != nil) {
			t.Fatal("a mod loads exactly when it has no error")
		}
		for _, d := range mod.Problems {
			if d.Pos.Line < 1 || d.Pos.Col < 1 || d.Pos.Line > strings.Count(mod.Text, "\n")+2 {
				t.Fatalf("%q is placed at %v", d.Message, d.Pos)
			}
		}
		if strings.Contains(report.Problems(mod, false), "\x1b") {
			t.Fatal("an escape reaches the terminal")
		}
		mod.Repair()
	})
}

func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{
		"plain", "${{ e.command }} and ${{ len(e.command) / 3 }}", `${{ {a: "}}"}.a }}`, "${{ e.raw.list[1:][0] ?? 1 }}", "${{", "${{ 'a }}",
		"${{ map(e.raw.list, # * 2) | join() }}", "${{ runs('ls', e.command) ? now().Hour() : e.timeout % 2 }}", "${{ let a = 1; not a == 2 AND b }}",
		"${{ pad(truncate(e.command, 3), -9) + bar(e.timeout, 4) + sparkline(cells([1, 2], 3, 9)) + elapsed(since(0)) }}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, template string) {
		manifest := "hooks:\n- on: tool.call\n  do:\n    toast: " + lang.JSON(template)
		if load(manifest).Manifest == nil {
			return
		}
		h := enginetest.New(t, manifest, nil)
		h.Raise("tool.call", fields{"tool": "Bash", "command": "ls é", "timeout": 5, "list": []any{1, 2.5, "x"}})
		for _, toast := range h.Toasts {
			if strings.Contains(toast, "modctl has a bug") && !strings.Contains(template, "bug") {
				t.Fatal(toast)
			}
		}
	})
}
