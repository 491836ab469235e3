package testscripts

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	clients "github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/claude"
)

// binDir holds modctl, and nothing else. cachesDir holds each sharedCache.
var binDir, cachesDir string

func TestMain(m *testing.M) {
	// These tests mostly wait for a client, so two can share a core. The command line can still say otherwise.
	_ = flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))) // The flag exists.
	root, err := os.MkdirTemp("", "modctl-tests-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(root) }()
	binDir, cachesDir = filepath.Join(root, "bin"), filepath.Join(root, "caches")
	m.Run()
}

var buildModctl = sync.OnceValues(func() (string, error) {
	// The test cache knows only the files that this process looks at.
	for _, dir := range []string{"actions", "cmd", "docs", "internal", "interp", "manifests", "testscripts/sessions"} {
		err := filepath.WalkDir(filepath.Join("..", dir), func(path string, _ fs.DirEntry, err error) error {
			_, statErr := os.Stat(path)
			return errors.Join(err, statErr)
		})
		if err != nil {
			return "", err
		}
	}
	program := filepath.Join(binDir, "modctl")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	if out, err := exec.CommandContext(context.Background(), "go", "build", fmt.Sprint("-race=", hasRaceDetector()), "-o", program, "../cmd/modctl").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return program, nil
})

func hasRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func modctl(t testing.TB) string {
	t.Helper()
	program, err := buildModctl()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// pinnedClaude returns the pinned Claude Code, which it installs from npm if need be.
func pinnedClaude(t testing.TB) string {
	t.Helper()
	skipIfShort(t)
	program, err := claude.Install(t.Context(), os.Getenv("MODCTL_CACHE_DIR"), func() { t.Log("downloading Claude Code") })
	if errors.Is(err, clients.ErrNoNPM) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func skipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow, or needs a download")
	}
}

func cacheDir() string { return filepath.Join(binDir, ".cache") }

// bareEnv has no Go on its PATH and none of the caller's settings.
func bareEnv(t testing.TB) []string {
	t.Helper()
	return []string{"PATH=" + binDir, "HOME=" + t.TempDir(), "MODCTL_CACHE_DIR=" + cacheDir(), "SystemRoot=" + os.Getenv("SystemRoot")}
}

func run(t testing.TB, args ...string) string {
	t.Helper()
	return runIn(t, "", bareEnv(t), modctl(t), args...)
}

func runIn(t testing.TB, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", filepath.Base(program), strings.Join(args, " "), err, out)
	}
	return string(out)
}

func TestSessionsOnTheSimulator(t *testing.T) {
	t.Log(run(t, "test", "sessions", "../manifests"))
	run(t, "validate", "--strict", "../manifests")
}

func TestSessionsInTheRealClient(t *testing.T) {
	scratch := filepath.Join(t.TempDir(), "a scratch folder")
	t.Log(run(t, "test", "--live", "--client", pinnedClaude(t), "--scratch-dir", scratch, "sessions", "../manifests"))
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("the tests left %v behind", left)
	}
}

func TestSessionsAtACompanyOnTheSimulator(t *testing.T) {
	wantOnlyNamedSkips(t, run(t, "test", "--company", "sessions", "../manifests"))
}

// wantOnlyNamedSkips checks that no shipped mod has a test that is skipped for a withheld event.
func wantOnlyNamedSkips(t *testing.T, out string) {
	t.Helper()
	t.Log(out)
	if regexp.MustCompile(`skip \.\./manifests.*at a company|mount namespace`).MatchString(out) {
		t.Error("a test has been skipped that should run at a company")
	}
}

// managed returns the words that run a command under these managed settings.
func managed(t testing.TB, settings string) []string {
	t.Helper()
	words, err := claude.Managed(t.Context(), t.TempDir(), settings)
	if errors.Is(err, claude.ErrNoNamespace) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func TestCommandLine(t *testing.T) { runScripts(t, "cli") }

func runScripts(t *testing.T, dir string) {
	modctl(t)
	testscript.Run(t, testscript.Params{
		Dir:           dir,
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", binDir)
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("SYSTEM_PATH", "/usr/bin:/bin")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand, "age": age, "huge": huge},
	})
}

// exits runs modctl and checks its exit code: exits CODE ARG…
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("modctl", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if fmt.Sprint(code) != args[0] {
		ts.Fatalf("modctl exited with %d, not %s", code, args[0])
	}
}

// age makes receipts look as if another modctl had written them, for other code: age FILE…
func age(ts *testscript.TestScript, _ bool, files []string) {
	sums := regexp.MustCompile(`("(?:builder|toolchain)": ")\w`)
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(sums.ReplaceAllString(ts.ReadFile(file), "${1}old")), 0o600))
	}
}

// huge makes files of 3 GiB, which take no room: huge FILE…
func huge(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(errors.Join(os.WriteFile(ts.MkAbs(file), nil, 0o600), os.Truncate(ts.MkAbs(file), 3<<30)))
	}
}
