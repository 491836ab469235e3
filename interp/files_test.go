//go:build linux

package interp_test

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/dev/pwshtest"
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
			bash := exec.CommandContext(t.Context(), "bash", "-c", line)
			bash.Dir, bash.Env = dir, []string{"PATH=/usr/bin:/bin"}
			want := touched(t, folders, func() { _ = bash.Run() }) // grep and diff fail by design.
			if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("%s\n%s", line, diff)
			}
		}
	})
}

var powerShellCommands = []string{
	"Get-Content A", "gc -Tail 1 -Path A,B", "Get-Content -LiteralPath:A -Raw | Set-Content N", "Set-Content A B", "Set-Content -Value A -Path N", "Add-Content A,B text",
	"'A' | Out-File N", "'A' > N", "'A' | Tee-Object N", "Copy-Item A N", "Copy-Item -Destination N -Path A", "Copy-Item A,B into", "Remove-Item A,B", "ri A -WhatIf",
	"Clear-Content A", "New-Item N -Value A", "New-Item -Path into -Name N", "Select-String text A", "sls -Path A -Pattern B", "Get-FileHash A", "Import-Csv A | Export-Csv N",
	"Test-Path A", "Get-Item A", "Write-Output A", "Get-ChildItem", "Get-ChildItem -Filter *.txt | Get-Content", "Get-ChildItem *.md | Remove-Item", "Get-Content *.txt",
	"Get-ChildItem *.txt | % { Get-Content $_.FullName }", "$f = 'A'; Get-Content $f", "foreach ($f in 'A','B') { Remove-Item $f }", "Get-Content (Join-Path into ../A)",
	`[IO.File]::ReadAllText("$PWD/A")`, `[IO.File]::WriteAllText("$PWD/N", 'A')`, "$p = @{ Path = 'A'; Destination = 'N' }; Copy-Item @p", "head -n 1 A > N",
}

func TestFilesAgreeWithRealPowerShell(t *testing.T) {
	pwsh := pwshtest.Command(t, "while ($line = [Console]::ReadLine()) { $null = Invoke-Expression $line; [Console]::WriteLine('Over.') }")
	in, inErr := pwsh.StdinPipe()
	out, outErr := pwsh.StdoutPipe()
	if err := errors.Join(inErr, outErr, pwsh.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = in.Close(), pwsh.Wait() }()
	h, printed := enginetest.New(t, "hooks: [{tool: Bash, do: {deny: '${{ toJSON([e.reads, e.writes]) }}'}}]", nil), bufio.NewScanner(out)
	for _, command := range powerShellCommands {
		for _, start := range []string{"", `Set-Location sub; `} {
			dir, _ := filepath.EvalSymlinks(t.TempDir())
			folders := []string{dir, dir + "/into", dir + "/sub", dir + "/sub/into"}
			_, _ = os.MkdirAll(folders[1], 0o777), os.MkdirAll(folders[3], 0o777)
			for _, name := range []string{"a.txt", "b.txt", "c.md", "sub/a.txt", "sub/b.txt", "sub/c.md"} {
				_ = os.WriteFile(dir+"/"+name, []byte("text\nmore\n"), 0o666)
			}
			line := start + regexp.MustCompile(`\b[ABN]\b`).ReplaceAllStringFunc(command, strings.NewReplacer("A", "a.txt", "B", "b.txt", "N", "new").Replace)
			if start != "" && strings.Contains(line, "$PWD") {
				line = strings.ReplaceAll(line, "$PWD", dir)
			}
			var got [2][]string
			_ = json.Unmarshal([]byte(h.In(dir, dir).Judge(fields{"tool": "PowerShell", "command": line}).Reason), &got)
			want := touched(t, folders, func() {
				for fmt.Fprintf(in, "Set-Location '%s'; %s\n", dir, line); printed.Scan() && printed.Text() != "Over."; {
					continue
				}
			})
			// PowerShell opens a file that it writes for reading too, to see its encoding.
			want[0] = slices.DeleteFunc(want[0], func(file string) bool { return slices.Contains(want[1], file) })
			if diff := cmp.Diff(want, got, cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("%s\n%s", line, diff)
			}
		}
	}
}

// touched returns the files in some folders that are read and written during some work.
func touched(t enginetest.T, folders []string, work func()) [2][]string {
	const changes = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE
	watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		t.Fatalf("%v", err)
	}
	defer func() { _ = unix.Close(watcher) }()
	byWatch := map[uint32]string{}
	for _, folder := range folders {
		watch, _ := unix.InotifyAddWatch(watcher, folder, changes|unix.IN_CLOSE_NOWRITE)
		byWatch[uint32(watch)] = folder
	}
	work()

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
