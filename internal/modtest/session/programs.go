package session

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/modctl/modctl/interp/protocol"
)

// A Script says how a made-up program behaves.
type Script struct {
	// Argv is the program's name, and the arguments that its call starts with.
	Argv           []string
	Stdout, Stderr string
	Code           int
	KeepsRunning   bool
	IgnoresTerm    bool
}

// A Launch is how a program was started.
type Launch struct {
	Argv  []string
	Stdin string
	Env   map[string]string
	Dir   string
}

// Name is the program's name, without its folder.
func (l Launch) Name() string { return path.Base(strings.ReplaceAll(l.Argv[0], `\`, "/")) }

// Programs stands in for the programs that a mod starts, and is safe for concurrent use.
type Programs struct {
	log       *Log
	mu        sync.Mutex
	scripts   []Script
	processes []*Process
}

// NewPrograms returns a computer with nothing installed.
func NewPrograms(log *Log) *Programs { return &Programs{log: log} }

// Add installs a program, whose script wins over earlier ones.
func (ps *Programs) Add(script Script) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.scripts = append(ps.scripts, script)
}

// Names lists the installed programs.
func (ps *Programs) Names() []string {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	names := make([]string, len(ps.scripts))
	for i, script := range ps.scripts {
		names[i] = script.Argv[0]
	}
	return names
}

// Start runs a program, or returns nil for one that is not installed.
func (ps *Programs) Start(launch Launch) *Process {
	if !slices.Contains(ps.Names(), launch.Name()) {
		return nil
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	argv := append([]string{launch.Name()}, launch.Argv[1:]...)
	script := Script{Stderr: "the test does not say how this command answers\n", Code: 127}
	for _, s := range ps.scripts {
		if len(s.Argv) <= len(argv) && slices.Equal(s.Argv, argv[:len(s.Argv)]) {
			script = s
		}
	}
	p := &Process{name: launch.Name(), ignoresTerm: script.IgnoresTerm, log: ps.log}
	ps.processes = append(ps.processes, p)
	ps.log.Add(Happening{Kind: Started, Launch: launch})
	p.Print(protocol.Piece{Stdout: script.Stdout})
	p.Print(protocol.Piece{Stderr: script.Stderr})
	if !script.KeepsRunning {
		p.end(protocol.Exit{Code: script.Code})
	}
	return p
}

// Count is how many programs have been started.
func (ps *Programs) Count() int {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return len(ps.processes)
}

// Running lists the processes of this name that have not ended; the name "" fits all.
// It leaves out the first skip processes that were started.
func (ps *Programs) Running(name string, skip int) []*Process {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(ps.processes[skip:]), func(p *Process) bool {
		return name != "" && p.name != name || p.hasEnded()
	})
}

// A Process is one run of a made-up program.
type Process struct {
	name        string
	ignoresTerm bool
	log         *Log

	mu     sync.Mutex
	unread []protocol.Piece
	ended  bool
}

// Print makes the process write.
func (p *Process) Print(piece protocol.Piece) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended && piece != (protocol.Piece{}) {
		p.unread = append(p.unread, piece)
		p.ended = piece.Exit != nil
	}
}

func (p *Process) end(exit protocol.Exit) { p.Print(protocol.Piece{Exit: &exit}) }

func (p *Process) hasEnded() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.ended
}

// Terminate delivers TERM.
func (p *Process) Terminate() {
	if p.hasEnded() {
		return
	}
	p.log.Add(Happening{Kind: Terminated, Text: p.name})
	if !p.ignoresTerm {
		p.end(protocol.Exit{Signal: "SIGTERM"})
	}
}

// Kill delivers KILL.
func (p *Process) Kill() { p.end(protocol.Exit{Signal: "SIGKILL"}) }

// Read takes the next piece of output, if there is one.
func (p *Process) Read() (protocol.Piece, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.unread) == 0 {
		return protocol.Piece{}, false
	}
	piece := p.unread[0]
	if piece.Exit == nil {
		p.unread = p.unread[1:]
	}
	return piece, true
}
