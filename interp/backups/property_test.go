//go:build unix

package backups_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/internal/dev/treetest"
	"github.com/modctl/modctl/interp/protocol"
)

var rounds = flag.Uint64("rounds", 15, "how many seeds each property is tried with")

var names = []string{"a", "b", "c d", "-é😀", "[x]*?", "line\nbreak", `back\slash`, strings.Repeat("long", 30)}

// changeTree makes some changes of every kind. Many are impossible, and so change nothing.
func (w *world) changeTree(dice *rand.Rand) {
	// anyPath leads through no link, so all stays inside the project.
	anyPath := func() string {
		path := w.root
		for {
			path += "/" + names[dice.IntN(2+dice.IntN(len(names)-1))]
			if info, err := os.Lstat(path); err != nil || !info.IsDir() || dice.IntN(3) == 0 {
				return path
			}
		}
	}
	for range 1 + dice.IntN(12) {
		path, other, content := anyPath(), anyPath(), fmt.Sprintf("%04d", dice.IntN(9999))
		info, err := os.Lstat(path)
		isLink := err == nil && info.Mode()&os.ModeSymlink != 0
		switch kind := dice.IntN(11); {
		case kind == 0 || isLink && kind > 5:
			_ = os.RemoveAll(path)
		case kind == 1:
			_ = os.Rename(path, other)
		case kind == 2:
			_, _ = os.Remove(path), os.Symlink(names[dice.IntN(3)], path)
		case kind <= 4:
			_, _ = os.Remove(path), os.Mkdir(path, 0o777)
		case kind == 5:
			_, _ = os.RemoveAll(path), os.WriteFile(path, nil, 0o666)
		case kind == 6:
			_ = os.Chmod(path, []os.FileMode{0o700, 0o755, 0o750}[dice.IntN(3)])
		case kind == 7 && err == nil: // As cp -p and unzip do, it leaves the time as it was.
			_, _ = os.WriteFile(path, []byte(content), 0o666), os.Chtimes(path, time.Time{}, info.ModTime())
		default:
			_ = os.WriteFile(path, []byte(strings.Repeat(content, 1+dice.IntN(2)*dice.IntN(5000))), 0o666)
		}
	}
}

func (w *world) tree() treetest.Tree { return treetest.Read(w.t, w.root) }

func (w *world) want(when string, want treetest.Tree) {
	w.t.Helper()
	if diff := cmp.Diff(want, w.tree()); diff != "" {
		w.t.Fatalf("%s, the tree differs (-want +got):\n%s", when, diff)
	}
}

// eachSeed goes on from the tree that the round before has left.
func (w *world) eachSeed(round func(dice *rand.Rand)) {
	for seed := range *rounds {
		dice := rand.New(rand.NewPCG(seed, 0))
		w.changeTree(dice) // It is the person's own work.
		round(dice)
	}
}

func (s *session) wantUndone(id string, before treetest.Tree) {
	s.t.Helper()
	after, restored := s.tree(), s.undo(id, false)
	if len(restored.Newer)+len(restored.Failed) > 0 {
		s.t.Errorf("not all is back: %+v", restored)
	}
	s.want("after the undo", before)
	s.undo(restored.Replaced, false)
	s.want("after undoing the undo", after)
}

func TestUndoGivesTheTreeAsItWas(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s := w.start(backEnd)
		w.eachSeed(func(dice *rand.Rand) {
			before, watch := w.tree(), s.watch().ID
			w.changeTree(dice)
			s.wantUndone(s.keep(watch), before)
		})
	})
}

// A plugin lists only what has changed in a folder of this size.
func TestUndoInALargeFolder(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.shell("mkdir -p many a/a/a b/a/a; echo 1 > a/a/a/a; echo 22 > b/a/a/a; cd many; seq 10000 | xargs touch")
	s := w.start("JavaScript")
	s.call("true")
	time.Sleep(2100 * time.Millisecond) // What has changed in the last two seconds is always listed.
	s.call("touch new")
	before := w.tree()
	s.wantUndone(s.call("mv a c; mv b a"), before)
	w.eachSeed(func(dice *rand.Rand) {
		before, watch := w.tree(), s.watch().ID
		w.changeTree(dice)
		s.undo(s.keep(watch), false)
		w.want("after the undo", before)
	})
}

// overlap begins two calls, of one session or of two, each of which changes the tree. It gives them in the order in which they end.
func (w *world) overlap(dice *rand.Rand, sessions []*session) (calls [2]call) {
	for i := range calls {
		s := sessions[dice.IntN(len(sessions))]
		calls[i] = call{s, w.tree(), s.watch().ID}
		w.changeTree(dice)
	}
	dice.Shuffle(2, func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
	return calls
}

type call struct {
	*session
	before treetest.Tree
	id     string
}

func (w *world) startAll() (sessions []*session) {
	for _, name := range slices.Sorted(maps.Keys(backEnds)) {
		sessions = append(sessions, w.start(name))
		sessions[len(sessions)-1].list()
	}
	return sessions
}

func TestParallelCallsAreUndoneByAnySession(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	sessions := w.startAll()
	w.eachSeed(func(dice *rand.Rand) {
		calls := w.overlap(dice, sessions)
		ids := []string{calls[0].keep(calls[0].id), calls[1].keep(calls[1].id)}
		for i, c := range calls {
			sessions[dice.IntN(2)].wantUndone(ids[i], c.before)
		}
	})
}

func TestParallelGuardsPutBackWhatWasThereFirst(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	sessions := w.startAll()
	w.eachSeed(func(dice *rand.Rand) {
		before := w.tree()
		for _, c := range w.overlap(dice, sessions) {
			c.finish(c.id, protocol.Restore{Watch: c.id})
		}
		// New files stay. One call may undo what the other has done to a folder's mode, which the first guard then cannot see.
		maps.DeleteFunc(before, func(_, about string) bool { return about[0] == 'd' })
		whole := w.tree()
		maps.Copy(whole, before)
		w.want("after both guards", whole)
	})
}

func TestAKillAtAnyPointLosesNothing(t *testing.T) {
	onBoth(t, func(w *world, backEnd string) {
		s, longest := w.start(backEnd), map[string]int{"Go": 1500, "JavaScript": 40_000}[backEnd]
		w.eachSeed(func(dice *rand.Rand) {
			killDuring := func(ops ...protocol.Op) {
				for _, op := range ops {
					s.send(op)
				}
				time.Sleep(time.Duration(dice.IntN(longest)) * time.Microsecond)
				s.kill()
				s = w.start(backEnd)
			}
			// newSince gives the backups that have come since a listing, newest first.
			newSince := func(old []protocol.BackupInfo) []protocol.BackupInfo {
				return slices.DeleteFunc(s.list(), func(b protocol.BackupInfo) bool { return len(old) > 0 && b.ID <= old[0].ID })
			}
			s.list()
			killDuring(s.watchOp())

			old, before, watch := s.list(), w.tree(), s.watch().ID
			w.changeTree(dice)
			after := w.tree()
			killDuring(protocol.Compare{Watch: watch}, protocol.Backup{Watch: watch}, protocol.Unwatch{Watch: watch})
			made := newSince(old)
			if len(made) == 0 {
				w.want("with no backup", before)
				return
			}

			killDuring(protocol.Restore{Backup: made[0].ID, Root: w.root, Overwrites: true})
			s.undo(made[0].ID, true)
			w.want("after the second try", before)
			for _, b := range newSince(made) {
				s.undo(b.ID, true)
			}
			w.want("after undoing both tries", after)
		})
	})
}
