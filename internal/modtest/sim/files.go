package sim

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/textfile"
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
	c.see(session.Written, op.Path)
	defer c.stamp(filepath.Clean(op.Path), true)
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

// A stamp dates a version of a file by the virtual clock.
type stamp struct {
	sum [sha256.Size]byte
	at  time.Time
}

// onOwnClock gives a file the time of its last change in the session, or else that of the start.
func (c *Client) onOwnClock(info *protocol.FileInfo) *protocol.FileInfo {
	if info != nil {
		info.ModifiedMillis = float64(c.stamp(info.RealPath, false).UnixMilli())
	}
	return info
}

// stamp notices a change, whoever has made it. Each is later than the one before, even while the clock stands still.
func (c *Client) stamp(path string, isWritten bool) time.Time {
	content, _ := textfile.ReadFile(path) // A folder has none.
	old, isKnown := c.stamps[path]
	switch sum := sha256.Sum256(content); {
	case !isKnown && !c.stage.Owns(path) && !isWritten:
		c.stamps[path] = stamp{sum, startTime}
	case !isKnown || isWritten || sum != old.sum:
		c.stamps[path] = stamp{sum, slices.MaxFunc([]time.Time{c.now, old.at.Add(time.Millisecond)}, time.Time.Compare)}
	}
	return c.stamps[path].at
}

// stampFiles comes before the clock moves on, as a test may have changed its files.
func (c *Client) stampFiles() {
	if c.stage.Pack.AsksFor(protocol.Stat{}.Op()) {
		_ = filepath.WalkDir(c.stage.Root, func(path string, _ fs.DirEntry, _ error) error { c.stamp(path, false); return nil }) // It stops at nothing.
	}
}

func (c *Client) configDir() string { return filepath.Join(c.stage.Env["HOME"], ".claude") }
