package cmdhook

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
)

// withCorrectedPaths gives a call for each path that Gemini may take its own for. It corrects a path only after its hooks have seen it.
func withCorrectedPaths(c call, cwd string) (calls []call, err error) {
	key := "file_path"
	if c.names["path"] != "" {
		key = "path"
	}
	written := textIn(c.input, key)
	if written == "" {
		return []call{c}, nil
	}
	paths := []string{withoutMark(cwd, strings.ReplaceAll(written, "\x00", ""))}
	if c.tool == "Edit" && c.input["old_string"] != "" && !filepath.IsAbs(paths[0]) && !disk.Exists(absolute(cwd, decoded(paths[0]))) {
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
			corrected.input = maps.Clone(c.input)
			corrected.input[key] = path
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
	if !isMarked || bare == "" || disk.Exists(absolute(cwd, path)) || rest == bare && disk.Exists(absolute(cwd, "@"+first)) {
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
