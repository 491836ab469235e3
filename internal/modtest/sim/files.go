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
	look := func(path string, read func() (any, error)) (any, error) {
		if !c.mayRead(path) {
			return nil, nil
		}
		return read()
	}
	return host.Handlers{
		host.Handle(func(op protocol.Stat) (any, error) {
			return look(op.Path, func() (any, error) { return c.onOwnClock(host.Stat(op.Path)), nil })
		}),
		host.Handle(func(op protocol.List) (any, error) {
			return look(op.Path, func() (any, error) { return host.List(op.Path), nil })
		}),
		host.Handle(func(op protocol.ReadFile) (any, error) {
			return look(op.Path, func() (any, error) { return host.ReadFile(op.Path) })
		}),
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
