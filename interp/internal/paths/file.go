package paths

// An Access is what is done to a file.
type Access uint8

// The kinds of access. What is deleted or moved away is written too.
const (
	Read Access = 1 << iota
	Write
	Delete
	// Use goes with Read when the content serves the program, and is not passed on.
	Use
	// Guess marks a word that may be no file at all, and with which the program may do anything.
	Guess
)

// Fields has the kind of access by which each field of e lists files.
var Fields = map[string]Access{"reads": Read, "writes": Write, "deletes": Delete}

// Top stands in a path for the top of the work tree around the folder before it, as in git's own ":/".
const Top = ":"

// A File is one that a tool call names.
type File struct {
	// Path is from the working folder.
	Path        string
	HasWildcard bool
	// Name, if set, is that of the file inside Path, should that be a folder.
	Name   string
	Access Access
	// FollowsLink means that deleting it reaches what a link of that name leads to, as with a slash at its end.
	FollowsLink bool
	// IsMishap marks what is deleted only if the line goes wrong. It counts if it is there.
	IsMishap bool
	// Missing, if set, is a path that must not be there for the file to count.
	Missing string
	// Index counts the shell commands before the one that names it.
	Index int
}
