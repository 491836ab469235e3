package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
)

//go:embed plugins/*.js
var plugins embed.FS

const (
	// rounds are sessions for each guard. The guards take turns, as a computer's speed drifts.
	rounds = 3
	warmUp = 5
)

// A workload is a kind of tool call under some rules.
type workload struct {
	name          string
	rules, calls  int
	command, file string
	bytes         int
	// findsKeys adds a rule that looks for keys in what is written.
	findsKeys bool
}

var workloads = []workload{
	{name: "Bash that no rule concerns", rules: 20, calls: 70, command: unconcerned},
	{name: "Bash that holds a rule's words", rules: 20, calls: 70, command: concerned},
	{name: "Bash that no rule concerns, 1,000 rules", rules: 1000, calls: 70, command: unconcerned},
	{name: "Bash that holds a rule's words, 1,000 rules", rules: 1000, calls: 70, command: concerned},
	{name: "small Write under a path rule", rules: 20, calls: 15, file: "notes", bytes: 100},
	{name: "1 MB Write under a path rule", rules: 20, calls: 15, file: "notes", bytes: 1 << 20},
	{name: "2 MB Write under a pattern for keys", rules: 20, calls: 8, file: "notes", bytes: 2 << 20, findsKeys: true},
}

var guards = []string{"hand-written", "modctl"}

func (b *bench) inClient() error {
	program, err := claude.Install(b.ctx, "", func() { log.Println("Downloading Claude Code.") })
	if err != nil {
		return err
	}
	meter, err := b.scripted("meter", "meter.js", "")
	if err != nil {
		return err
	}
	heading(append([]string{"Added per call, in ms: median / 95th percentile"}, guards...)...)
	for _, w := range workloads {
		all := make([]timings, len(guards))
		for range rounds {
			for i, guard := range guards {
				dir, err := b.guard(guard, w)
				if err != nil {
					return err
				}
				t, err := b.session(program, w, meter, dir)
				if err != nil {
					return fmt.Errorf("%s, %s: %w", w.name, guard, err)
				}
				all[i] = append(all[i], t...)
			}
		}
		cells := []string{w.name}
		for _, t := range all {
			cells = append(cells, fmt.Sprintf("%.2f / %.2f (%.1f×)", t.median(), t.percentile(95), t.median()/all[0].median()))
		}
		row(cells...)
	}
	return nil
}

// guard makes a plugin of that name, and returns its folder.
func (b *bench) guard(kind string, w workload) (string, error) {
	text, input := manifest(rules(w.rules)), map[string]any{"rules": rules(w.rules)}
	if w.findsKeys {
		text, input["keys"] = text+keysRule, keysPattern
	} else if w.command == "" {
		text += lockRule
	}
	if kind == "hand-written" {
		return b.scripted("guard", "handwritten.js", plainjson.Compact(input))
	}
	source, err := b.write("guard.yaml", text)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(b.dir, "built")
	return dir, b.run(b.modctl, "build", source, "-o", dir)
}

// scripted makes a plugin of one script, which gets input as an option.
func (b *bench) scripted(name, script, input string) (string, error) {
	source, err := plugins.ReadFile("plugins/" + script)
	option := map[string]string{"type": "string", "title": "Input", "description": "Input", "default": input}
	for path, text := range map[string]string{
		".claude-plugin/plugin.json": plainjson.Compact(map[string]any{"name": name, "userConfig": map[string]any{"input": option}}),
		"hooks/hooks.json":           `{"modules": ["./register.js"]}`,
		"hooks/register.js":          string(source),
	} {
		_, writeErr := b.write(filepath.Join(script, name, path), text)
		err = errors.Join(err, writeErr)
	}
	return filepath.Join(b.dir, script, name), err
}

// session has the real client make the workload's calls, and returns what the guard added to each.
func (b *bench) session(program string, w workload, meter, guard string) (timings, error) {
	out, _, err := b.print(program, w.toolCalls, meter, guard)
	if err != nil {
		return nil, err
	}
	return readings(out, w.calls)
}

// print runs "claude -p" in a new home folder, with a model that makes some calls. It returns the output, and the milliseconds that it took.
func (b *bench) print(program string, calls func(dir string) []session.Call, pluginDirs ...string) (out []byte, took float64, err error) {
	home, err := os.MkdirTemp(b.dir, "home-")
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = os.RemoveAll(home) }()
	responses := make(chan session.Response, 1)
	responses <- session.Response{Calls: calls(home)}
	server, err := fakeapi.Listen(func(_ context.Context, request fakeapi.Request) session.Response {
		if len(responses) > 0 && !request.Aside {
			return <-responses
		}
		return session.Response{Text: "Done."}
	})
	if err != nil {
		return nil, 0, err
	}
	defer server.Close()
	env, err := claude.Sandbox(home, home, server.URL)
	if err != nil {
		return nil, 0, err
	}
	// Calls that only read would otherwise run side by side, and wait for each other.
	env["CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY"] = "1"
	args := []string{"-p", "Go.", "--output-format", "stream-json", "--verbose", "--permission-mode", "default", "--allowedTools", "Bash,Write"}
	for _, dir := range pluginDirs {
		args = append(args, "--plugin-dir", dir)
	}
	cmd, began := exec.CommandContext(b.ctx, program, args...), time.Now()
	cmd.Dir, cmd.Env = home, claude.Environ(env)
	if out, err = cmd.Output(); err != nil {
		return nil, 0, fmt.Errorf("%w\n%s", err, out[max(len(out)-2000, 0):])
	}
	return out, time.Since(began).Seconds() * 1000, nil
}

// toolCalls start with one that must be refused, so that a guard which does nothing cannot win. No two are the same.
func (w workload) toolCalls(dir string) []session.Call {
	calls := []session.Call{{Tool: "Bash", Input: map[string]any{"command": "git push --force"}}}
	for i := range warmUp + w.calls {
		call := session.Call{Tool: "Bash", Input: map[string]any{"command": fmt.Sprint(w.command, " && echo ", i)}}
		if w.command == "" {
			path := filepath.Join(dir, fmt.Sprint(w.file, i))
			call = session.Call{Tool: "Write", Input: map[string]any{"file_path": path, "content": strings.Repeat("Fifteen letters\n", w.bytes/16)}}
		}
		calls = append(calls, call)
	}
	return calls
}

func readAll(output []byte) (t timings, denied []bool, err error) {
	for line := range bytes.Lines(output) {
		var message struct{ Subtype, Text string }
		var reading struct {
			Outcome  string
			MS       float64
			IsDenied bool
		}
		if json.Unmarshal(line, &message) != nil || message.Subtype != "ui_log" || json.Unmarshal([]byte(message.Text), &reading) != nil {
			continue
		}
		if reading.Outcome != "returned" && reading.Outcome != "passed" {
			return nil, nil, fmt.Errorf("a plugin's outcome was %q", reading.Outcome)
		}
		t, denied = append(t, reading.MS), append(denied, reading.IsDenied)
	}
	return t, denied, nil
}

func readings(output []byte, calls int) (timings, error) {
	t, denied, err := readAll(output)
	if err != nil {
		return nil, err
	}
	if len(t) != 1+warmUp+calls || !denied[0] || slices.Contains(denied[1:], true) {
		return nil, fmt.Errorf("only the first of %d calls should be refused, but the refusals were %v", 1+warmUp+calls, denied)
	}
	return t[1+warmUp:], nil
}
