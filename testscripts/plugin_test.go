package testscripts

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/session"
)

// A plugin is a built mod, with a scratch home and project to run it in.
type plugin struct {
	t                  testing.TB
	dir, home, project string
	env                map[string]string
	// mode is the permission mode, when it is not the default one.
	mode string
	// above are the arguments that load other plugins.
	above []string
	// company are the words that run a program under managed settings, if there are any.
	company []string

	mu sync.Mutex
	// moves are the model's responses. After them it says that it is done.
	moves []func() session.Response
	told  []string
	// latest has all the texts of the latest request.
	latest []string
}

func build(t *testing.T, manifest string) *plugin {
	t.Helper()
	p := newPlugin(t)
	p.rebuild(manifest)
	return p
}

// atHomeAndAtACompany runs a test with no managed settings, and with some. It gives each a plugin that is not built yet.
func atHomeAndAtACompany(t *testing.T, test func(*testing.T, *plugin)) {
	t.Parallel()
	t.Run("at home", func(t *testing.T) { test(t, newPlugin(t)) })
	t.Run("at a company", func(t *testing.T) { test(t, newPlugin(t).atACompany()) })
}

func (p *plugin) atACompany() *plugin {
	p.company = managed(p.t, `{"cleanupPeriodDays": 30}`)
	return p
}

// buildShipped builds one of the mods that come with modctl.
func buildShipped(t *testing.T, name string) *plugin {
	t.Helper()
	p := newPlugin(t)
	p.ship(name)
	return p
}

func (p *plugin) ship(name string) {
	p.t.Helper()
	run(p.t, "build", filepath.Join("..", "manifests", name), "-o", p.dir)
}

func (p *plugin) rebuild(manifest string) {
	p.t.Helper()
	path := filepath.Join(filepath.Dir(p.dir), "probe.yaml")
	p.write(path, manifest)
	run(p.t, "build", path, "-o", p.dir)
}

func newPlugin(t *testing.T) *plugin {
	t.Helper()
	pinnedClaude(t)
	t.Parallel()
	return newHome(t)
}

func newHome(t testing.TB) *plugin {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := &plugin{t: t, dir: filepath.Join(root, "my plugin"), home: filepath.Join(root, "Zoë Doe"), project: filepath.Join(root, "shop")}
	p.write(filepath.Join(p.project, "README"), "")

	server, err := fakeapi.Listen(p.respond)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	if p.env, err = claude.Sandbox(p.home, p.project, server.URL); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *plugin) write(path, text string) {
	p.t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o777); err != nil {
		p.t.Fatal(err)
	}
}

// commitAll makes the project a git repository with one commit.
func (p *plugin) commitAll() {
	p.t.Helper()
	runIn(p.t, p.project, claude.Environ(p.env), "/bin/sh", "-ec", "git init -q; git add .; git -c user.name=Test -c user.email=test@example.com commit -qm First")
}

// read returns a file of the project, or "" when there is none.
func (p *plugin) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.project, name))
	return string(data)
}

func (p *plugin) respond(_ context.Context, request fakeapi.Request) session.Response {
	if request.Aside {
		return session.Response{Text: session.Summary}
	}
	move := using(0)
	p.mu.Lock()
	p.latest = request.Texts
	if p.told = append(p.told, request.News...); len(p.moves) > 0 {
		move, p.moves = p.moves[0], p.moves[1:]
	}
	p.mu.Unlock()
	return move()
}

// script sets the model's next moves.
func (p *plugin) script(moves ...func() session.Response) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.moves, p.told = moves, nil
}

// using ends a turn with so many tokens in the context.
func using(tokens int) func() session.Response {
	return func() session.Response { return session.Response{Text: "Done.", Tokens: tokens} }
}

// settings writes the person's own.
func (p *plugin) settings(text string) {
	p.write(filepath.Join(p.home, ".claude", "settings.json"), text)
}

func calling(tool string, input map[string]any) func() session.Response {
	return func() session.Response { return session.Response{Calls: []session.Call{{Tool: tool, Input: input}}} }
}

func bash(command string) func() session.Response {
	return calling("Bash", map[string]any{"command": command})
}

// client runs Claude Code in the project.
func (p *plugin) client(ctx context.Context, args ...string) *exec.Cmd {
	words := slices.Concat(p.company, []string{pinnedClaude(p.t)}, args)
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env = p.project, claude.Environ(p.env)
	return cmd
}

func (p *plugin) claude(args ...string) []byte {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 3*time.Minute)
	defer cancel()
	cmd := p.client(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		p.t.Fatalf("claude %v: %v\n%s\n%s", args, err, out, &stderr)
	}
	return out
}

// loading gives the arguments that load the plugin, if one has been built.
func (p *plugin) loading() []string {
	if _, err := os.Stat(p.dir); err != nil {
		return nil
	}
	return slices.Concat(p.above, []string{"--plugin-dir", p.dir})
}

// modctl runs it in the project, as the person whose home this is.
func (p *plugin) modctl(args ...string) string {
	p.t.Helper()
	return runIn(p.t, p.project, p.modctlEnv(), modctl(p.t), args...)
}

func (p *plugin) modctlEnv() []string {
	return append(claude.Environ(p.env), "MODCTL_CACHE_DIR="+cacheDir(), "MODCTL_CLIENT="+pinnedClaude(p.t))
}

func (p *plugin) printing(allowedTools string) []string {
	return append(p.loading(), "-p", "Go.", "--permission-mode", cmp.Or(p.mode, "default"),
		"--output-format", "stream-json", "--verbose", "--allowedTools", allowedTools)
}

// launch starts "claude -p", for the test to kill or wait for.
func (p *plugin) launch(allowedTools string) *exec.Cmd {
	p.t.Helper()
	cmd := p.client(p.t.Context(), p.printing(allowedTools)...)
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	return cmd
}

func (p *plugin) await(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// neighbour installs a plugin of hand-written JavaScript, above the mod.
func (p *plugin) neighbour(hooks string) {
	dir := filepath.Join(p.home, "neighbour")
	p.write(filepath.Join(dir, ".claude-plugin", "plugin.json"), `{"name": "neighbour"}`)
	p.write(filepath.Join(dir, "hooks", "hooks.json"), `{"modules": ["./register.js"]}`)
	p.write(filepath.Join(dir, "hooks", "register.js"), "export function register(on) {\n"+hooks+"\n}\n")
	p.above = []string{"--plugin-dir", dir}
}

// print runs a plain "claude -p" in which the model makes these moves, and returns the toasts.
func (p *plugin) print(allowedTools string, moves ...func() session.Response) (toasts []string) {
	p.t.Helper()
	p.script(moves...)
	for line := range bytes.Lines(p.claude(p.printing(allowedTools)...)) {
		var row struct{ Subtype, Text string }
		if json.Unmarshal(line, &row) == nil && row.Subtype == "ui_toast" {
			toasts = append(toasts, row.Text)
		}
	}
	return toasts
}

func (p *plugin) timesTold(text string) (times int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, message := range p.told {
		if strings.Contains(message, text) {
			times++
		}
	}
	return times
}

// wantTold checks how many of the messages to the model hold text.
func (p *plugin) wantTold(text string, times int) {
	p.t.Helper()
	if got := p.timesTold(text); got != times {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.t.Errorf("the model was told %q %d times, not %d; it was last told %.300q", text, got, times, p.told[max(len(p.told)-10, 0):])
	}
}

func (p *plugin) rows(configDir string) (rows []map[string]any) {
	p.t.Helper()
	files, _ := filepath.Glob(filepath.Join(configDir, "mods", "metrics", "*"))
	for _, file := range files {
		data, _ := os.ReadFile(file)
		for line := range bytes.Lines(data) {
			var row map[string]any
			if err := json.Unmarshal(line, &row); err != nil || filepath.Ext(file) != ".jsonl" {
				p.t.Fatalf("%s has the line %q: %v", file, line, err)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func wantOneToast(t *testing.T, toasts []string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if len(toasts) != 1 || !strings.Contains(toasts[0], part) {
			t.Errorf("want one toast with %q, got %q", part, toasts)
		}
	}
}
