//go:build unix

package testscripts

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/text/prose"
)

// A terminal is Claude Code's own interface, under a tmux of the test's own.
type terminal struct {
	*plugin
	socket string
	// tape gets every byte that Claude Code writes to the terminal.
	tape string
}

// atBothWidths runs a test where panes stand above the prompt, and where they stand beside the transcript.
func atBothWidths(t *testing.T, test func(t *testing.T, columns int)) {
	t.Parallel()
	for _, columns := range []int{80, 160} {
		t.Run(fmt.Sprint(columns), func(t *testing.T) { test(t, columns) })
	}
}

func (p *plugin) openTerminal(columns int, args ...string) *terminal {
	p.t.Helper()
	term := p.openWith(columns, slices.Concat(p.company, []string{pinnedClaude(p.t), "--permission-mode", "acceptEdits"}, p.loading(), args)...)
	term.want("accept edits on")
	return term
}

// openWith runs any program in a terminal.
func (p *plugin) openWith(columns int, program ...string) *terminal {
	p.t.Helper()
	if _, err := exec.LookPath("tmux"); err != nil && os.Getenv("CI") == "" {
		p.t.Skip("the terminal interface is tested under tmux, which is not installed")
	}
	// A socket's path must be short, which that of a test's folder is not.
	dir, err := os.MkdirTemp("", "tmux-")
	if err != nil {
		p.t.Fatal(err)
	}
	term := &terminal{p, filepath.Join(dir, "socket"), filepath.Join(dir, "tape")}
	command := slices.Concat([]string{"env", "-i", "TERM=xterm-256color"}, p.modctlEnv(), program)
	pid := 0
	p.t.Cleanup(func() {
		// It must have stopped writing before its home is removed.
		for deadline := time.Now().Add(time.Minute); pid != 0 && term.isOpen() && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
			_ = syscall.Kill(pid, syscall.SIGTERM)
		}
		_ = os.RemoveAll(dir)
	})
	_, err = fmt.Sscan(term.tmux(append([]string{"new-session", "-dP", "-F", "#{pane_pid}", "-x", fmt.Sprint(columns), "-y", "70", "-c", p.project}, command...)...), &pid)
	if err != nil {
		p.t.Fatal(err)
	}
	term.tmux("pipe-pane", "cat > "+prose.ShellWord(term.tape))
	return term
}

func (term *terminal) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), "tmux", append([]string{"-u", "-f", os.DevNull, "-S", term.socket}, args...)...)
	cmd.Env = []string{"PATH=/usr/bin:/bin", "LANG=C.UTF-8"}
	return cmd
}

func (term *terminal) isOpen() bool { return term.command("has-session").Run() == nil }

func (term *terminal) tmux(args ...string) string {
	term.t.Helper()
	out, err := term.command(args...).CombinedOutput()
	if err != nil {
		term.t.Fatalf("tmux %s: %v\n%s", args[0], err, out)
	}
	return string(out)
}

func (term *terminal) press(keys ...string) { term.tmux(append([]string{"send-keys"}, keys...)...) }

// inBox is the pattern of Claude Code's prompt box, with this text at its start.
func inBox(text string) string { return `─\n❯.` + regexp.QuoteMeta(text) }

// say types a line, and sends it once it stands in the prompt box.
func (term *terminal) say(text string) {
	term.t.Helper()
	term.send(text)
	term.wantGone(inBox(text))
}

// send is say for a prompt that may come straight back into the box, or end the session.
func (term *terminal) send(text string) {
	term.t.Helper()
	term.want(inBox("")) // Claude Code hides the box while some commands wait for hooks, and drops what is typed then.
	term.press("-l", text)
	term.want(inBox(text))
	term.press("Enter")
}

// erase waits for a refused or interrupted prompt to come back into the box, and removes it.
func (term *terminal) erase(text string) {
	term.t.Helper()
	term.want(inBox(text))
	term.press("C-u")
	term.wantGone(inBox(text))
}

// enter is say for another agent's prompt box.
func (term *terminal) enter(text string) {
	term.t.Helper()
	term.press("-l", text)
	term.want(regexp.QuoteMeta(text))
	term.press("Enter")
}

// await polls the screen, which with -e has its colours.
func (term *terminal) await(what string, holds func(screen string) bool, flags ...string) string {
	term.t.Helper()
	screen := ""
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if screen = term.tmux(append([]string{"capture-pane", "-p"}, flags...)...); holds(screen) {
			return screen
		}
	}
	term.t.Fatalf("want %s on:\n%s", what, strings.ReplaceAll(screen, "\x1b", "␛"))
	return ""
}

// want waits for patterns to be on the screen, in this order.
func (term *terminal) want(patterns ...string) {
	term.t.Helper()
	all := regexp.MustCompile("(?s)" + strings.Join(patterns, ".*"))
	term.await(all.String(), all.MatchString)
}

func (term *terminal) wantGone(pattern string) {
	term.t.Helper()
	term.await("no "+pattern, func(screen string) bool { return !regexp.MustCompile(pattern).MatchString(screen) })
}

// colorOf waits for text, and returns the terminal's code for its colour.
func (term *terminal) colorOf(text string) string {
	term.t.Helper()
	colored := regexp.MustCompile(`\x1b\[((?:38;5;\d+|3[0-7]|9[0-7]))m[^\x1b]*` + regexp.QuoteMeta(text))
	return colored.FindStringSubmatch(term.await(text+" in a colour", colored.MatchString, "-e"))[1]
}

// logScreen lets go test -v show what a person sees.
func (term *terminal) logScreen() {
	term.t.Helper()
	term.t.Log("\n" + regexp.MustCompile(`(?m)(^[ │]*\n){3,}`).ReplaceAllString(term.tmux("capture-pane", "-p"), "⋮\n"))
}

// wantCopied waits for the sequence that puts text on the terminal's clipboard.
func (term *terminal) wantCopied(text string) {
	term.t.Helper()
	term.plugin.await(text+" to be copied", func() bool {
		tape, _ := os.ReadFile(term.tape)
		return strings.Contains(string(tape), "]52;c;"+base64.StdEncoding.EncodeToString([]byte(text)))
	})
}

// answer waits for a dialog, and presses keys once it takes them, which in its first moments it does not.
func (term *terminal) answer(dialog string, keys ...string) {
	term.t.Helper()
	term.want(dialog)
	time.Sleep(time.Second)
	term.press(keys...)
}
