package sim

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/protocol"
)

func (c *client) programHandlers() host.Handlers {
	return host.Handlers{
		host.Give(c.start),
		host.Defer(c.read),
		host.Do(func(op protocol.Stop) {
			if op.Force {
				c.processes[op.Process].Kill()
			} else {
				c.processes[op.Process].Terminate()
			}
		}),
		host.Give(func(op protocol.Which) *string {
			if slices.Contains(c.stage.Programs.Names(), op.Name) {
				return new("/usr/bin/" + op.Name)
			}
			return nil
		}),
	}
}

func (c *client) start(op protocol.Start) protocol.Started {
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

func (c *client) read(op protocol.Read, r *host.Request) {
	var piece protocol.Piece
	c.until(func() (ready bool) {
		if !r.IsAbandoned() {
			piece, ready = c.processes[op.Process].Read()
		}
		return ready || r.IsAbandoned()
	})
	r.Answer(piece, nil)
}
