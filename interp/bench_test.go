package interp_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/protocol"
)

func BenchmarkStart(b *testing.B) {
	for _, name := range []string{"safe-git", "supervised", "context-meter"} {
		manifest, err := os.ReadFile("../manifests/" + name + "/mod.yaml")
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name+"/validate", func(b *testing.B) {
			for b.Loop() {
				load(string(manifest))
			}
		})
		b.Run(name+"/engine", func(b *testing.B) {
			h := enginetest.New(b, string(manifest), nil)
			h.Learnt = load(string(manifest)).Manifest.Learnt
			for b.Loop() {
				h.Load(string(manifest), nil)
			}
		})
	}
}

func BenchmarkEvent(b *testing.B) {
	for _, rules := range []int{20, 1000} {
		b.Run(fmt.Sprint(rules, " rules"), func(b *testing.B) {
			manifest := "hooks:\n  - {runs: git push --force, do: {deny: No.}}\n"
			for i := 1; i < rules; i++ {
				manifest += fmt.Sprintf("  - {runs: git alias%d --force, do: {deny: No.}}\n", i)
			}
			engine := interp.NewEngine(actions.All())
			engine.Receive(protocol.Input{Hello: &protocol.Hello{Mods: []protocol.Mod{{Name: "test", Source: manifest}}}})
			fields := []byte(`{"tool":"Bash","command":"cd web && git push --force-with-lease origin main"}`)
			in := protocol.Input{Now: 1, Event: &protocol.Event{ID: 1, Name: "tool.call", Fields: fields}}
			b.ReportAllocs()
			for b.Loop() {
				engine.Receive(in)
			}
		})
	}
}
