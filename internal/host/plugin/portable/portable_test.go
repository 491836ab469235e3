//go:build !release

package portable

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestADamagedCacheIsNotUsed(t *testing.T) {
	cache, module := t.TempDir(), []byte("a module")
	path := filepath.Join(cache, "engine-"+Hash()+"-"+runtime.Version()+"-"+ending(module))
	// With no modules to be had, compiling fails at once.
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOPROXY", "off")
	for _, content := range []string{"a module", "a mod"} {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		announced := false
		got, err := Engine(t.Context(), cache, func() { announced = true })
		if content == string(module) && (string(got) != content || announced) {
			t.Errorf("a whole one gives %q, %v", got, err)
		} else if content != string(module) && (!announced || err == nil || !strings.Contains(err.Error(), "Go may need the network")) {
			t.Errorf("a damaged one gives %.20q, %v", got, err)
		}
	}
}
