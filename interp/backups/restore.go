package backups

import (
	"fmt"
	"os"
	"path"
	"slices"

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
		return p.restore(b, fmt.Sprintf(messages.BeforeUndoing, b.Label), op, knownFrom(op.Root))
	}
	w, err := s.resume(op.Watch)
	if err != nil {
		return protocol.Restored{}, err
	}
	op.Overwrites = true
	return w.restore(backup{AsOf: w.id, Files: withoutNewFiles(w.found)}, messages.BeforeRestoring, op, w.knownAs)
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
		case now.isLike(d.Before) && (!isAsLeft || !now.hasContent()):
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
	if op.IsTrial || steps == nil {
		return protocol.Restored{Back: pathsOf(steps), Newer: pathsOf(newer), Failed: pathsOf(failed)}, nil
	}
	x, fresh := p.readIndex(), listing{}
	for _, step := range steps {
		if step.Before.hasContent() && x.packOf(step.Path, step.Before) == "" {
			fresh[step.Path] = step.Before
		}
	}
	if err := p.pack(fresh, x); err != nil {
		return protocol.Restored{}, err
	}
	replaced := backup{Label: label, AsOf: newID(), Undoes: b.AsOf}
	var safe, back []difference
	for _, step := range steps {
		kept := difference{step.Path, step.Before, step.After, x.packOf(step.Path, step.Before)}
		if step.Before.hasContent() && kept.Pack == "" {
			failed = append(failed, step)
		} else {
			safe, replaced.Files = append(safe, step), append(replaced.Files, kept)
		}
	}
	if err := p.save(&replaced); err != nil {
		return protocol.Restored{}, err
	} else if err := p.write("backups", "restored", replaced.ID); err != nil {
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
	return protocol.Restored{Back: pathsOf(back), Newer: pathsOf(newer), Failed: pathsOf(failed), Replaced: replaced.ID}, nil
}

// apply does as much as it can. The caller looks at what has become of each file.
func (p project) apply(steps []difference) {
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

// hasNoLink is looked at again just before writing, as a link that was to be removed may still be there.
func hasNoLink(dir string) bool {
	return dir == path.Dir(dir) || !stateAt(dir).isLink() && hasNoLink(path.Dir(dir))
}
