package sim

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/protocol"
)

func (c *Client) fileHandlers() host.Handlers {
	return host.Handlers{
		host.Give(func(op protocol.Stat) *protocol.FileInfo { return c.onOwnClock(host.Stat(c.readable(op.Path))) }),
		host.Give(func(op protocol.List) []protocol.Entry { return host.List(c.readable(op.Path)) }),
		host.Handle(func(op protocol.ReadFile) (any, error) { return host.ReadFile(c.readable(op.Path)) }),
		host.Handle(c.writeFile),
	}
}

func (c *Client) writeFile(op protocol.WriteFile) (any, error) {
	if !c.stage.Owns(op.Path) && !disk.Within(c.stage.Env["HOME"], op.Path) {
		c.see(session.OutOfBounds, op.Path)
		return nil, errors.New("a test writes only in its own folder and home")
	}
	c.written[filepath.Clean(op.Path)] = c.now
	c.see(session.Note, "a file is written: "+op.Path)
	return nil, host.WriteFile(op)
}

// readable turns a path outside the test and its mods into "", where nothing is, so that no outcome depends on the computer.
func (c *Client) readable(path string) string {
	if c.stage.Owns(path) || disk.Within(c.stage.Env["HOME"], path) ||
		slices.ContainsFunc(c.stage.Pack.Hello(nil).Mods, func(m protocol.Mod) bool { return disk.Within(m.Dir, path) }) {
		return path
	}
	return ""
}

// onOwnClock dates a file by the virtual clock: at its last write in the session, or else at the start.
func (c *Client) onOwnClock(info *protocol.FileInfo) *protocol.FileInfo {
	if info != nil {
		info.ModifiedMillis = float64(cmp.Or(c.written[info.RealPath], startTime).UnixMilli())
	}
	return info
}

func (c *Client) configDir() string { return filepath.Join(c.stage.Env["HOME"], ".claude") }
