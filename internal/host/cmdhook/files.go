package cmdhook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// mostFiles bounds those that one glob or folder counts for.
const mostFiles = 5000

// filesUnder lists the files that a client would read for a path, a folder or a glob.
func filesUnder(cwd, pattern string) (files []string, err error) {
	path := absolute(cwd, pattern)
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() {
		return []string{path}, nil
	}
	base, glob := path, "**"
	if err != nil {
		base, glob = doublestar.SplitPattern(filepath.ToSlash(path))
	}
	tooMany := fmt.Errorf("%s stands for more than %d files", pattern, mostFiles)
	err = doublestar.GlobWalk(os.DirFS(base), glob, func(name string, _ fs.DirEntry) error {
		if len(files) == mostFiles {
			return tooMany
		}
		if inFolders := "/" + name; !strings.Contains(inFolders, "/.git/") && !strings.Contains(inFolders, "/node_modules/") {
			files = append(files, filepath.Join(base, name))
		}
		return nil
	}, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if errors.Is(err, tooMany) {
		return files, err
	}
	return files, nil // What cannot be listed cannot be read either.
}

func absolute(cwd, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir() // Without one, it is taken for a name.
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(cwd, path)
}
