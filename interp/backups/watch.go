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

// A watch lasts for one call. Its file has the scope on the first line, and then the listing.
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
	lacksCopy := func(path string, s state) bool {
		return op.Keeps && s.hasContent() && x.packOf(path, s) == "" && counts(path)
	}
	w.before = w.list(func(place protocol.Place) listing { return w.listIfSmall(place, lacksCopy) })
	listed := time.Now()

	watching := protocol.Watching{ID: w.key + "/" + w.id}
	for _, folder := range w.Uncovered {
		watching.Gaps = append(watching.Gaps, fmt.Sprintf(messages.FolderNotCovered, w.knownAs(folder)))
	}
	gaps, err := w.copyFiles(lacksCopy, x)
	if watching.Gaps = append(watching.Gaps, gaps...); err == nil {
		err = w.write("watches", w.id+ending, plainjson.Compact(w.scope)+"\n"+w.before.String())
	}
	s.watches[watching.ID] = w
	w.before.outlastTick(listed)
	return watching, err
}

// outlastTick waits if a file has only just changed, as a second change within the same tick would leave its state as it is.
func (l listing) outlastTick(listed time.Time) {
	recent := fmt.Sprintf("%.9f", float64(listed.Add(-2*clockTick).UnixNano())/1e9)
	for _, s := range l {
		if s.hasContent() && string(s[strings.LastIndexByte(string(s), ' ')+1:]) >= recent {
			time.Sleep(clockTick - time.Since(listed))
			return
		}
	}
}

// listIfSmall gives nil for a folder that is past the limits. That is noted for a day, as finding it out takes time.
func (w *watch) listIfSmall(place protocol.Place, lacksCopy func(string, state) bool) listing {
	sum := sha256.Sum256([]byte(plainjson.Compact([]any{place, w.Globs, w.Keeps})))
	note := hex.EncodeToString(sum[:8]) + ".large"
	if info, err := os.Stat(w.path("watches", note)); err == nil && time.Since(info.ModTime()) < 24*time.Hour {
		return nil
	} else if _, hasHome := beneath(strings.TrimSuffix(place.Path, "/"), filepath.ToSlash(disk.RealPath(w.Home))); hasHome && w.Home != "" {
		return nil
	}
	found, total := listTree(place.Path, place.Skip, limits.MaxWatchedFiles), int64(0)
	for path, s := range found {
		if lacksCopy(path, s) && s.size() <= limits.MaxCopiedFileBytes {
			total += s.size()
		}
	}
	if found == nil || total > limits.MaxCopiedBytes {
		_ = w.write("watches", note, "") // Without it, the next call finds out again.
		return nil
	}
	return found
}

// copyFiles packs those that have no copy yet, and says which it cannot.
func (w *watch) copyFiles(lacksCopy func(string, state) bool, x index) (gaps []string, err error) {
	fresh := listing{}
	var large, unreadable []string
	for path, s := range w.before {
		switch {
		case !lacksCopy(path, s):
		case s.size() > limits.MaxCopiedFileBytes:
			large = append(large, filepath.Base(path))
		default:
			fresh[path] = s
		}
	}
	err = w.pack(fresh, x)
	for path, s := range fresh {
		if x.packOf(path, s) == "" && stateAt(path) != absent {
			unreadable = append(unreadable, filepath.Base(path))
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

func (p project) readWatch(id, ending string) (*watch, error) {
	data, err := os.ReadFile(p.path("watches", id+ending))
	if err != nil {
		return nil, err
	}
	first, rest, _ := strings.Cut(string(data), "\n")
	w := &watch{project: p, id: id, before: parseListing(rest)}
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
	after := w.list(func(place protocol.Place) listing {
		found := listTree(place.Path, place.Skip, 2*limits.MaxWatchedFiles)
		if found == nil {
			err = fmt.Errorf(messages.TooManyChanges, place.As)
		}
		return found
	})
	restored, counts := w.restoredMeanwhile(), w.matcher(w.dir)
	maps.Copy(w.before, restored)
	w.found = nil
	note := func(path string) {
		d := difference{Path: path, Before: w.before[path], After: after[path]}
		if _, isRestored := restored[path]; d.Before != d.After && (!isRestored || !d.Before.isLike(d.After)) && counts(path) {
			w.found = append(w.found, d)
		}
	}
	for path := range w.before {
		note(path)
	}
	for path := range after {
		if _, isOld := w.before[path]; !isOld {
			note(path)
		}
	}
	slices.SortFunc(w.found, func(a, b difference) int { return strings.Compare(a.Path, b.Path) })
	if w.Keeps && w.found != nil {
		x := w.readIndex()
		for i, d := range w.found {
			w.found[i].Pack = x.packOf(d.Path, d.Before)
		}
	}
	return err
}

// restoredMeanwhile has what others have put back during the call, if that is older than the watch. Otherwise a
// guard would take a parallel call's restore for damage, and put the damage back.
func (w *watch) restoredMeanwhile() listing {
	restored := listing{}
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
		return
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
