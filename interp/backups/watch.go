package backups

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// A watch lasts for one call. Its file has the scope on the first line, then the listing, and an empty line to show that it is whole.
type watch struct {
	project
	scope
	id     string
	before listing
	// found is what the latest comparison has.
	found []difference
}

// A watch that keeps copies is open until its call has finished, or its changes have been made a backup. Any other is only noted.
const (
	openEnding  = ".open"
	notedEnding = ".noted"
)

// clockTick is the longest that the clock for files' times stands still.
const clockTick = 10 * time.Millisecond

// Watch implements the op.
func (s *Store) Watch(op protocol.Watch) (protocol.Watching, error) {
	if !filepath.IsAbs(s.dir) {
		return protocol.Watching{}, errors.New("neither CLAUDE_CONFIG_DIR nor a home folder is set")
	}
	w := &watch{project: s.project(op.Root), scope: scope{Watch: op}, id: newID()}
	ending, x := notedEnding, index(nil)
	if op.Keeps {
		// A younger one may belong to a call that is still running.
		w.settleAbandoned(strconv.FormatInt(time.Now().Add(-time.Hour).UnixMicro(), 36))
		ending, x = openEnding, w.readIndex()
	}
	counts := w.matcher(s.dir)
	withoutCopy := func(lines listing) (lacking listing) {
		for _, one := range lines {
			if op.Keeps && state(one).hasContent() && x[one] == "" && counts(one.path()) {
				lacking = append(lacking, one)
			}
		}
		return lacking
	}
	w.before = w.list(func(place protocol.Place) (listing, bool) { return w.listIfSmall(place, withoutCopy) })
	listed := time.Now()

	watching := protocol.Watching{ID: w.key + "/" + w.id}
	for _, folder := range w.Uncovered {
		watching.Gaps = append(watching.Gaps, fmt.Sprintf(messages.FolderNotCovered, w.knownAs(folder)))
	}
	gaps, err := w.copyFiles(slices.Compact(slices.Sorted(slices.Values(withoutCopy(w.before)))), x)
	if watching.Gaps = append(watching.Gaps, gaps...); err == nil {
		err = w.write("watches", w.id+ending, append(w.before.appendText([]byte(plainjson.Compact(w.scope)+"\n"), ""), lineEnd...))
	}
	s.watches[watching.ID] = w
	w.before.outlastTick(listed)
	return watching, err
}

// outlastTick waits if a file has only just changed, as a second change within the same tick would leave its state as it is.
func (l listing) outlastTick(listed time.Time) {
	recent := fmt.Sprintf("%.9f", float64(listed.Add(-2*clockTick).UnixNano())/1e9)
	for _, one := range l {
		if s := one.state(); s.hasContent() && string(s[strings.LastIndexByte(string(s), ' ')+1:]) >= recent {
			time.Sleep(clockTick - time.Since(listed))
			return
		}
	}
}

// listIfSmall gives up on a folder that is past the limits. That is noted for a day, as finding it out takes time.
func (w *watch) listIfSmall(place protocol.Place, withoutCopy func(listing) listing) (_ listing, ok bool) {
	sum := sha256.Sum256([]byte(plainjson.Compact([]any{place, w.Globs, w.Keeps})))
	note := hex.EncodeToString(sum[:8]) + ".large"
	if info, err := os.Stat(w.path("watches", note)); err == nil && time.Since(info.ModTime()) < 24*time.Hour {
		return nil, false
	} else if _, hasHome := beneath(strings.TrimSuffix(place.Path, "/"), filepath.ToSlash(disk.RealPath(w.Home))); hasHome && w.Home != "" {
		return nil, false
	}
	found, ok := listTree(place.Path, place.Skip, limits.MaxWatchedFiles)
	total := int64(0)
	for _, one := range withoutCopy(found) {
		if size := one.state().size(); size <= limits.MaxCopiedFileBytes {
			total += size
		}
	}
	if !ok || total > limits.MaxCopiedBytes {
		_ = w.write("watches", note, nil) // Without it, the next call finds out again.
		return nil, false
	}
	return found, true
}

// copyFiles packs some, and says which it cannot.
func (w *watch) copyFiles(files listing, x index) (gaps []string, err error) {
	var fresh listing
	var large, unreadable []string
	for _, one := range files {
		if one.state().size() > limits.MaxCopiedFileBytes {
			large = append(large, filepath.Base(one.path()))
		} else {
			fresh = append(fresh, one)
		}
	}
	err = w.pack(fresh, x)
	for _, one := range fresh {
		if x[one] == "" && stateAt(one.path()) != absent {
			unreadable = append(unreadable, filepath.Base(one.path()))
		}
	}
	if slices.Sort(large); large != nil {
		gaps = append(gaps, fmt.Sprintf(messages.FilesTooLarge, prose.Some(large)))
	}
	if slices.Sort(unreadable); unreadable != nil {
		gaps = append(gaps, fmt.Sprintf(messages.FilesUnreadable, prose.Some(unreadable)))
	}
	return gaps, err
}

// resume finds a watch by the ID that Watch has given, perhaps in another process.
func (s *Store) resume(name string) (*watch, error) {
	if w := s.watches[name]; w != nil {
		return w, nil
	}
	key, id, _ := strings.Cut(name, "/")
	w, err := project{s, key}.readWatch(id, openEnding)
	if err != nil {
		w, err = project{s, key}.readWatch(id, notedEnding)
	}
	if err == nil {
		s.watches[name] = w
	}
	return w, err
}

var errCutShort = errors.New("the list of files is not whole")

func (p project) readWatch(id, ending string) (*watch, error) {
	data, err := os.ReadFile(p.path("watches", id+ending))
	if err != nil {
		return nil, err
	}
	first, rest, _ := strings.Cut(string(data), "\n")
	lines := parseListing(rest)
	if len(lines) == 0 || lines[len(lines)-1] != "" {
		return nil, errCutShort
	}
	w := &watch{project: p, id: id, before: lines[:len(lines)-1]}
	return w, json.Unmarshal([]byte(first), &w.scope)
}

// Compare implements the op.
func (s *Store) Compare(op protocol.Compare) ([]protocol.FileChange, error) {
	w, err := s.resume(op.Watch)
	if err == nil {
		err = w.compare()
	}
	if err != nil {
		return nil, err
	}
	changes := summarize(w.found)
	for i := range changes {
		changes[i].Path = w.knownAs(changes[i].Path)
	}
	return changes, nil
}

func (w *watch) compare() (err error) {
	was, is := w.before, w.list(func(place protocol.Place) (listing, bool) {
		found, ok := listTree(place.Path, place.Skip, 2*limits.MaxWatchedFiles)
		if !ok {
			err = fmt.Errorf(messages.TooManyChanges, place.As)
		}
		return found, ok
	})
	restored, counts := w.restoredMeanwhile(), w.matcher(w.dir)
	if len(restored) == 0 {
		was, is = differing(was, is)
	}
	before, after := was.byPath(), is.byPath()
	maps.Copy(before, restored)
	w.found = nil
	note := func(path string) {
		d := difference{Path: path, Before: before[path], After: after[path]}
		if _, isRestored := restored[path]; d.Before != d.After && (!isRestored || !d.Before.isLike(d.After)) && counts(path) {
			w.found = append(w.found, d)
		}
	}
	for path := range before {
		note(path)
	}
	for path := range after {
		if _, isOld := before[path]; !isOld {
			note(path)
		}
	}
	slices.SortFunc(w.found, func(a, b difference) int { return strings.Compare(a.Path, b.Path) })
	if w.Keeps && w.found != nil {
		x := w.readIndex()
		for i, d := range w.found {
			w.found[i].Pack = x[lineOf(d.Before, d.Path)]
		}
	}
	return err
}

// restoredMeanwhile has what others have put back during the call, if that is older than the watch. Otherwise a
// guard would take a parallel call's restore for damage, and put the damage back.
func (w *watch) restoredMeanwhile() map[string]state {
	restored := map[string]state{}
	if latest, _ := os.ReadFile(w.path("backups", "restored")); !w.Keeps || string(latest) < w.id {
		return restored
	}
	isCovered := func(path string) bool {
		return slices.ContainsFunc(w.Places, func(place protocol.Place) bool {
			rest, ok := beneath(place.Path, path)
			return ok && (rest == "" || place.IsTree && !slices.Contains(w.Uncovered, place.Path))
		})
	}
	for _, id := range slices.DeleteFunc(w.ids("backups", ".json"), func(id string) bool { return id < w.id }) {
		if b, err := w.load(id); err == nil && b.Undoes != "" && b.Undoes < w.id {
			for _, d := range b.Files {
				if isCovered(d.Path) {
					restored[d.Path] = d.After
				}
			}
		}
	}
	return restored
}

// Backup implements the op.
func (s *Store) Backup(op protocol.Backup) error {
	w, err := s.resume(op.Watch)
	if err != nil {
		return err
	}
	return w.save(&backup{Label: op.Label, AsOf: w.id, Files: w.found})
}

// Unwatch implements the op.
func (s *Store) Unwatch(op protocol.Unwatch) {
	key, id, _ := strings.Cut(op.Watch, "/")
	p := project{s, key}
	if delete(s.watches, op.Watch); op.IsUnfinished {
		p.settle(id)
	}
	_ = os.Remove(p.path("watches", id+openEnding)) // It has one of the two endings.
	_ = os.Remove(p.path("watches", id+notedEnding))
	s.pruneIfDue()
}

// settleAbandoned settles the watches that have begun before a moment, except for this process's own.
func (p project) settleAbandoned(before string) {
	for _, id := range p.ids("watches", openEnding) {
		if id < before && p.watches[p.key+"/"+id] == nil {
			p.settle(id)
		}
	}
}

// settle makes a backup of what differs since a call that did not finish. Some of that may be later work, so a restore asks.
func (p project) settle(id string) {
	w, err := p.readWatch(id, openEnding)
	if err != nil || w.compare() != nil {
		return // Pruning removes it.
	}
	for i := range w.found {
		if w.found[i].After != absent {
			w.found[i].After = unknown
		}
	}
	if w.found == nil || p.save(&backup{Label: messages.UnfinishedCall, AsOf: id, Files: w.found}) == nil {
		_ = os.Rename(p.path("watches", id+openEnding), p.path("watches", id+notedEnding)) // Another session may have been quicker.
	}
}
