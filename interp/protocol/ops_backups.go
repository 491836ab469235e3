package protocol

// Watch notes the state of some files before a call. The answer is a Watching.
type Watch struct {
	// Cwd, Home, Root and Repo are the folders from which the Globs count.
	Cwd   string   `json:"cwd"`
	Home  string   `json:"home"`
	Root  string   `json:"root"`
	Repo  string   `json:"repo"`
	Globs []string `json:"globs"`
	// Places are where to look for such files.
	Places []Place `json:"places"`
	// Keeps has a copy made of each, for a Backup or a Restore.
	Keeps bool `json:"keeps,omitempty"`
}

// A Place is a file or a folder, which need not be there.
type Place struct {
	// Path has no link on the way to it. As is the path by which the call or the glob knows it.
	Path string `json:"path"`
	As   string `json:"as"`
	// IsTree takes in all that is beneath it, except in the folders whose names Skip has.
	IsTree bool     `json:"isTree,omitempty"`
	Skip   []string `json:"skip,omitempty"`
}

// Watching names a Watch that has begun.
type Watching struct {
	ID string `json:"id"`
	// Gaps has a sentence for each thing that it does not cover.
	Gaps []string `json:"gaps,omitempty"`
}

// Compare is answered with a FileChange for each difference since a Watch began.
type Compare struct {
	Watch string `json:"watch"`
}

// A FileChange is what has become of a file. A folder is listed only when nothing in it is.
type FileChange struct {
	Path string `json:"path"`
	// Change is created, modified or deleted.
	Change string `json:"change"`
}

// Backup keeps what the files that Compare has found held before.
type Backup struct {
	Watch string `json:"watch"`
	Label string `json:"label"`
}

// Unwatch ends a Watch.
type Unwatch struct {
	Watch string `json:"watch"`
	// IsUnfinished means that nobody knows whether the call has run. What differs then becomes a backup.
	IsUnfinished bool `json:"isUnfinished,omitempty"`
}

// Restore puts back what Compare has found modified or deleted, or else all of a backup. The answer is a Restored.
type Restore struct {
	Watch string `json:"watch,omitempty"`
	// Backup is one of the project in Root.
	Backup string `json:"backup,omitempty"`
	Root   string `json:"root,omitempty"`
	// Overwrites takes in the files that have changed since the backup. IsTrial changes nothing.
	Overwrites bool `json:"overwrites,omitempty"`
	IsTrial    bool `json:"isTrial,omitempty"`
}

// Restored says what became of each file.
type Restored struct {
	// Back has those that are as they were, Removed those that were not there, Newer those that are left because they have changed since, and Failed the rest.
	Back    []string `json:"back,omitempty"`
	Removed []string `json:"removed,omitempty"`
	Newer   []string `json:"newer,omitempty"`
	Failed  []string `json:"failed,omitempty"`
	// Replaced is the backup of what has been replaced.
	Replaced string `json:"replaced,omitempty"`
}

// Backups is answered with a BackupInfo for each of the latest of a project, newest first.
type Backups struct {
	Root string `json:"root"`
}

// A BackupInfo describes a backup.
type BackupInfo struct {
	ID     string       `json:"id"`
	Millis int64        `json:"time"`
	Label  string       `json:"label"`
	Files  []FileChange `json:"files"`
}

func (Watch) Op() string   { return "watch" }
func (Compare) Op() string { return "compare" }
func (Backup) Op() string  { return "backup" }
func (Unwatch) Op() string { return "unwatch" }
func (Restore) Op() string { return "restore" }
func (Backups) Op() string { return "backups" }
