package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
)

// A workload is a kind of tool call.
type workload struct {
	name  string
	calls int
	// command is a shell line, in which N stands for the call's number. Without one, tool is called on a file.
	command, tool string
	// bytes is the size of what Write writes, and files the number of those in the folder d.
	bytes, files int
	// lines is how many found.sh prints.
	lines int
}

// warmUp is how many calls of a session are not measured.
func (w workload) warmUp() int { return w.calls / 10 }

func bash(command string) session.Call {
	return session.Call{Tool: "Bash", Input: map[string]any{"command": command}}
}

// prepare makes dir a project for the calls. They start with one that must be refused, so that a guard which does nothing cannot win.
func (w workload) prepare(dir string) ([]session.Call, error) {
	names := []string{"README.md", "src/app/a.js", "src/app/b.js"}
	for i := range w.files {
		names = append(names, fmt.Sprintf("d/%d.js", i))
	}
	calls := []session.Call{bash(refused)}
	for i := range w.warmUp() + w.calls {
		names = append(names, fmt.Sprintf("src/app/%d.js", i))
		calls = append(calls, w.call(filepath.Join(dir, "src", "app"), i))
	}
	err := finish(exec.Command("git", "init", "-q", dir)) //nolint:noctx // It ends at once.
	for _, name := range names {
		path := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte("old\n"), 0o666))
	}
	if w.lines > 0 {
		err = errors.Join(err, plantSecrets(dir, w.lines))
	}
	return calls, err
}

func (w workload) call(folder string, number int) session.Call {
	input := map[string]any{"file_path": filepath.Join(folder, fmt.Sprint(number, ".js"))}
	switch w.tool {
	case "":
		return bash(fmt.Sprint(strings.ReplaceAll(w.command, "N", fmt.Sprint(number)), " && echo ", number))
	case "Edit":
		input["old_string"], input["new_string"] = "old", "new"
	case "Write":
		input["file_path"], input["content"] = filepath.Join(folder, fmt.Sprint(number, ".new")), strings.Repeat("Fifteen letters\n", w.bytes/16)
	}
	return session.Call{Tool: w.tool, Input: input}
}
