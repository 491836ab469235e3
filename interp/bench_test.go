package interp_test

import (
	"os"
	"testing"

	"github.com/modctl/modctl/internal/enginetest"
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
