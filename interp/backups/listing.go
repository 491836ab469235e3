package backups

import (
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A state is a file's mode, its size, and the times of the last change to its content and to anything about it, as find prints them:
// "-rw-r--r-- 12 1798917309.5000000000 1798917309.5000000000". No program can set the second time. A folder has only its mode.
type state string

const (
	absent state = ""
	// unknown is the state after a call that did not finish. It is the same as no other.
	unknown state = "?"
)

func stateOf(info fs.FileInfo) state {
	permissions, stamp := info.Mode().Perm().String()[1:], func(t time.Time) string { return fmt.Sprintf("%d.%09d0", t.Unix(), t.Nanosecond()) }
	kind := "-"
	switch {
	case info.IsDir():
		return state("d" + permissions + " 0 0 0")
	case info.Mode()&fs.ModeSymlink != 0:
		kind = "l"
	case !info.Mode().IsRegular():
		return absent
	}
	return state(kind + permissions + " " + strconv.FormatInt(info.Size(), 10) + " " + stamp(info.ModTime()) + " " + stamp(changeTime(info)))
}

// stateAt does not follow a link. What cannot be looked at counts as not there.
func stateAt(path string) state {
	info, err := os.Lstat(path)
	if err != nil {
		return absent
	}
	return stateOf(info)
}

func (s state) isFolder() bool { return strings.HasPrefix(string(s), "d") }
func (s state) isLink() bool   { return strings.HasPrefix(string(s), "l") }

// hasContent holds for a file and for a link.
func (s state) hasContent() bool { return s != absent && !s.isFolder() }

func (s state) field(i int) string { return append(strings.Fields(string(s)), "", "", "", "")[i] }

func (s state) size() int64 {
	size, _ := strconv.ParseInt(s.field(1), 10, 64) // What is absent has none.
	return size
}

func (s state) permissions() (mode fs.FileMode) {
	for _, letter := range s.field(0)[1:] {
		if mode <<= 1; !strings.ContainsRune("-ST", letter) {
			mode |= 1
		}
	}
	return mode
}

// isLike compares what a restore brings back, which the second time is not.
func (s state) isLike(other state) bool {
	return s.field(0) == other.field(0) && s.field(1) == other.field(1) && s.field(2) == other.field(2)
}

// A listing has the states of files, by their paths.
type listing map[string]state

// lineEnd follows each path in a listing's text. A line break would not do, as a name can have one.
const lineEnd = "//\n"

func (l listing) String() string {
	var text strings.Builder
	for path, s := range l {
		text.WriteString(string(s) + " " + path + lineEnd)
	}
	return text.String()
}

func parseListing(text string) listing {
	l := make(listing, strings.Count(text, lineEnd))
	for line := range strings.SplitSeq(text, lineEnd) {
		if fields := strings.SplitN(line, " ", 5); len(fields) == 5 {
			l[fields[4]] = state(line[:len(line)-len(fields[4])-1])
		}
	}
	return l
}

// listTree lists all that is beneath a folder, on all cores. It gives nil when that is more than most.
func listTree(root string, skip []string, most int) listing {
	var lock sync.Mutex
	var walkers sync.WaitGroup
	found, slots := listing{}, make(chan struct{}, runtime.GOMAXPROCS(0))
	var walk func(dir string)
	walk = func(dir string) {
		entries, _ := os.ReadDir(dir) // What cannot be listed counts as empty.
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.IsDir() && slices.Contains(skip, entry.Name()) })
		for _, entry := range entries {
			path := dir + "/" + entry.Name()
			s := stateAt(path)
			lock.Lock()
			if s != absent {
				found[path] = s
			}
			isFull := len(found) > most
			lock.Unlock()
			if isFull {
				return
			} else if !s.isFolder() {
				continue
			}
			select {
			case slots <- struct{}{}:
				walkers.Go(func() { walk(path); <-slots })
			default:
				walk(path)
			}
		}
	}
	walk(root)
	if walkers.Wait(); len(found) > most {
		return nil
	}
	return found
}
