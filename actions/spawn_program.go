package actions

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

const linesAtOnce = 256

// A program is one spawn, with its values filled in.
type program struct {
	protocol.Start
	timeout   time.Duration
	maxOutput int
	lines     lang.Steps
	// hide takes secrets out of its output, before anything can cut one in half.
	hide func(string) string
	*job
}

// A job is what kill can reach of a spawn, through all its restarts.
type job struct {
	killed bool
	// current is nil while the program is not running.
	current *child
}

var errKilled = errors.New(messages.EndedByKill)

func (p program) timedOut() error {
	return fmt.Errorf(messages.ProgramTimedOut, p.Argv[0], p.timeout)
}

// finished is how one run of a program ended.
type finished struct {
	started        bool
	exit           *protocol.Exit
	stdout, stderr string
	err            error
}

func (f finished) cancelled() bool { return errors.Is(f.err, lang.ErrCancelled) }

func (f finished) result() map[string]any {
	result := map[string]any{"ok": f.err == nil, "stdout": f.stdout, "stderr": f.stderr, "error": errorText(f.err)}
	if f.exit != nil && f.exit.Signal == "" {
		result["code"] = f.exit.Code
		result["json"], _ = lang.ParseJSON([]byte(f.stdout)) // Most output is not JSON.
	}
	return result
}

// run starts the program and reads it to its end.
func (p program) run(t lang.Task) finished {
	process, err := p.start(t)
	if err != nil {
		return finished{err: err}
	}
	c := &child{program: p, process: process, callOffKill: func() {}}
	if p.current = c; p.killed {
		c.stop(t, errKilled)
	}
	defer func() { p.current = nil }()
	if p.timeout != lang.Unlimited {
		// The timer is a clean-up task, so that it also runs while the session ends.
		defer t.CleanUp(func(t lang.Task) {
			if lang.Sleep(t, p.timeout) == nil {
				c.stop(t, p.timedOut())
			}
		})()
	}
	end := c.read(t)
	if end.exit == nil {
		c.stop(t, end.err)
		t.CleanUp(c.drain)
	} else {
		c.callOffKill()
	}
	return end
}

func (p program) start(t lang.Task) (string, error) {
	if len(p.Argv) == 0 || p.Argv[0] == "" {
		return "", errors.New(messages.EmptyCommand)
	}
	var started protocol.Started
	switch err := t.Call(p.Start, &started); {
	case err != nil:
		return "", fmt.Errorf(messages.StartFailed, p.Argv[0], err)
	case started.TimedOut:
		return "", p.timedOut()
	case started.Missing == "cwd":
		return "", fmt.Errorf(messages.NoWorkingFolder, p.Dir, p.Argv[0])
	case started.Process == "":
		return "", fmt.Errorf(messages.NotInstalled, p.Argv[0])
	}
	return started.Process, nil
}

// A child is a program that is running.
type child struct {
	program
	process string
	// stopped says why the program was told to end.
	stopped     error
	callOffKill func()
	// delivering is set while its lines steps run.
	delivering bool
}

// stop sends TERM now, and KILL unless the program is gone in time.
func (c *child) stop(t lang.Task, why error) {
	if c.stopped != nil {
		return
	}
	c.stopped = why
	c.callOffKill = t.CleanUp(func(t lang.Task) {
		t.Notify(protocol.Stop{Process: c.process})
		if lang.Sleep(t, limits.TermGrace) == nil {
			t.Notify(protocol.Stop{Process: c.process, Force: true})
		}
	})
}

// drain waits for the end of a program whose output nobody wants any more.
func (c *child) drain(t lang.Task) {
	for {
		var piece protocol.Piece
		if t.Call(protocol.Read{Process: c.process}, &piece) != nil || piece.Exit != nil {
			c.callOffKill()
			return
		}
	}
}

// read collects the program's output, or hands it to the lines steps.
func (c *child) read(t lang.Task) finished {
	var stdout, stderr strings.Builder
	lines := lineBuffer{limit: c.maxOutput}
	end := finished{started: true}
	for end.exit == nil && end.err == nil {
		var piece protocol.Piece
		if end.err = t.Call(protocol.Read{Process: c.process}, &piece); end.err != nil {
			break
		}
		end.exit = piece.Exit
		room := c.maxOutput - stdout.Len() - stderr.Len()
		switch {
		case c.lines != nil:
			end.err = c.deliver(t, lines.add(piece))
			if piece.Stderr != "" { // Only the latest is kept, to explain a failure.
				stderr.Reset()
				stderr.WriteString(piece.Stderr)
			}
		case len(piece.Stdout)+len(piece.Stderr) > room:
			c.stop(t, fmt.Errorf(messages.TooMuchOutput, c.Argv[0], c.maxOutput))
			fallthrough
		default:
			stdout.WriteString(cut(piece.Stdout, room))
			stderr.WriteString(cut(piece.Stderr, room))
		}
	}
	end.stdout, end.stderr = c.hide(stdout.String()), c.hide(stderr.String())
	switch {
	case end.cancelled():
	case c.stopped != nil:
		end.err = c.stopped
		if end.exit != nil {
			end.exit = &protocol.Exit{Signal: "SIGTERM"} // Its own code would hide that it was cut short.
		}
	case end.err == nil:
		end.err = c.judge(end)
	}
	return end
}

func (c *child) deliver(t lang.Task, lines []string) error {
	c.delivering = true
	defer func() { c.delivering = false }()
	for i, line := range lines {
		// A flood must leave room for the events that wait.
		if i%linesAtOnce == linesAtOnce-1 {
			if err := lang.Sleep(t, 0); err != nil {
				return err
			}
		}
		if c.killed {
			break
		}
		if err := c.lines(t, map[string]any{"line": c.hide(line)}); err != nil {
			return err
		}
	}
	return nil
}

// judge turns a bad exit into an error, quoting the last that the program said.
func (c *child) judge(end finished) error {
	switch {
	case end.exit.Signal != "":
		return fmt.Errorf(messages.EndedBySignal, c.Argv[0], end.exit.Signal)
	case end.exit.Code == 0:
		return nil
	}
	said := cmp.Or(strings.TrimSpace(end.stderr), strings.TrimSpace(end.stdout))
	if said != "" {
		said = " (" + prose.Clip(said[strings.LastIndexByte(said, '\n')+1:], 200) + ")"
	}
	return fmt.Errorf(messages.BadExitCode, c.Argv[0], end.exit.Code, said)
}
