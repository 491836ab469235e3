// Package remote fetches mods from git repositories, with the person's own git.
package remote

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
)

// An Address is a repository, written as URL, URL@REF, or either with #MOD after it.
type Address struct {
	URL, Ref, Mod string
}

var (
	// Each of these has the start of an address as its first group, and the path as its second. None lets a dash come first.
	withScheme    = lazy.Regexp(`^((?:https?|ssh|git)://(?:[^-/@\s][^/\s]*@)?[\w\[][^/@\s]*/|file:///)(.+)$`)
	scpLike       = lazy.Regexp(`^(\w[\w.-]*@\w[\w.-]*:)([^-].*)$`)
	withoutScheme = lazy.Regexp(`^((?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)/)(.+)$`)
	refName       = lazy.Regexp(`^\w[\w./+-]*$`)
)

// ErrNoAddress is for text that is not meant as an address, such as a path or the name of a mod.
var ErrNoAddress = errors.New("this is no git address")

// Parse reads an address. A repository on this computer counts as one when it is bare or has a ref after it.
func Parse(text string) (a Address, err error) {
	start, rest := "", text
	for _, form := range []*regexp.Regexp{withScheme(), scpLike(), withoutScheme()} {
		if match := form.FindStringSubmatch(text); match != nil && !disk.Exists(text) {
			start, rest = match[1], match[2]
			break
		}
	}
	if withoutScheme().MatchString(start+rest) && start != "" {
		start = "https://" + start
	}
	rest, a.Mod, _ = strings.Cut(rest, "#")
	at := strings.LastIndex(rest, "@")
	hasRef := at > 0 && rest[at-1] != '/'
	if hasRef {
		rest, a.Ref = rest[:at], rest[at+1:]
	}
	a.URL = start + rest
	switch {
	case start == "" && strings.Contains(text, "://"):
		return a, fmt.Errorf("%s is no address that modctl hands to git; write one such as https://example.com/team/mods.git", WithoutPassword(text))
	case start == "" && !isLocal(text, rest):
		return a, ErrNoAddress
	case hasRef && !refName().MatchString(a.Ref):
		return a, fmt.Errorf("%q after the @ is no branch, tag or commit", a.Ref)
	case prose.Line(text) != text && start != "":
		return a, errors.New("this address has a character in it that cannot be seen")
	case start == "":
		a.URL, err = filepath.Abs(rest)
	}
	return a, err
}

func isLocal(text, folder string) bool {
	isBare := disk.Exists(filepath.Join(folder, "HEAD")) && disk.Exists(filepath.Join(folder, "objects"))
	return isBare || !disk.Exists(text) && disk.Exists(filepath.Join(folder, ".git"))
}

var login = lazy.Regexp(`(https?://)[^/\s]*@`)

// WithoutPassword takes the login out of each web address in a text, so that it can be shown and stored.
func WithoutPassword(text string) string { return login().ReplaceAllString(text, "$1") }
