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
	"github.com/modctl/modctl/interp/backups"
	"github.com/modctl/modctl/interp/protocol"
)

func (c *client) fileHandlers() host.Handlers {
	store := backups.Open(c.stage.ConfigDir(), func() time.Time { return c.now })
	return append(host.Handlers{
		host.Handle(func(op protocol.Watch) (any, error) {
			op.Places = slices.DeleteFunc(op.Places, func(place protocol.Place) bool { return !c.isWritable(place.Path) })
			return store.Watch(op)
		}),
		host.Give(c.stat),
		host.Give(func(op protocol.List) []protocol.Entry { return host.List(c.readable(op.Path)) }),
		host.Handle(func(op protocol.ReadFile) (any, error) { return host.ReadFile(c.readable(op.Path)) }),
		host.Handle(c.writeFile),
	}, host.Backups(store)...)
}

func (c *client) writeFile(op protocol.WriteFile) (any, error) {
	if !c.isWritable(op.Path) {
		c.see(session.OutOfBounds, op.Path)
		return nil, errors.New("a test writes only in its own folder and home")
	}
	c.see(session.Written, op.Path)
	defer c.stamp(filepath.Clean(op.Path), true)
	return nil, host.WriteFile(op)
}

func (c *client) isWritable(path string) bool {
	return c.stage.Owns(path) || disk.Within(c.stage.Env["HOME"], path)
}

// readable turns a path outside the test and its mods into "", where nothing is, so that no outcome depends on the computer.
func (c *client) readable(path string) string {
	if c.isWritable(path) || slices.ContainsFunc(c.stage.Pack.Hello(nil).Mods, func(m protocol.Mod) bool { return disk.Within(m.Dir, path) }) {
		return path
	}
	return ""
}

// A stamp dates a version of a file by the virtual clock.
type stamp struct {
	sum [sha256.Size]byte
	at  time.Time
}

// stat dates a file by the virtual clock: its last change in the session, or else the session's start.
func (c *client) stat(op protocol.Stat) *protocol.FileInfo {
	info := host.Stat(c.readable(op.Path))
	if info != nil {
		info.ModifiedMillis = float64(c.stamp(info.RealPath, false).UnixMilli())
	}
	return info
}

// stamp returns when a file last changed, whoever has changed it.
// Each change is dated later than the one before, even while the clock stands still.
func (c *client) stamp(path string, isWritten bool) time.Time {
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

// stampFiles dates the changes that the test has made to its files. It must run before the clock moves on.
func (c *client) stampFiles() {
	if c.stage.Pack.AsksFor(protocol.Stat{}.Op()) {
		_ = filepath.WalkDir(c.stage.Root, func(path string, _ fs.DirEntry, _ error) error { c.stamp(path, false); return nil }) // It stops at nothing.
	}
}
