//go:build linux

package interp_test

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
)

// In these commands, A and B stand for files that are there, and N for one that is not.
var fileCommands = []string{
	"cat A B", "head -n 1 A", "tail -c 5 A", "wc -w A B", "grep -e text A B", "grep -m 1 N A", "grep -f A B", "sed -n 1p A", "sed -e s/t/N/ A B",
	"sed -i s/t/x/ A", "awk -F N '{print $1}' A", "sort -k 1 -o N A", "sort A B", "uniq A N", "cut -d N -f 1 A", "cmp A B", "diff A B", "md5sum A",
	"cp A N", "cp A B", "cp -v A into", "cp -t into A B", "install -m 644 A N", "rm -f A B", "touch N", "touch -r A N", "truncate -s 1 A",
	"chmod 600 A", "chmod -w A", "dd if=A of=N", "tar cf N A B", "tee N < A", "tee -a A < B", "cat < A > N", "echo A B >> N", "base64 A 2> N",
	"ls -l A", "stat A", "test -f A", "echo A", "printf %s A", "basename A", "du A", "cat *.txt", "wc -w into/../*.txt", "perl -ne print A",
	"env X=A cat B", "timeout 5 nice head A", "bash -c 'cat A > N'", "f=A; cat $f", "for f in A B; do head $f; done", "echo A | xargs cat",
}

// TestFilesAgreeWithRealPrograms compares e.reads and e.writes with what the kernel reports.
func TestFilesAgreeWithRealPrograms(t *testing.T) {
	h := enginetest.New(t, "hooks: [{tool: Bash, do: {deny: '${{ toJSON([e.reads, e.writes]) }}'}}]", nil)
	scratch, _ := filepath.EvalSymlinks(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		for range 4 {
			dir, _ := os.MkdirTemp(scratch, "") //nolint:usetesting // A rapid.T has no TempDir.
			folders := []string{dir, dir + "/into", dir + "/sub", dir + "/sub/into"}
			for _, folder := range folders {
				_ = os.Mkdir(folder, 0o777)
			}
			names := rapid.Permutation([]string{"a.txt", "b.txt", "c.md", "d-1"}).Draw(t, "names")
			for _, name := range names {
				_, _ = os.WriteFile(dir+"/"+name, []byte("text "+name+"\n"), 0o666), os.WriteFile(dir+"/sub/"+name, []byte("text "+name+"\n"), 0o666)
			}
			spelt := rapid.SampledFrom([]string{"", "./", "into/../", dir + "/sub/"})
			command := rapid.SampledFrom(fileCommands).Draw(t, "command")
			command = strings.NewReplacer("-F N", "-F n", "-d N", "-d n", "/N/", "/n/", "X=A", "X="+names[0],
				"A", spelt.Draw(t, "a")+names[0], "B", spelt.Draw(t, "b")+names[1], "N", spelt.Draw(t, "n")+"new").Replace(command)
			line := rapid.SampledFrom([]string{"", "cd sub && ", "(cd into); ", "cd into; cd ../sub; "}).Draw(t, "start") + command

			var got [2][]string
			if err := json.Unmarshal([]byte(h.In(dir, dir).Judge(fields{"tool": "Bash", "command": line}).Reason), &got); err != nil {
				t.Fatal(err)
			}
			want := touched(t, folders, line)
			if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("%s\n%s", line, diff)
			}
		}
	})
}

// touched runs a line in the first folder, and returns the files that it has read and written.
func touched(t *rapid.T, folders []string, line string) [2][]string {
	const changes = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE
	watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = unix.Close(watcher) }()
	byWatch := map[uint32]string{}
	for _, folder := range folders {
		watch, _ := unix.InotifyAddWatch(watcher, folder, changes|unix.IN_CLOSE_NOWRITE)
		byWatch[uint32(watch)] = folder
	}
	bash := exec.CommandContext(t.Context(), "bash", "-c", line)
	bash.Dir, bash.Env = folders[0], []string{"PATH=/usr/bin:/bin"}
	_ = bash.Run() // grep and diff fail by design.

	buffer, reads, writes := make([]byte, 1<<16), map[string]bool{}, map[string]bool{}
	size, _ := unix.Read(watcher, buffer)
	for events := buffer[:max(size, 0)]; len(events) > 0; {
		watch, mask, length := binary.NativeEndian.Uint32(events), binary.NativeEndian.Uint32(events[4:]), binary.NativeEndian.Uint32(events[12:])
		name := strings.TrimRight(string(events[unix.SizeofInotifyEvent:][:length]), "\x00")
		switch file := byWatch[watch] + "/" + name; {
		case mask&unix.IN_ISDIR != 0 || strings.HasPrefix(name, "sed"): // That is its temporary file.
		case mask&changes != 0:
			writes[file] = true
		default:
			reads[file] = true
		}
		events = events[unix.SizeofInotifyEvent+length:]
	}
	return [2][]string{slices.Collect(maps.Keys(reads)), slices.Collect(maps.Keys(writes))}
}
