package backups

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/lang/limits"
)

// A stored file is one in a project's folder.
type stored struct {
	path, project string
	size          int64
	used          time.Time
}

func (s *Store) pruneIfDue() {
	note := filepath.Join(s.dir, "pruned")
	if info, err := os.Stat(note); (err != nil || time.Since(info.ModTime()) > limits.PruneInterval) && disk.Replace(note, nil, 0o600) == nil {
		s.prune(limits.MaxBackupBytes)
	}
}

// prune removes what has gone unused for too long, and then the packs that were used longest ago, until the rest fit.
// With a pack go the older backups of its project, as only those can need it. A project in the middle of a call is left alone.
func (s *Store) prune(most int64) {
	files, oldest := s.storedFiles(), time.Now().AddDate(0, 0, -limits.BackupDays)
	cutoffs, isBusy, total := map[string]time.Time{}, map[string]bool{}, int64(0)
	for _, file := range files {
		total += file.size
		cutoffs[file.project] = oldest
		isBusy[file.project] = isBusy[file.project] || strings.HasSuffix(file.path, openEnding) && file.used.After(oldest)
	}
	for _, file := range files {
		if total > most && !isBusy[file.project] && strings.HasSuffix(file.path, ".tar") {
			total -= file.size
			cutoffs[file.project] = slices.MaxFunc([]time.Time{oldest, file.used}, time.Time.Compare)
		}
	}
	for key, cutoff := range cutoffs {
		isDue := func(file stored) bool {
			isNoted := strings.HasSuffix(file.path, notedEnding) // Such a watch may be in use, and takes no pack.
			return file.project == key && !file.used.After(cutoff) && (!isNoted || file.used.Before(oldest))
		}
		if !isBusy[key] {
			project{s, key}.remove(slices.DeleteFunc(slices.Clone(files), func(file stored) bool { return !isDue(file) }))
		}
	}
}

// storedFiles lists them oldest first.
func (s *Store) storedFiles() (files []stored) {
	projects, _ := os.ReadDir(s.dir) // What cannot be listed cannot be pruned.
	for _, entry := range projects {
		for _, folder := range []string{"backups", "packs", "watches"} {
			p := project{s, entry.Name()}
			for _, name := range p.ids(folder, "") {
				// The copies that a plugin has made without tar are left to it.
				if info, err := os.Stat(p.path(folder, name)); err == nil && !info.IsDir() && !strings.HasSuffix(name, ".list") && !strings.HasSuffix(name, ".used") {
					files = append(files, stored{p.path(folder, name), p.key, info.Size(), info.ModTime()})
				}
			}
		}
	}
	slices.SortFunc(files, func(a, b stored) int { return a.used.Compare(b.used) })
	return files
}

// remove takes packs out of the index first, so that no call counts on a copy that is gone.
func (p project) remove(files []stored) {
	isGone := map[string]bool{}
	for _, file := range files {
		if pack, ok := strings.CutSuffix(filepath.Base(file.path), ".tar"); ok {
			isGone[pack] = true
		}
	}
	if len(isGone) > 0 {
		var kept []byte
		for copied, pack := range p.readIndex() {
			if !isGone[pack] {
				kept = listing{copied}.appendText(kept, pack+" ")
			}
		}
		// On a full disk the index goes whole, and all is copied again.
		if p.write("packs", "index", kept) != nil && os.Remove(p.path("packs", "index")) != nil {
			return
		}
	}
	for _, file := range files {
		_ = os.Remove(file.path) // The next round tries again.
	}
}
