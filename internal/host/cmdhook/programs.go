package cmdhook

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/procgroup"
	"github.com/modctl/modctl/interp/protocol"
)

// grace is how long a program has between TERM and KILL, when the hook ends before it.
const grace = 700 * time.Millisecond

type program struct {
	cmd    *exec.Cmd
	pieces chan protocol.Piece
	// exit is set when ended is closed.
	ended chan struct{}
	exit  protocol.Exit
}

func (r *runner) start(op protocol.Start) (_ protocol.Started, err error) {
	if r.ctx.Err() != nil {
		return protocol.Started{}, context.Cause(r.ctx)
	}
	if runtime.GOOS == "windows" {
		if op, err = startOnWindows(op, disk.Absolute(r.cwd, op.Dir)); err != nil {
			return protocol.Started{}, err
		}
	}
	if len(r.programs) == 0 {
		r.onFirstProgram()
	}
	cmd := exec.CommandContext(context.WithoutCancel(r.ctx), op.Argv[0], op.Argv[1:]...)
	p := &program{cmd: cmd, pieces: make(chan protocol.Piece), ended: make(chan struct{})}
	cmd.Dir, cmd.Stdin = disk.Absolute(r.cwd, op.Dir), strings.NewReader(op.Stdin)
	cmd.Env = append(cmd.Environ(), claude.Environ(op.Env)...)
	stdout := &stream{send: func(text string) { p.pieces <- protocol.Piece{Stdout: text} }}
	stderr := &stream{send: func(text string) { p.pieces <- protocol.Piece{Stderr: text} }}
	// A child that it leaves behind may hold the pipes open.
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, stderr, time.Second
	procgroup.Lead(cmd)
	if info, err := os.Stat(cmd.Dir); err != nil || !info.IsDir() {
		return protocol.Started{Missing: "cwd"}, nil //nolint:nilerr // The engine says so.
	}
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return protocol.Started{Missing: "program"}, nil
	} else if err != nil {
		return protocol.Started{}, err
	}
	go func() {
		_ = cmd.Wait() // Its state tells how it ended.
		_ = procgroup.Kill(cmd)
		stdout.flush()
		stderr.flush()
		p.exit.Code = cmd.ProcessState.ExitCode()
		if p.exit.Code < 0 {
			p.exit.Signal = strings.TrimPrefix(cmd.ProcessState.String(), "signal: ")
		}
		close(p.ended)
	}()
	name := fmt.Sprint(len(r.programs))
	r.programs[name] = p
	return protocol.Started{Process: name}, nil
}

func (p *program) read(ctx context.Context) (any, error) {
	select {
	case piece := <-p.pieces:
		return piece, nil
	case <-p.ended:
		return protocol.Piece{Exit: &p.exit}, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (p *program) signal(send func(*exec.Cmd) error) {
	select {
	case <-p.ended:
	default:
		_ = send(p.cmd) // It may have just ended.
	}
}

func (r *runner) stop(op protocol.Stop) {
	if op.Force {
		r.programs[op.Process].signal(procgroup.Kill)
	} else {
		r.programs[op.Process].signal(procgroup.Terminate)
	}
}

// endAll keeps any program from outliving the hook.
func (r *runner) endAll() {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	for _, p := range r.programs {
		p.signal(procgroup.Terminate)
	}
	for _, p := range r.programs {
		for piece, err := p.read(ctx); err == nil && piece.(protocol.Piece).Exit == nil; {
			piece, err = p.read(ctx)
		}
		p.signal(procgroup.Kill)
	}
}

// A stream hands on a program's output in whole characters.
type stream struct {
	send func(string)
	rest []byte
}

func (s *stream) Write(data []byte) (int, error) {
	s.rest = append(s.rest, data...)
	end := len(s.rest)
	for i := end - 1; i >= max(end-utf8.UTFMax, 0); i-- {
		if utf8.RuneStart(s.rest[i]) {
			if !utf8.FullRune(s.rest[i:]) {
				end = i
			}
			break
		}
	}
	s.send(string(s.rest[:end]))
	s.rest = slices.Clone(s.rest[end:])
	return len(data), nil
}

func (s *stream) flush() {
	if len(s.rest) > 0 {
		s.send(string(s.rest))
	}
}
