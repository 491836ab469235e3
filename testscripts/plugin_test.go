package testscripts

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/client"
	"github.com/modctl/modctl/internal/model"
	"github.com/modctl/modctl/internal/session"
)

// A plugin is a built mod, with a scratch home and project to run it in.
type plugin struct {
	t                  *testing.T
	dir, home, project string
	env                map[string]string
	// mode is the permission mode, when it is not the default one.
	mode string

	mu sync.Mutex
	// moves are the model's responses. After them it says that it is done.
	moves []func() session.Response
	told  []string
}

func build(t *testing.T, manifest string) *plugin {
	t.Helper()
	claude(t)
	t.Parallel()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := &plugin{t: t, dir: filepath.Join(root, "my plugin"), home: filepath.Join(root, "Zoë Doe"), project: filepath.Join(root, "shop")}
	p.write(filepath.Join(p.project, "README"), "")
	p.write(filepath.Join(root, "probe.yaml"), manifest)
	run(t, "build", filepath.Join(root, "probe.yaml"), "-o", p.dir)

	server, err := model.Listen(p.respond)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	if p.env, err = client.Sandbox(p.home, p.project, server.URL); err != nil {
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

// read returns a file of the project, or "" when there is none.
func (p *plugin) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(p.project, name))
	return string(data)
}

func (p *plugin) respond(_ context.Context, request model.Request) session.Response {
	p.mu.Lock()
	defer p.mu.Unlock()
	if request.Aside {
		return session.Response{Text: session.Summary}
	}
	p.told = append(p.told, request.News...)
	if len(p.moves) == 0 {
		return session.Response{Text: "Done."}
	}
	move := p.moves[0]
	p.moves = p.moves[1:]
	return move()
}

func calling(tool string, input map[string]any) func() session.Response {
	return func() session.Response { return session.Response{Calls: []session.Call{{Tool: tool, Input: input}}} }
}

func bash(command string) func() session.Response {
	return calling("Bash", map[string]any{"command": command})
}

func (p *plugin) claude(args ...string) []byte {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, claude(p.t), args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = p.project, client.Environ(p.env), &stderr
	out, err := cmd.Output()
	if err != nil {
		p.t.Fatalf("claude %v: %v\n%s\n%s", args, err, out, &stderr)
	}
	return out
}

// print runs a plain "claude -p" in which the model makes these moves, and returns the toasts.
func (p *plugin) print(allowedTools string, moves ...func() session.Response) (toasts []string) {
	p.t.Helper()
	p.moves, p.told = moves, nil
	out := p.claude("-p", "Go.", "--plugin-dir", p.dir, "--permission-mode", cmp.Or(p.mode, "default"),
		"--output-format", "stream-json", "--verbose", "--allowedTools", allowedTools)
	for line := range bytes.Lines(out) {
		var row struct{ Subtype, Text string }
		if json.Unmarshal(line, &row) == nil && row.Subtype == "ui_toast" {
			toasts = append(toasts, row.Text)
		}
	}
	return toasts
}

// wantTold checks how many of the messages to the model hold text.
func (p *plugin) wantTold(text string, times int) {
	p.t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	got := 0
	for _, message := range p.told {
		if strings.Contains(message, text) {
			got++
		}
	}
	if got != times {
		p.t.Errorf("the model was told %q %d times, not %d; it was told %.300q", text, got, times, p.told)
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
