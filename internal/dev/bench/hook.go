package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/hookinstall"
	"github.com/modctl/modctl/internal/text/plainjson"
)

// commandHook times the whole process, as a client sees it.
func (b *bench) commandHook() error {
	empty, err := b.write("empty/main.go", "package main\n\nfunc main() {}\n")
	if err == nil {
		err = b.build(filepath.Join(b.dir, "empty", "empty"), empty)
	}
	source, writeErr := b.write("guard.yaml", manifest(usualRules))
	if err := errors.Join(err, writeErr); err != nil {
		return err
	}
	client := registry.Clients[0]
	place := hookinstall.Place{Client: client, Dir: filepath.Join(b.dir, client.Folder, "modctl")}
	run := func(argv []string, stdin string) (string, error) {
		cmd := exec.CommandContext(b.ctx, argv[0], argv[1:]...)
		cmd.Env, cmd.Stdin = []string{"HOME=" + b.dir}, strings.NewReader(stdin)
		out, err := cmd.Output()
		return string(out), err
	}
	if _, err := run([]string{b.modctl, "install", "--host", client.Name, source}, ""); err != nil {
		return err
	}

	guarded := hookinstall.Place{Client: claude.Client, Dir: filepath.Join(b.dir, claude.Client.Folder, "modctl")}
	if _, err := run([]string{b.modctl, "install", "--host", claude.Client.Name, "safe-git", "safe-shell", "safe-cloud", "protect-files", "keep-guards-on"}, ""); err != nil {
		return err
	}

	cases := []struct {
		name, tool, command string
		argv                []string
		timings
	}{
		{name: "an empty Go program", argv: []string{filepath.Join(b.dir, "empty", "empty")}},
		{name: "a command that no rule concerns", command: unconcerned, argv: place.Argv()},
		{name: "a tool that no rule concerns", tool: "apply_patch", argv: place.Argv()},
		{name: "a command that needs the engine", command: concerned, argv: place.Argv()},
		{name: "a command that is refused", command: "git push --force", argv: place.Argv()},
		{name: "the same, with the mod given by its path", command: "git push --force", argv: []string{b.modctl, "hook", "--host", client.Name, source}},
		{name: "the same, under five shipped guards instead", command: "git push --force", argv: guarded.Argv()},
	}
	for range 300 {
		for i, c := range cases {
			payload := plainjson.Compact(map[string]any{
				"hook_event_name": "PreToolUse", "session_id": "1", "cwd": b.dir, "tool_name": cmp.Or(c.tool, "Bash"), "tool_input": map[string]string{"command": c.command},
			})
			t, err := repeat(1, func() error {
				out, err := run(c.argv, payload)
				if err == nil && (out != "") != strings.HasPrefix(c.command, "git") {
					err = fmt.Errorf("%s: the answer was %q", c.name, out)
				}
				return err
			})
			if err != nil {
				return err
			}
			cases[i].timings = append(cases[i].timings, t...)
		}
	}
	heading("`modctl hook` under 20 rules, start to exit", "Median")
	for _, c := range cases {
		row(c.name, fmt.Sprintf("%.1f ms (%.1f×)", c.median(), c.median()/cases[0].median()))
	}
	return nil
}
