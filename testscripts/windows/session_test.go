//go:build windows

package windows

import (
	"bytes"
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/session"
)

// These are the paths of the programs. Wine has no Go, so there MODCTL_PROGRAM names one that has been built.
var modctl, client, pwsh string

func TestMain(m *testing.M) {
	var err error
	if modctl = os.Getenv("MODCTL_PROGRAM"); modctl == "" {
		modctl = filepath.Join(os.TempDir(), "modctl-under-test", "modctl.exe")
		err = exec.CommandContext(context.Background(), "go", "build", "-o", modctl, "../../cmd/modctl").Run()
	}
	if err == nil {
		client, err = claude.Install(context.Background(), os.Getenv("MODCTL_CACHE_DIR"), func() {})
	}
	if err == nil {
		pwsh, err = exec.LookPath("pwsh")
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// A person has a scratch home with a project in it, and a scripted model.
type person struct {
	t             *testing.T
	home, project string
	env           map[string]string

	mu    sync.Mutex
	calls []session.Call
	told  []string
}

func newPerson(t *testing.T) *person {
	p := &person{t: t, home: filepath.Join(t.TempDir(), "Zoë Doe")}
	p.project = filepath.Join(p.home, "Documents", "shop")
	p.write("README", "")
	server, err := fakeapi.Listen(p.respond)
	p.check(err)
	t.Cleanup(server.Close)
	p.env, err = claude.Sandbox(p.home, p.project, server.URL)
	p.check(err)
	p.env["PATH"] = filepath.Dir(pwsh) + ";" + p.env["PATH"]
	return p
}

func (p *person) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *person) write(name, text string) {
	path := filepath.Join(p.project, name)
	p.check(os.MkdirAll(filepath.Dir(path), 0o777))
	p.check(os.WriteFile(path, []byte(text), 0o666))
	p.check(os.Chtimes(path, time.Time{}, time.Unix(1_600_000_000, 0))) // Claude Code copies a time only to the microsecond.
}

func (p *person) wantFile(name, text string) {
	p.t.Helper()
	if got, _ := os.ReadFile(filepath.Join(p.project, name)); strings.TrimSpace(string(got)) != text {
		p.t.Errorf("%s holds %q, not %q", name, got, text)
	}
}

func (p *person) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(p.t.Context(), 10*time.Minute)
	p.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = p.project, claude.Environ(p.env), time.Second
	return cmd
}

func (p *person) run(program string, args ...string) string {
	p.t.Helper()
	var out bytes.Buffer
	cmd := p.command(program, args...)
	if cmd.Stdout, cmd.Stderr = &out, &out; cmd.Run() != nil && (cmd.ProcessState == nil || !cmd.ProcessState.Success()) {
		p.t.Fatalf("%s has failed:\n%s", cmd, &out)
	}
	return out.String()
}

func (p *person) respond(_ context.Context, request fakeapi.Request) session.Response {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.told = append(p.told, request.News...); request.Aside || len(p.calls) == 0 {
		return session.Response{Text: "Done."}
	}
	next := p.calls[:1]
	p.calls = p.calls[1:]
	return session.Response{Calls: next}
}

func powerShell(command string) session.Call {
	return session.Call{Tool: "PowerShell", Input: map[string]any{"command": command}}
}

// turn has Claude make some calls, and gives all that it is told.
func (p *person) turn(calls ...session.Call) string {
	p.t.Helper()
	p.mu.Lock()
	p.calls, p.told = calls, nil
	p.mu.Unlock()
	p.t.Log(p.run(client, "-p", "Go.", "--permission-mode", "default", "--allowedTools", "PowerShell,Write,Read"))
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.told, "\n")
}

func (p *person) wantIn(text string, parts ...string) {
	p.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			p.t.Errorf("%q is not in:\n%s", part, text[max(len(text)-3000, 0):])
		}
	}
}
