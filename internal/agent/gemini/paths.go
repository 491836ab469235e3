package gemini

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/disk"
)

// withCorrectedPaths gives a call for each path that Gemini may settle on, as it corrects a path only after its hooks have seen it.
func withCorrectedPaths(c agent.Call, cwd string) (calls []agent.Call, err error) {
	key := "file_path"
	if c.Names["path"] != "" {
		key = "path"
	}
	written := agent.TextIn(c.Input, key)
	if written == "" {
		return []agent.Call{c}, nil
	}
	paths := []string{withoutMark(cwd, strings.ReplaceAll(written, "\x00", ""))}
	if c.Tool == "Edit" && c.Input["old_string"] != "" && !filepath.IsAbs(paths[0]) && !disk.Exists(disk.Absolute(cwd, decoded(paths[0]))) {
		if found := filesEndingIn(cwd, paths[0]); found != nil {
			paths = found
		} else {
			err = fmt.Errorf("there is no file %s in %s, and Gemini CLI would look elsewhere; it needs the whole path", written, cwd)
		}
	}
	for _, path := range paths {
		// Its tools undo escapes such as %2E, some of them more than once.
		for last := ""; path != last; last, path = path, decoded(path) {
			corrected := c
			corrected.Input = maps.Clone(c.Input)
			corrected.Input[key] = path
			calls = append(calls, corrected)
		}
	}
	return calls, err
}

func decoded(path string) string {
	if plain, err := url.PathUnescape(path); err == nil {
		return plain
	}
	return path
}

// withoutMark takes off the @ of a mention, unless it is part of a name.
func withoutMark(cwd, path string) string {
	rest, isMarked := strings.CutPrefix(path, "@")
	bare := strings.TrimLeft(rest, `/\`)
	first, _, _ := strings.Cut(filepath.ToSlash(bare), "/")
	if !isMarked || bare == "" || disk.Exists(disk.Absolute(cwd, path)) || rest == bare && disk.Exists(disk.Absolute(cwd, "@"+first)) {
		return path
	}
	return bare
}

func filesEndingIn(dir, end string) (files []string) {
	end = strings.ReplaceAll(end, `\`, "/")
	// What cannot be listed cannot be found by Gemini either.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() && entry.Name() == filepath.Base(end) && strings.HasSuffix(filepath.ToSlash(path), end) {
			files = append(files, path)
		}
		return nil
	})
	return files
}

// mostFiles bounds those that one glob or folder counts for.
const mostFiles = 5000

// filesUnder lists the files that a client would read for a path, a folder or a glob.
func filesUnder(cwd, pattern string) (files []string, err error) {
	path := disk.Absolute(cwd, pattern)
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
