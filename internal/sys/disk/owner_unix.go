//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// chownLike gives a path the owner and group of another file.
func chownLike(path string, model fs.FileInfo) error {
	owner := model.Sys().(*syscall.Stat_t)
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}
