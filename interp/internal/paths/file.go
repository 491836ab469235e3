package paths

// An Access is what is done to a file.
type Access uint8

// The kinds of access. What is deleted or moved away is written too.
const (
	Read Access = 1 << iota
	Write
	Delete
)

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
	// Index counts the shell commands before the one that names it.
	Index int
}
