package backups

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// Restore implements the op.
func (s *Store) Restore(op protocol.Restore) (protocol.Restored, error) {
	if op.Watch == "" {
		p := s.project(op.Root)
		b, err := p.load(op.Backup)
		if err != nil {
			return protocol.Restored{}, err
		}
		return p.restore(b, fmt.Sprintf(messages.UndoLabel, b.Label), op, knownFrom(op.Root))
	}
	w, err := s.resume(op.Watch)
	if err != nil {
		return protocol.Restored{}, err
	}
	op.Overwrites = true
	return w.restore(backup{AsOf: w.id, Files: withoutNewFiles(w.found)}, messages.RestoreLabel, op, w.knownAs)
}

// withoutNewFiles keeps the new ones that are in the way, in a folder that has taken the place of a file.
func withoutNewFiles(files []difference) (kept []difference) {
	isInTheWay := map[string]bool{}
	for _, d := range files {
		isInTheWay[d.Path] = d.Before.hasContent() || isInTheWay[path.Dir(d.Path)]
		if d.Before != absent || isInTheWay[d.Path] {
			kept = append(kept, d)
		}
	}
	return kept
}

// planRestore sorts the files of a backup. Each step leads from a file's state now to the one wanted, and has the pack with the latter.
func planRestore(files []difference, overwrites bool) (steps, newer, blocked []difference) {
	// A folder is sound if the way to it has only folders on it, or will have. What is seen beneath one that is still to be made is seen through a link.
	isSound, isToBeMade := map[string]bool{}, map[string]bool{}
	var look func(dir string) bool
	look = func(dir string) bool {
		if _, isKnown := isSound[dir]; !isKnown && dir != path.Dir(dir) {
			isSound[dir] = look(path.Dir(dir)) && (isToBeMade[path.Dir(dir)] || !stateAt(dir).hasContent())
			isToBeMade[dir] = isToBeMade[path.Dir(dir)]
		}
		return isSound[dir] || dir == path.Dir(dir)
	}
	for _, d := range files {
		dir, now := path.Dir(d.Path), absent
		if look(dir) && !isToBeMade[dir] {
			now = stateAt(d.Path)
		}
		step := difference{Path: d.Path, Before: now, After: d.Before, Pack: d.Pack}
		switch isAsLeft := now.isLike(d.After); {
		case now == d.Before || now.isLike(d.Before) && !isAsLeft && d.After != unknown:
		case !look(dir) || d.Before.hasContent() && d.Pack == "":
			blocked = append(blocked, step)
		case !isAsLeft && !overwrites:
			newer = append(newer, step)
		default:
			if steps = append(steps, step); d.Before.isFolder() {
				isSound[d.Path], isToBeMade[d.Path] = true, !now.isFolder()
			}
		}
	}
	return steps, newer, blocked
}

// restore first keeps what it replaces as a backup, which has the label.
func (p project) restore(b backup, label string, op protocol.Restore, known func(string) string) (protocol.Restored, error) {
	pathsOf := func(steps []difference) (paths []string) {
		for _, change := range summarize(steps) {
			paths = append(paths, known(change.Path))
		}
		return paths
	}
	steps, newer, failed := planRestore(b.Files, op.Overwrites)
	outcome := func(done []difference, replaced string) protocol.Restored {
		r := protocol.Restored{Newer: pathsOf(newer), Failed: pathsOf(failed), Replaced: replaced}
		for _, change := range summarize(done) {
			if change.Change == "deleted" {
				r.Removed = append(r.Removed, known(change.Path))
			} else {
				r.Back = append(r.Back, known(change.Path))
			}
		}
		return r
	}
	if op.IsTrial || steps == nil {
		return outcome(steps, ""), nil
	}
	x, fresh := p.readIndex(), listing(nil)
	for _, step := range steps {
		if step.Before.hasContent() && x[lineOf(step.Before, step.Path)] == "" {
			fresh = append(fresh, lineOf(step.Before, step.Path))
		}
	}
	if err := p.pack(fresh, x); err != nil {
		return protocol.Restored{}, err
	}
	replaced := backup{Label: label, AsOf: newID(), Undoes: b.AsOf}
	var safe, back []difference
	for _, step := range steps {
		kept := difference{step.Path, step.Before, step.After, x[lineOf(step.Before, step.Path)]}
		if step.Before.hasContent() && kept.Pack == "" {
			failed = append(failed, step)
		} else {
			safe, replaced.Files = append(safe, step), append(replaced.Files, kept)
		}
	}
	if err := p.save(&replaced); err != nil {
		return protocol.Restored{}, err
	} else if err := p.write("backups", "restored", []byte(replaced.ID)); err != nil {
		return protocol.Restored{}, err
	}
	p.apply(safe)
	for _, step := range safe {
		switch now := stateAt(step.Path); {
		case now.isLike(step.After) || step.After == absent && stateAt(path.Dir(step.Path)).hasContent():
			back = append(back, step)
		case step.After != absent || !now.isFolder(): // A new folder stays if it has later work in it.
			failed = append(failed, step)
		}
	}
	return outcome(back, replaced.ID), nil
}

// apply does as much as it can. The caller looks at what has become of each file.
func (p project) apply(steps []difference) {
	steps = withLockedFolders(steps)
	for _, step := range steps {
		if step.Before.isFolder() {
			_ = os.Chmod(step.Path, step.Before.permissions()|0o700)
		}
	}
	for _, step := range slices.Backward(steps) {
		if step.Before != absent && (step.After == absent || step.Before.isFolder() != step.After.isFolder()) {
			_ = os.Remove(step.Path)
		}
	}
	members := map[string]map[string]string{}
	for _, step := range steps {
		switch dir := path.Dir(step.Path); {
		case step.After == absent || !hasNoLink(dir):
		case step.After.isFolder():
			_ = os.MkdirAll(step.Path, 0o777)
		case os.MkdirAll(dir, 0o777) == nil:
			if members[step.Pack] == nil {
				members[step.Pack] = map[string]string{}
			}
			members[step.Pack][memberName(step.Path)] = step.Path
		}
	}
	for pack, paths := range members {
		p.unpack(pack, paths)
	}
	for _, step := range slices.Backward(steps) {
		if step.After.isFolder() && hasNoLink(step.Path) {
			_ = os.Chmod(step.Path, step.After.permissions())
		}
	}
}

// withLockedFolders adds a step that changes nothing for each read-only folder that others are in, by which that is opened for the time.
func withLockedFolders(steps []difference) []difference {
	all, isSeen := slices.Clone(steps), map[string]bool{}
	for _, step := range steps {
		isSeen[step.Path] = true
		if dir := path.Dir(step.Path); !isSeen[dir] {
			isSeen[dir] = true
			if s := stateAt(dir); s.isFolder() && s[2] != 'w' && hasNoLink(dir) {
				all = append(all, difference{Path: dir, Before: s, After: s})
			}
		}
	}
	slices.SortFunc(all, func(a, b difference) int { return strings.Compare(a.Path, b.Path) })
	return all
}

// hasNoLink is looked at again just before writing, as a link that was to be removed may still be there.
func hasNoLink(dir string) bool {
	return dir == path.Dir(dir) || !stateAt(dir).isLink() && hasNoLink(path.Dir(dir))
}
