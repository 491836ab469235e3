//go:build unix

package backups

import (
	"time"

	"golang.org/x/sys/unix"
)

func setLinkTime(path string, t time.Time) error {
	stamp := unix.NsecToTimespec(t.UnixNano())
	return unix.UtimesNanoAt(unix.AT_FDCWD, path, []unix.Timespec{stamp, stamp}, unix.AT_SYMLINK_NOFOLLOW)
}
