package claude

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// ErrNoNamespace is for a computer on which a test cannot have managed settings of its own.
var ErrNoNamespace = errors.New("managed settings are tested in a mount namespace, which needs Linux and unshare")

// Managed returns the words that run a command where Claude Code finds these managed settings.
// They lie over /etc for that command alone, and are kept in the folder scratch.
func Managed(ctx context.Context, scratch, settings string) ([]string, error) {
	dir := filepath.Join(scratch, "etc", filepath.Base(managedDir))
	if err := errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(filepath.Join(dir, "managed-settings.json"), []byte(settings), 0o666)); err != nil {
		return nil, err
	}
	// The programs are named in full, since a test has a PATH of its own.
	const script = `(cd "$0" && /bin/mount -t overlay overlay -o lowerdir=etc:/etc /etc) && exec "$@"`
	words := []string{"/usr/bin/unshare", "-rm", "/bin/sh", "-c", script, scratch}
	if exec.CommandContext(ctx, words[0], append(words[1:], "/bin/true")...).Run() != nil {
		return nil, ErrNoNamespace
	}
	return words, nil
}
