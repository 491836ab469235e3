package backups

import (
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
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

var kinds = map[fs.FileMode]byte{0: '-', fs.ModeDir: 'd', fs.ModeSymlink: 'l'}

// appendState adds nothing for what is neither file, link nor folder.
func appendState(text []byte, info fs.FileInfo) []byte {
	mode := info.Mode()
	kind := kinds[mode.Type()]
	if kind == 0 {
		return text
	}
	times := []time.Time{info.ModTime(), changeTime(info)}
	if runtime.GOOS == "windows" {
		// A plugin sees no more than this there.
		mode, times[0], times[1] = mode|0o666, times[0].Truncate(time.Millisecond), times[1].Truncate(time.Millisecond)
	}
	if text = append(append(text, kind), mode.Perm().String()[1:]...); mode.IsDir() {
		return append(text, " 0 0 0"...)
	}
	text = strconv.AppendInt(append(text, ' '), info.Size(), 10)
	for _, t := range times {
		text = strconv.AppendInt(append(text, ' '), t.Unix(), 10)
		// The leading 1 keeps the zeros after it, and gives way to the point.
		point := len(text)
		text = strconv.AppendInt(text, 10*(1e9+int64(t.Nanosecond())), 10)
		text[point] = '.'
	}
	return text
}

// stateAt does not follow a link. What cannot be looked at counts as not there.
func stateAt(path string) state {
	info, err := os.Lstat(path)
	if err != nil {
		return absent
	}
	return state(appendState(nil, info))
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

// A line is a state and a path, with a space between.
type line string

func lineOf(s state, path string) line { return line(string(s) + " " + path) }

// pathStart is where the fourth space ends.
func (l line) pathStart() (at int) {
	for range 4 {
		at += strings.IndexByte(string(l[at:]), ' ') + 1
	}
	return at
}

func (l line) state() state { return state(l[:max(l.pathStart()-1, 0)]) }
func (l line) path() string { return string(l[l.pathStart():]) }

// A listing has its lines in an order that stays while the folders do.
type listing []line

// lineEnd follows each path in a listing's text. A line break would not do, as a name can have one.
const lineEnd = "//\n"

// appendText adds a prefix to each line.
func (l listing) appendText(text []byte, prefix string) []byte {
	text = slices.Grow(text, 150*len(l))
	for _, one := range l {
		text = append(append(append(text, prefix...), one...), lineEnd...)
	}
	return text
}

// parseListing leaves out a last line that is cut short.
func parseListing(text string) listing {
	l := make(listing, 0, strings.Count(text, "\n"))
	for start, end := 0, 0; ; {
		length := strings.IndexByte(text[end:], '\n') + 1
		if end += length; length == 0 {
			return l
		} else if whole, ok := strings.CutSuffix(text[start:end], lineEnd); ok {
			l, start = append(l, line(whole)), end
		}
	}
}

func (l listing) byPath() map[string]state {
	states := make(map[string]state, len(l))
	for _, one := range l {
		states[one.path()] = one.state()
	}
	return states
}

// differing gives the lines of each listing that the other lacks. Most stand in the same order, and are passed over from both ends.
func differing(a, b listing) (onlyInA, onlyInB listing) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	without := func(some, others listing) listing {
		isOther := make(map[line]bool, len(others))
		for _, one := range others {
			isOther[one] = true
		}
		return slices.DeleteFunc(slices.Clone(some), func(one line) bool { return isOther[one] })
	}
	return without(a, b), without(b, a)
}

// listTree lists all that is beneath a folder, on all cores, unless that is more than most.
func listTree(root string, skip []string, most int) (_ listing, ok bool) {
	type folder struct {
		lines   listing
		beneath []*folder
	}
	var count atomic.Int64
	var walkers sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var walk func(f *folder, dir string)
	walk = func(f *folder, dir string) {
		if f.lines = listFolder(dir, skip); count.Add(int64(len(f.lines))) > int64(most) {
			return
		}
		for _, one := range f.lines {
			if !state(one).isFolder() {
				continue
			}
			inner := new(folder)
			f.beneath = append(f.beneath, inner)
			select {
			case slots <- struct{}{}:
				walkers.Go(func() { walk(inner, one.path()); <-slots })
			default:
				walk(inner, one.path())
			}
		}
	}
	folders := []*folder{{}}
	walk(folders[0], root)
	walkers.Wait()
	all := make(listing, 0, count.Load())
	for i := 0; i < len(folders); i++ {
		all, folders = append(all, folders[i].lines...), append(folders, folders[i].beneath...)
	}
	return all, len(all) <= most
}

// listFolder takes what cannot be listed for empty.
func listFolder(dir string, skip []string) listing {
	file, err := os.Open(dir)
	if err != nil {
		return nil
	}
	infos, _ := file.Readdir(-1)
	_ = file.Close()
	lines, text := make(listing, 0, len(infos)), make([]byte, 0, 256)
	for _, info := range infos {
		if text = appendState(text[:0], info); len(text) > 0 && (!info.IsDir() || !slices.Contains(skip, info.Name())) {
			lines = append(lines, line(append(append(append(append(text, ' '), dir...), '/'), info.Name()...)))
		}
	}
	return lines
}
