// Package portable provides the engine as WebAssembly.
//
// A release of modctl carries it. Any other modctl carries its source, and
// compiles that once with the Go that installed it.
package portable

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/modctl/modctl"
)

// ErrNoGo means that the engine is not in the cache and cannot be compiled.
var ErrNoGo = errors.New("the portable engine has to be compiled once, and Go is not installed any more; " +
	"install it from https://go.dev/dl, or use a release of modctl, which has the engine inside")

// source leaves out the tests, a change to which is none to the engine.
var source = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	_ = fs.WalkDir(modctl.EngineSource, ".", func(path string, entry fs.DirEntry, _ error) error { // It is embedded.
		if !entry.IsDir() && !strings.HasSuffix(path, "_test.go") && !strings.Contains(path, "/testdata/") {
			files[path], _ = modctl.EngineSource.ReadFile(path)
		}
		return nil
	})
	return files
})

// Hash tells one engine from another.
var Hash = sync.OnceValue(func() string {
	sum := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(source())) {
		fmt.Fprintf(sum, "%s %x\n", path, sha256.Sum256(source()[path]))
	}
	return fmt.Sprintf("%.5x", sum.Sum(nil))
})

// Engine returns the module. If it has to compile it, it calls announce first, and keeps the result in cacheDir.
func Engine(ctx context.Context, cacheDir string, announce func()) ([]byte, error) {
	if released != nil {
		return released, nil
	}
	// The name has the content's sum, by which to know a damaged file.
	prefix := filepath.Join(cacheDir, "engine-"+Hash()+"-"+runtime.Version()+"-")
	entries, _ := os.ReadDir(cacheDir) // There may be no cache yet.
	for _, entry := range entries {
		if path := filepath.Join(cacheDir, entry.Name()); strings.HasPrefix(path, prefix) {
			if module, err := os.ReadFile(path); err == nil && path == prefix+ending(module) {
				return module, nil
			}
		}
	}
	goCommand, err := findGo()
	if err != nil {
		return nil, err
	}
	announce()
	module, err := Compile(ctx, goCommand)
	if err == nil && os.MkdirAll(cacheDir, 0o777) == nil {
		_ = os.WriteFile(prefix+ending(module), module, 0o666) // Without a cache it is only slower.
	}
	return module, err
}

func ending(module []byte) string {
	sum := sha256.Sum256(module)
	return fmt.Sprintf("%x.wasm", sum[:6])
}

func findGo() (string, error) {
	if root := runtime.GOROOT(); root != "" { //nolint:staticcheck // The Go that built this program gives the same bytes as a release.
		if path, err := exec.LookPath(filepath.Join(root, "bin", "go")); err == nil {
			return path, nil
		}
	}
	if path, err := exec.LookPath("go"); err == nil {
		return path, nil
	}
	return "", ErrNoGo
}

// Compile builds the module in a scratch folder. The same Go always gives the same bytes.
func Compile(ctx context.Context, goCommand string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "modctl-engine-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, data := range source() {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666)); err != nil {
			return nil, err
		}
	}
	cmd := exec.CommandContext(ctx, goCommand, "build", "-mod=readonly", "-buildmode=c-shared", "-trimpath", "-buildvcs=false",
		"-ldflags=-s -w -buildid=", "-o", "engine.wasm", "./internal/host/plugin/portable/reactor")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-tags=", "GOWASM=")
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("the portable engine could not be compiled (%w); the first time, Go may need the network. It said:\n%s", err, bytes.TrimSpace(output))
	}
	return os.ReadFile(filepath.Join(dir, "engine.wasm"))
}
