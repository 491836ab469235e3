//go:build unix

package backups_test

import (
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/backups"
	"github.com/modctl/modctl/interp/protocol"
)

//go:embed testdata/session.js
var sessionScript string

// backEnds has the command that starts a session of each.
var backEnds = map[string][]string{}

func TestMain(m *testing.M) {
	if configDir := os.Getenv("BACKUPS_OF"); configDir != "" {
		serve(backups.Open(configDir, time.Now))
		return
	}
	flag.Parse()
	dir, err := os.MkdirTemp("", "modctl-backups-")
	mod := protocol.Mod{Name: "keep", File: "mod.yaml", Dir: "mod", Source: `hooks: [{changed: "*", after: {backup: It}}]`}
	if err = errors.Join(err, enginetest.WriteModules(dir, "keep", []protocol.Mod{mod}, sessionScript)); err != nil {
		log.Fatal(err)
	}
	backEnds["Go"], backEnds["JavaScript"] = os.Args[:1], []string{"node", filepath.Join(dir, "probe.js")}
	m.Run()
	_ = os.RemoveAll(dir)
}

type prune struct {
	Most int64 `json:"most"`
}

func (prune) Op() string { return "prune" }

type answer struct {
	Value json.RawMessage `json:"value,omitempty"`
	Error string          `json:"error,omitempty"`
}

func on[O protocol.Op](work func(O) (any, error)) func(json.RawMessage) (any, error) {
	return func(args json.RawMessage) (any, error) {
		var op O
		_ = json.Unmarshal(args, &op)
		return work(op)
	}
}

// serve is testdata/session.js in Go.
func serve(store *backups.Store) {
	ops := map[string]func(json.RawMessage) (any, error){
		"watch":   on(func(op protocol.Watch) (any, error) { return store.Watch(op) }),
		"compare": on(func(op protocol.Compare) (any, error) { return store.Compare(op) }),
		"backup":  on(func(op protocol.Backup) (any, error) { return true, store.Backup(op) }),
		"unwatch": on(func(op protocol.Unwatch) (any, error) { store.Unwatch(op); return true, nil }),
		"restore": on(func(op protocol.Restore) (any, error) { return store.Restore(op) }),
		"prune":   on(func(op prune) (any, error) { store.Prune(op.Most); return true, nil }),
		"backups": on(func(op protocol.Backups) (any, error) { return store.List(op.Root, 100), nil }),
	}
	for in := json.NewDecoder(os.Stdin); ; {
		var request protocol.Request
		if in.Decode(&request) != nil {
			return
		}
		var a answer
		value, err := ops[request.Op](request.Args)
		if a.Value, _ = json.Marshal(value); err != nil {
			a.Error = err.Error()
		}
		_ = json.NewEncoder(os.Stdout).Encode(a)
	}
}

// A world is a project and the folder with its backups.
type world struct {
	t               *testing.T
	root, configDir string
}

func newWorld(t *testing.T) *world {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	w := &world{t, filepath.Join(dir, "my project"), filepath.Join(dir, "config")}
	w.check(errors.Join(os.Mkdir(w.root, 0o777), os.Mkdir(w.configDir, 0o777)))
	return w
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func onBoth(t *testing.T, test func(w *world, backEnd string)) {
	t.Parallel()
	for name := range backEnds {
		t.Run(name, func(t *testing.T) { t.Parallel(); test(newWorld(t), name) })
	}
}

// A session is a process of one back end.
type session struct {
	*world
	cmd *exec.Cmd
	in  io.Writer
	out *json.Decoder
}

func (w *world) start(backEnd string, args ...string) *session {
	s := &session{world: w, cmd: exec.CommandContext(w.t.Context(), backEnds[backEnd][0], slices.Concat(backEnds[backEnd][1:], args)...)}
	s.cmd.Env, s.cmd.Stderr = []string{"PATH=" + os.Getenv("PATH"), "BACKUPS_OF=" + w.configDir}, os.Stderr
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	in, inErr := s.cmd.StdinPipe()
	out, outErr := s.cmd.StdoutPipe()
	w.check(errors.Join(inErr, outErr, s.cmd.Start()))
	s.in, s.out = in, json.NewDecoder(out)
	w.t.Cleanup(s.kill)
	return s
}

// kill ends its programs too.
func (s *session) kill() {
	if s.cmd.ProcessState == nil {
		_, _ = syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL), s.cmd.Wait()
	}
}

func (s *session) send(op protocol.Op) {
	s.check(json.NewEncoder(s.in).Encode(map[string]any{"op": op.Op(), "args": op}))
}

func (s *session) try(op protocol.Op, value any) error {
	var a answer
	s.send(op)
	if s.check(s.out.Decode(&a)); a.Error != "" {
		return errors.New(a.Error)
	} else if value == nil {
		return nil
	}
	return json.Unmarshal(a.Value, value)
}

func (s *session) watchOp() protocol.Watch {
	return protocol.Watch{Root: s.root, Cwd: s.root, Globs: []string{"*"}, Places: []protocol.Place{{Path: s.root, As: s.root, IsTree: true}}, Keeps: true}
}

func (s *session) watch() (w protocol.Watching) {
	s.t.Helper()
	s.check(s.try(s.watchOp(), &w))
	return w
}

// finish ends a call, with a step if it has changed something.
func (s *session) finish(watch string, step protocol.Op) (changes []protocol.FileChange) {
	s.t.Helper()
	if s.check(s.try(protocol.Compare{Watch: watch}, &changes)); len(changes) > 0 {
		s.check(s.try(step, nil))
	}
	s.check(s.try(protocol.Unwatch{Watch: watch}, nil))
	return changes
}

// keep ends a call with a backup, and gives its ID, if there is one.
func (s *session) keep(watch string) string {
	s.t.Helper()
	if len(s.finish(watch, protocol.Backup{Watch: watch, Label: "A call"})) == 0 {
		return ""
	}
	all := s.list() // It may start with one for another session's call, which has not finished.
	return all[slices.IndexFunc(all, func(b protocol.BackupInfo) bool { return b.Label == "A call" })].ID
}

// call runs a script in the project, as a call that is backed up.
func (s *session) call(script string) string {
	s.t.Helper()
	watch := s.watch().ID
	s.shell(script)
	return s.keep(watch)
}

func (s *session) list() (all []protocol.BackupInfo) {
	s.t.Helper()
	s.check(s.try(protocol.Backups{Root: s.root}, &all))
	return all
}

func (s *session) undo(id string, overwrites bool) (restored protocol.Restored) {
	s.t.Helper()
	if id != "" {
		s.check(s.try(protocol.Restore{Backup: id, Root: s.root, Overwrites: overwrites}, &restored))
	}
	return restored
}

func (w *world) shell(script string) {
	w.t.Helper()
	cmd := exec.CommandContext(w.t.Context(), "sh", "-ec", script)
	cmd.Dir = w.root
	if out, err := cmd.CombinedOutput(); err != nil {
		w.t.Fatalf("%s: %v: %s", script, err, out)
	}
}
