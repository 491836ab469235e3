package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/host/wire"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// shownAs lists the requests that only put text before the person.
var shownAs = map[string]session.Kind{
	protocol.Status{}.Op(): session.Status, protocol.Print{}.Op(): session.Printed,
	protocol.Notify{}.Op(): session.Notice, protocol.Fill{}.Op(): session.Draft,
}

// perform does what the bridge would.
func (c *Client) perform(r *protocol.Request, abandoned func() bool) (any, error) {
	if r.Op != (protocol.Env{}).Op() && !c.stage.Pack.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Ops, r.Op) }) {
		c.broken = fmt.Errorf("modctl has a bug: the engine asks to %s, which a plugin for this mod could not do", r.Op)
	}
	if kind, ok := shownAs[r.Op]; ok && !c.exited {
		c.see(kind, wire.Args[protocol.Print](r).Text)
	}
	switch r.Op {
	case protocol.Toast{}.Op():
		c.stage.Log.AddToast(c.stage.Pack, wire.Args[protocol.Toast](r).Text, c.exited)
	case protocol.Record{}.Op():
		c.see(session.Row, wire.Args[protocol.Record](r).Row)
	case protocol.Sleep{}.Op():
		c.sleep(time.Duration(wire.Args[protocol.Sleep](r).Millis)*time.Millisecond, abandoned)
	case protocol.Hold{}.Op():
		c.until(abandoned)
	case protocol.Idle{}.Op():
		c.until(func() bool { return !c.working || abandoned() })
	case protocol.Submit{}.Op():
		c.submit(wire.Args[protocol.Submit](r))
	case protocol.Session{}.Op():
		return c.facts(), nil
	case protocol.Env{}.Op():
		return c.stage.Env[wire.Args[protocol.Env](r).Name], nil
	case protocol.Start{}.Op():
		return c.start(wire.Args[protocol.Start](r)), nil
	case protocol.Read{}.Op():
		return c.read(c.processes[wire.Args[protocol.Read](r).Process], abandoned), nil
	case protocol.Stop{}.Op():
		if stop := wire.Args[protocol.Stop](r); stop.Force {
			c.processes[stop.Process].Kill()
		} else {
			c.processes[stop.Process].Terminate()
		}
	case protocol.Command{}.Op():
		c.offer("/"+wire.Args[protocol.Command](r).Name, wire.Args[protocol.Command](r))
	case protocol.Tool{}.Op():
		c.offer(wire.Args[protocol.Tool](r).Name, wire.Args[protocol.Tool](r))
	case protocol.Open{}.Op():
		id := wire.Args[protocol.Open](r).ID
		c.closePane(id)
		c.panes = append(c.panes, id)
	case protocol.Close{}.Op():
		c.closePane(wire.Args[protocol.Close](r).ID)
	case protocol.Redraw{}.Op():
		c.drawings = nil
	default:
		return c.performOutside(r)
	}
	return nil, nil
}

func (c *Client) offer(name string, op protocol.Op) {
	c.offered[name] = op
	c.see(session.Offered, name)
}

// performOutside performs the requests that reach beyond the client.
func (c *Client) performOutside(r *protocol.Request) (any, error) {
	world := c.stage.World
	switch r.Op {
	case protocol.Load{}.Op():
		return world.Load(wire.Args[protocol.Load](r).Key), nil
	case protocol.Save{}.Op():
		return world.Save(wire.Args[protocol.Save](r)), nil
	case protocol.Fetch{}.Op():
		if response := world.Fetch(wire.Args[protocol.Fetch](r)); response != nil {
			return response, nil
		}
		return nil, errors.New("it is down")
	case protocol.Model{}.Op():
		if text, ok := world.AskSmallModel(wire.Args[protocol.Model](r).Prompt); ok {
			return text, nil
		}
		return nil, errors.New("the test does not say what the small model answers")
	case protocol.Which{}.Op():
		if name := wire.Args[protocol.Which](r).Name; slices.Contains(c.stage.Programs.Names(), name) {
			return "/usr/bin/" + name, nil
		}
	case protocol.Stat{}.Op():
		if path := wire.Args[protocol.Stat](r).Path; c.mayRead(path) {
			return c.onOwnClock(disk.Stat(path)), nil
		}
	case protocol.List{}.Op():
		if path := wire.Args[protocol.List](r).Path; c.mayRead(path) {
			return disk.List(path), nil
		}
	case protocol.ReadFile{}.Op():
		if path := wire.Args[protocol.ReadFile](r).Path; c.mayRead(path) {
			return disk.Read(path)
		}
	case protocol.WriteFile{}.Op():
		op := wire.Args[protocol.WriteFile](r)
		if !c.stage.Owns(op.Path) && !disk.Within(c.stage.Env["HOME"], op.Path) {
			return nil, ErrWritesOutside
		}
		c.written[filepath.Clean(op.Path)] = c.now
		c.see(session.Note, "a file is written: "+op.Path)
		return nil, disk.Write(op)
	}
	return nil, nil
}

// mayRead keeps a test's outcome from depending on the computer that it runs on.
func (c *Client) mayRead(path string) bool {
	return c.stage.Owns(path) || disk.Within(c.stage.Env["HOME"], path) ||
		slices.ContainsFunc(c.stage.Pack.Hello(nil).Mods, func(m protocol.Mod) bool { return disk.Within(m.Dir, path) })
}

// onOwnClock dates a file by the virtual clock: at its last write in the session, or else at the start.
func (c *Client) onOwnClock(info *protocol.FileInfo) *protocol.FileInfo {
	if info != nil {
		info.ModifiedMillis = float64(cmp.Or(c.written[info.RealPath], startTime).UnixMilli())
	}
	return info
}

func (c *Client) configDir() string { return filepath.Join(c.stage.Env["HOME"], ".claude") }

func (c *Client) start(op protocol.Start) protocol.Started {
	launch := session.Launch{Argv: op.Argv, Stdin: op.Stdin, Dir: op.Dir, Env: map[string]string{
		"CLAUDECODE": "1", "CLAUDE_PID": "4242", "CLAUDE_CODE_SESSION_ID": c.sessionID(), "CLAUDE_PROJECT_DIR": c.stage.Dir,
	}}
	maps.Copy(launch.Env, op.Env)
	if !filepath.IsAbs(launch.Dir) {
		launch.Dir = filepath.Join(c.stage.Dir, launch.Dir)
	}
	if _, err := os.Stat(launch.Dir); err != nil {
		return protocol.Started{Missing: "cwd"}
	}
	process := c.stage.Programs.Start(launch)
	if process == nil {
		text := fmt.Sprintf("(%[1]s counts as not installed. To install it, write: program %[1]s answers)", launch.Name())
		c.stage.Log.Add(session.Happening{Kind: session.Note, Text: text, Launch: launch})
		return protocol.Started{Missing: "program"}
	}
	id := c.newID("process")
	c.processes[id] = process
	return protocol.Started{Process: id}
}

func (c *Client) read(process *session.Process, abandoned func() bool) (piece protocol.Piece) {
	c.until(func() (ready bool) {
		if !abandoned() {
			piece, ready = process.Read()
		}
		return ready || abandoned()
	})
	return piece
}

// ErrWritesOutside is a limit of the simulator, and no fault of the mod's.
var ErrWritesOutside = errors.New("a test writes only in its own folder and home")
