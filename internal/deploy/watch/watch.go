// Package watch runs Claude Code with mods that are built again on every save.
package watch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/prose"
)

// Files are polled, since that alone sees every editor's way of saving, on every kind of disk.
const pollInterval = 300 * time.Millisecond

// A Session is one run of Claude Code.
type Session struct {
	// Mod is as it was last read.
	Mod *modfile.Mod
	dir string
}

// Run returns when Claude Code has ended. It adds its plugins to the command's arguments.
func (s *Session) Run(claude *exec.Cmd) (err error) {
	if s.dir, err = os.MkdirTemp("", "modctl-try-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.dir) }()
	first := s.read()
	if err := errors.Join(s.build(first, ""), s.announce("", "")); err != nil {
		return err
	}
	claude.Args = append([]string{claude.Args[0], "--plugin-dir", s.pluginDir(), "--plugin-dir", s.messengerDir()}, claude.Args[1:]...)

	ctx, stop := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() { s.watch(ctx, first.digest) })
	defer watching.Wait()
	defer stop()
	return claude.Run()
}

func (s *Session) pluginDir() string    { return filepath.Join(s.dir, "mod") }
func (s *Session) messengerDir() string { return filepath.Join(s.dir, "messenger") }

// A save is the mod as it is on disk. problem is empty when it can be built, and digest tells one save from another.
type save struct{ digest, problem string }

// read loads s.Mod again. Even one with a mistake is kept, as it may now use other mods, whose files count too.
func (s *Session) read() save {
	mod, err := s.Mod.Reload()
	if err != nil {
		return save{digest: err.Error(), problem: err.Error()}
	}
	s.Mod = mod
	if mod.Manifest == nil {
		return save{digest: mod.Text, problem: strings.TrimSpace(report.Problems(mod, false))}
	}
	files, err := mod.Shipped()
	if err != nil {
		return save{digest: err.Error(), problem: err.Error()}
	}
	return save{digest: receipt.Digest(files)}
}

// build writes the mod's plugin, which shows the greeting once Claude Code has loaded it. Another plugin might say so too early.
func (s *Session) build(saved save, greeting string) error {
	if saved.problem != "" {
		return errors.New(saved.problem)
	}
	pack := modfile.Alone(s.Mod)
	about := plugin.Describe(pack)
	about.Greeting = linesOf(greeting)
	files, err := plugin.Files(pack, about)
	if err != nil {
		return err
	}
	return outdir.Write(s.pluginDir(), files)
}

// watch acts on a save once it has stood still for a moment, so never on one that is half written.
func (s *Session) watch(ctx context.Context, current string) {
	for seen, settled := "", false; ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-time.After(pollInterval):
		}
		if now := s.stamp(); now != seen {
			seen, settled = now, false
		} else if !settled {
			settled = true
			if saved := s.read(); saved.digest != current {
				current = saved.digest
				_ = s.rebuild(saved) // Claude Code has the screen, so an error cannot be shown.
			}
		}
	}
}

// stamp changes with the manifest, and with the files beside it.
func (s *Session) stamp() string {
	var stamp strings.Builder
	for _, path := range s.Mod.Neighbours() {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

func (s *Session) rebuild(saved save) error {
	greeting := fmt.Sprintf("Built again at %s.\n%s", time.Now().Format(time.TimeOnly), report.Problems(s.Mod, false))
	if err := s.build(saved, greeting); err != nil {
		return s.announce("The last good version is still running.\n"+err.Error(), s.Mod.Base()+" has a mistake, and its last good version is running")
	}
	return s.announce("", "")
}

const messenger = `const [lines, status] = %s

export function register(on) {
  on('session.start', ($, e, next) => {
    for (const line of lines) $.ui.log(line)
    $.ui.status(status || undefined)
    return next(e)
  })
}
`

func linesOf(text string) []string {
	const mostLines = 16
	lines := strings.FieldsFunc(prose.Plain(text), func(r rune) bool { return r == '\n' })
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], `"modctl validate" shows the rest.`)
	}
	return lines
}

// announce shows a text and a status inside Claude Code, by rewriting the messenger plugin, which Claude Code then reloads.
func (s *Session) announce(text, status string) error {
	data, _ := json.Marshal([]any{append([]string{}, linesOf(text)...), prose.Plain(status)}) // It is only text.
	return outdir.Write(s.messengerDir(), []outdir.File{
		{Path: ".claude-plugin/plugin.json", Data: []byte(`{"name": "modctl"}`)},
		{Path: "hooks/hooks.json", Data: []byte(`{"modules": ["./register.js"]}`)},
		{Path: "hooks/register.js", Data: fmt.Appendf(nil, messenger, data)},
	})
}
