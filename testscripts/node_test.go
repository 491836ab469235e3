//go:build unix

package testscripts

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"
	"golang.org/x/mod/semver"

	clients "github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/disk"
)

// nodeFrom returns a Node.js of at least a version: the computer's own, or else conda-forge's.
func nodeFrom(t *testing.T, oldest string) string {
	t.Helper()
	own, err := exec.LookPath("node")
	if err != nil {
		t.Fatal(err)
	}
	has, _ := exec.CommandContext(t.Context(), own, "-p", "process.versions.node").Output() // One that fails is too old.
	if oldest == "" || semver.Compare("v"+strings.TrimSpace(string(has)), "v"+oldest) >= 0 {
		return own
	}

	cache, err := clients.CacheDir(os.Getenv("MODCTL_CACHE_DIR"))
	dir := filepath.Join(cache, "node-"+oldest)
	lock := flock.New(dir + ".lock")
	if err := errors.Join(err, lock.Lock()); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = lock.Unlock() }()
	node := filepath.Join(dir, "bin", "node")
	if disk.Exists(node) {
		return node
	}
	out, err := exec.CommandContext(t.Context(), "micromamba", "create", "-qyp", dir, "--override-channels", "-c", "conda-forge", "nodejs="+oldest).CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv("CI") == "" {
		t.Skipf("this agent needs Node.js %s or later; install that, or micromamba to have it fetched", oldest)
	} else if err != nil {
		t.Fatalf("cannot fetch Node.js %s: %v\n%s", oldest, err, out)
	}
	return node
}
