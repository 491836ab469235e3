//go:build unix

package backups_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/interp/protocol"
)

func (w *world) wantNames(what string, paths []string, want ...string) {
	w.t.Helper()
	var got []string
	for _, path := range paths {
		got = append(got, strings.TrimPrefix(path, w.root+"/"))
	}
	if !slices.Equal(got, want) {
		w.t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (w *world) stored(pattern string) []string {
	paths, _ := filepath.Glob(w.configDir + "/mods/backups/*/" + pattern)
	return paths
}

func TestLaterWorkIsLeftUnlessThePersonAgrees(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		w.shell("echo old > a; echo old > b")
		id := s.call("echo call > a; echo call > b; mkdir new; echo call > new/c")
		w.shell("echo mine > b; echo mine > new/d; echo mine > e")
		restored := s.undo(id, false)
		w.wantNames("back", restored.Back, "a")
		w.wantNames("removed", restored.Removed, "new/c")
		w.wantNames("newer", restored.Newer, "b")
		w.shell(`[ "$(cat a b new/* e | xargs)" = "old mine mine mine" ]`)

		replaced := s.undo(id, true).Replaced
		w.shell(`[ "$(cat b)" = old ]`)
		s.undo(replaced, false)
		w.shell(`[ "$(cat b)" = mine ]`)
	})
}

func TestNothingIsWrittenThroughALink(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		w.shell("mkdir docs ../outside; echo old > docs/a; echo old > b; echo theirs > ../outside/a")
		id := s.call("rm docs/a b")
		w.shell("rmdir docs; ln -s ../outside docs; ln -s ../outside/a b")
		restored := s.undo(id, true)
		w.wantNames("back", restored.Back, "b")
		w.wantNames("failed", restored.Failed, "docs/a")
		w.shell(`[ "$(cat ../outside/a)" = theirs ] && [ ! -L b ]`)
	})
}

func TestFilesComeBackIntoReadOnlyFolders(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		w.shell("mkdir -p docs/old; echo old > docs/a; echo old > docs/old/b; chmod -R a-w docs")
		defer w.shell("chmod -R u+w docs")
		before := w.tree()
		s.wantUndone(s.call("chmod -R u+w docs; rm -r docs/old; echo new > docs/a; chmod a-w docs"), before)
	})
}

func TestOneFileWithoutACopyCostsNoOther(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		if w.shell(`echo old > 'Müller\1'`); os.WriteFile(w.root+"/M\xfcller", nil, 0o666) != nil {
			w.t.Skip("this disk takes only names in UTF-8")
		}
		watch := s.watch()
		w.shell("rm M*1")
		if len(watch.Gaps) != 1 || !strings.Contains(watch.Gaps[0], "of M\uFFFDller,") {
			w.t.Errorf("the gaps are %q", watch.Gaps)
		}
		w.wantNames("back", s.undo(s.keep(watch.ID), false).Back, `Müller\1`)
	})
}

func TestAFileIsCopiedOnceAndForItsOwnerAlone(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		w.shell("echo old > a")
		s.call("true")
		s.call("true")
		if id := s.call("rm a"); len(w.stored("packs/*.tar")) != 1 || len(s.list()) != 1 || id == "" {
			w.t.Errorf("the store has %v", w.stored("*/*"))
		}
		w.check(filepath.WalkDir(w.configDir+"/mods/backups", func(path string, entry fs.DirEntry, _ error) error {
			info, err := entry.Info()
			if err == nil && info.Mode().Perm()&0o077 != 0 {
				w.t.Errorf("%s is %v", path, info.Mode())
			}
			return err
		}))
	})
}

func TestWhatIsTooLargeIsSaidBeforeTheCall(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		grow := func(name string, megabytes int64) {
			w.shell("touch " + name)
			w.check(os.Truncate(filepath.Join(w.root, name), megabytes<<20))
		}
		wantGap := func(text string) {
			if gaps := s.watch().Gaps; len(gaps) != 1 || !strings.Contains(gaps[0], text) {
				w.t.Errorf("want a gap with %q, got %q", text, gaps)
			}
		}
		grow("film.mov", 300)
		wantGap("No copy is kept of film.mov")
		for name := range strings.FieldsSeq("a b c d e") {
			grow(name, 250)
		}
		if wantGap("my project is too large"); w.stored("packs/*.tar") != nil {
			w.t.Error("it has copied some")
		}
	})
}

func TestAStoreThatCannotBeWrittenFailsTheWatch(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		w.shell("echo old > a; touch ../config/mods")
		if err := s.try(s.watchOp(), nil); err == nil || !strings.Contains(strings.ToLower(err.Error()), "not a directory") {
			w.t.Errorf("got %v", err)
		}
	})
}

func TestOldBackupsGoAndTheRestStayWhole(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		age := func(days int) {
			for _, path := range w.stored("*/*") {
				info, err := os.Stat(path)
				w.check(err)
				w.check(os.Chtimes(path, time.Time{}, info.ModTime().AddDate(0, 0, -days)))
			}
		}
		w.shell("echo old > a; echo old > b")
		s.call("rm a")
		age(20)
		s = w.start(backEnd)
		second := s.call("rm b") // Its copy is as old as the first backup.
		age(20)
		w.check(s.try(prune{1 << 30}, nil))
		if all := s.list(); len(all) != 1 || all[0].ID != second {
			w.t.Fatalf("by age, these are left: %v", all)
		}
		w.wantNames("back", s.undo(second, false).Back, "b")

		age(1)
		s = w.start(backEnd)
		w.shell("echo new > b")
		third := s.call("rm b")
		w.check(s.try(prune{12_000}, nil))
		w.wantNames("back", s.undo(third, false).Back, "b")
		w.check(s.try(prune{0}, nil))
		if w.stored("packs/*.tar") != nil {
			w.t.Errorf("by size, these are left: %v", w.stored("*/*"))
		}
		w.wantNames("back", s.undo(s.call("rm b"), false).Back, "b")
	})
}

func TestABackupOfANewerFormatIsRefused(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		id := w.start(backEnd).call("touch a")
		w.check(os.WriteFile(w.stored("backups/*.json")[0], []byte(`{"format": 2}`), 0o600))
		if err := w.start(backEnd).try(protocol.Restore{Backup: id, Root: w.root}, nil); err == nil || !strings.Contains(err.Error(), "newer modctl") {
			w.t.Errorf("got %v", err)
		}
	})
}

// The text is that of format 1, and never changes.
func TestABackupOfTheFirstFormatOpens(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		key := sha256.Sum256([]byte(w.root))
		w.shell(fmt.Sprintf(`store=../config/mods/backups/%x; mkdir -p $store/backups $store/packs
			echo old > a; chmod 640 a; TZ=UTC touch -t 202001020304 a; tar -c -f $store/packs/p1.tar -C / "${PWD#/}/a"; rm a
			cat > $store/backups/b1.json <<END
{"format":1,"id":"b1","time":1798917309000,"label":"Tidy up","asOf":"a1","files":[
{"path":"$PWD/a","before":"-rw-r----- 4 1577934240.0000000000 1798917309.5000000000","after":"","pack":"p1"},
{"path":"$PWD/empty","before":"drwx------ 0 0 0","after":""}]}
END`, key[:6]))
		w.wantNames("back", w.start(backEnd).undo("b1", false).Back, "a", "empty")
		w.shell(`[ "$(cat a)" = old ] && [ -d empty ]`)
	})
}

// Such a plugin, as on Windows, keeps no modes and no links.
func TestAPluginWithoutTar(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	s := w.start("JavaScript", "without tools")
	w.shell("mkdir -p docs empty; echo old > docs/a; echo old > b; touch -t 202001020304 docs/a b; chmod 700 docs empty")
	before := w.tree()
	const damage = "rm -r docs empty; echo spoilt > b; mkdir new; touch new/c"
	s.undo(s.call(damage), false)
	w.want("after the undo", before)
	id := s.call(damage)
	w.check(s.try(prune{1 << 30}, nil))
	w.start("Go").undo(id, true)
	w.shell(`[ "$(cat docs/a b | xargs)" = "old old" ] && [ -d empty ] && [ ! -e new ]`)
	if w.check(s.try(prune{0}, nil)); slices.ContainsFunc(w.stored("packs/*"), func(path string) bool { return filepath.Base(path) != "index" }) {
		t.Errorf("these are left: %v", w.stored("packs/*"))
	}
}

func TestInAHomeFolderOnlyNamedFilesAreCovered(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		w.shell("echo old > named; echo old > other")
		op, watch := s.watchOp(), protocol.Watching{}
		op.Home, op.Places = w.root, append(op.Places, protocol.Place{Path: w.root + "/named", As: w.root + "/named"})
		if w.check(s.try(op, &watch)); len(watch.Gaps) != 1 || !strings.Contains(watch.Gaps[0], "only the files that a call names") {
			w.t.Errorf("the gaps are %q", watch.Gaps)
		}
		w.shell("rm named other")
		w.wantNames("back", s.undo(s.keep(watch.ID), false).Back, "named")
	})
}
