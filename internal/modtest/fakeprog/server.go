package fakeprog

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/protocol"
)

const pollInterval = 5 * time.Millisecond

// addedToGit matches the settings with which Claude Code runs a plugin's git.
var addedToGit = lazy.Regexp(`^(core\.(fsmonitor|hooksPath|askPass|alternateRefsCommand)|protocol\.ext\.allow|submodule\.recurse|` +
	`log\.showSignature|format\.pretty|mailmap\.blob|gc\.auto|maintenance\.auto|diff\.autoRefreshIndex|hook\.[^=]+)=`)

// A Server connects stand-ins to a test's made-up programs.
type Server struct {
	modctl, dir string
	programs    *session.Programs
	shell       func() session.Call
	listener    net.Listener
}

// Listen serves links to modctl that it puts in dir, and asks shell how Claude's current shell command turns out.
func Listen(modctl, dir string, programs *session.Programs, shell func() session.Call) (*Server, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{modctl, dir, programs, shell, listener}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go s.serve(conn)
		}
	}()
	return s, nil
}

// Close stops taking new stand-ins.
func (s *Server) Close() { _ = s.listener.Close() }

// Configure makes a client's environment find the stand-ins.
func (s *Server) Configure(env map[string]string) {
	env[addressVariable] = s.listener.Addr().String()
	env["PATH"] = s.dir + string(os.PathListSeparator) + env["PATH"]
	// Claude Code hands each shell command to this program, which does not run it.
	env["CLAUDE_CODE_SHELL_PREFIX"] = s.path(shellName)
	if runtime.GOOS == "windows" {
		env["CLAUDE_CODE_GIT_BASH_PATH"], env["CLAUDE_CODE_USE_POWERSHELL_TOOL"] = s.path(bashName), "1"
	}
}

// Install makes sure that each made-up program has its stand-in.
func (s *Server) Install() error {
	names, put := append(s.programs.Names(), shellName), os.Symlink
	if runtime.GOOS == "windows" {
		names, put = append(names, bashName), linkOrCopy
	}
	for _, name := range names {
		if err := put(s.modctl, s.path(name)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// linkOrCopy is for Windows, which lets few people make symbolic links, and nobody a hard one to another drive.
func linkOrCopy(from, to string) error {
	if disk.Exists(to) || os.Link(from, to) == nil {
		return nil
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, data, 0o777))
}

func (s *Server) path(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(s.dir, name)
}

func (s *Server) serve(conn net.Conn) {
	defer func() { _ = conn.Close() }()
	reports, orders := json.NewDecoder(conn), json.NewEncoder(conn)
	var launch session.Launch
	if reports.Decode(&launch) != nil || len(launch.Argv) == 0 {
		return
	}
	var process *session.Process
	if fromMod(launch) {
		for launch.Name() == "git" && len(launch.Argv) > 2 && launch.Argv[1] == "-c" && addedToGit().MatchString(launch.Argv[2]) {
			launch.Argv = slices.Delete(launch.Argv, 1, 3)
		}
		process = s.programs.Start(launch)
	}
	if process == nil {
		call := session.Call{Code: 127}
		if launch.Name() == bashName {
			call.Code = 0
		}
		if launch.Name() == shellName || launch.Name() == bashName && strings.Contains(strings.Join(launch.Argv, " "), shellName+".exe") {
			call = s.shell()
			time.Sleep(call.Takes)
			if err := call.ChangeFiles(); err != nil {
				call.Prints, call.Code = err.Error(), 1
			}
		}
		_ = orders.Encode(protocol.Piece{Stdout: call.Prints, Exit: &protocol.Exit{Code: call.Code}}) // It may be dead already.
		return
	}

	go func() {
		var report string
		for reports.Decode(&report) == nil {
			process.Terminate()
		}
		process.Kill() // The connection ends when the stand-in does.
	}()
	for {
		piece, ok := process.Read()
		if !ok {
			time.Sleep(pollInterval)
		} else if orders.Encode(piece) != nil || piece.Exit != nil {
			return
		}
	}
}
