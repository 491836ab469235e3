//go:build unix

package testscripts

import (
	"bytes"
	"context"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/modtest/session"
)

type object = map[string]any

// An agent is a real client that runs mods as a command hook, with a scratch home and a scripted model.
type agent struct {
	*plugin
	dialect
	host, program string
	// output is all that it printed in its last run.
	output string
}

func inEveryAgent(t *testing.T, test func(t *testing.T, a *agent)) {
	t.Helper()
	t.Parallel()
	for _, host := range registry.Names() {
		t.Run(host, func(t *testing.T) { test(t, newAgent(t, host)) })
	}
}

func newAgent(t *testing.T, host string) *agent {
	t.Helper()
	return newPlugin(t).using(t, host)
}

// using gives the person of this home an agent.
func (p *plugin) using(t *testing.T, host string) *agent {
	t.Helper()
	a := &agent{plugin: p, dialect: dialects[host], host: host, program: pinnedClaude(t)}
	runIn(t, a.project, claude.Environ(a.env), "git", "init", "-q", "-b", "work")
	if host == "claude" {
		return a
	}
	var err error
	a.program, err = registry.Find(host).Package.Install(t.Context(), os.Getenv("MODCTL_CACHE_DIR"), func() {})
	// Only these two are on its PATH, besides the system's.
	bin := filepath.Join(a.home, "bin")
	if err := errors.Join(err, os.Mkdir(bin, 0o777), os.Symlink(nodeFrom(t, a.oldestNode), filepath.Join(bin, "node")), os.Symlink(a.program, filepath.Join(bin, host))); err != nil {
		t.Fatal(err)
	}
	a.env["PATH"] = bin + ":" + a.env["PATH"]

	server := httptest.NewServer(a.model())
	t.Cleanup(server.Close)
	a.setUp(a, server.URL)
	return a
}

// sharedCache is where an agent keeps its own unpacked or compiled code. The tests of one run share it, since making it takes seconds.
func sharedCache(host string) string { return filepath.Join(cachesDir, host) }

// install installs shipped mods by name, and others by their text.
func (a *agent) install(mods ...string) {
	a.t.Helper()
	args := []string{"install", "--host", a.host}
	for _, mod := range mods {
		path, _ := filepath.Abs(filepath.Join("..", "manifests", mod))
		if strings.Contains(mod, "\n") {
			path = filepath.Join(a.home, "probe.yaml")
			a.write(path, mod)
		}
		args = append(args, path)
	}
	a.modctl(args...)
}

// turn has the agent work on a prompt, with every tool approved.
func (a *agent) turn(prompt string, moves ...func() session.Response) {
	a.t.Helper()
	a.run(append(slices.Clone(a.headless), prompt), moves...)
}

// goOn is turn in the session that ran last.
func (a *agent) goOn(prompt string, moves ...func() session.Response) {
	a.t.Helper()
	at := len(a.headless)
	if a.headless[at-1] == "-p" {
		at-- // It takes the prompt.
	}
	a.run(append(slices.Insert(slices.Clone(a.headless), at, a.resume...), prompt), moves...)
}

func (a *agent) run(args []string, moves ...func() session.Response) {
	a.t.Helper()
	a.script(moves...)
	ctx, cancel := context.WithTimeout(a.t.Context(), 3*time.Minute)
	defer cancel()
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, a.program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = a.project, claude.Environ(a.env), &out, &out, 5*time.Second
	err := cmd.Run()
	if a.output = out.String(); ctx.Err() != nil || cmd.ProcessState == nil {
		a.t.Fatalf("%s: %v\n%s", a.host, err, a.output)
	}
	a.t.Cleanup(func() {
		if a.t.Failed() {
			a.t.Logf("%s printed:\n%.3000s", a.host, out.String())
		}
	})
}

func (a *agent) shell(command string) func() session.Response { return a.shellCall(command) }

func patch(body string) func() session.Response {
	return calling("apply_patch", object{"patch": "*** Begin Patch\n" + body + "*** End Patch\n"})
}

// create writes a new file of one line, with the agent's own tool.
func (a *agent) create(name, line string) func() session.Response {
	return a.createCall(a.project, name, line+"\n")
}

// perSendBack is how often the agent gives the model the reason for one.
func (a *agent) perSendBack() int {
	if a.host == "claude" {
		return 2
	}
	return 1
}

func (a *agent) configDir() string { return filepath.Join(a.home, registry.Find(a.host).Folder) }
