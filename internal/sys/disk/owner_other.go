//go:build !unix

package disk

import "io/fs"

// chownLike has nothing to do where a new file takes its rights from its folder.
func chownLike(string, fs.FileInfo) error { return nil }
