// Package names matches git branches and internet hosts against the lists of a hook's filters.
package names

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/messages"
)

// A Pattern is one item of a list.
type Pattern struct {
	Text     string
	excludes bool
	regexp   *regexp.Regexp
}

// A List is tried in order, and the last pattern that matches decides. One that starts by excluding starts from every name.
type List []Pattern

// Match also says which pattern decided.
func (l List) Match(name string) (matched bool, by string) {
	for _, p := range slices.Backward(l) {
		if p.regexp.MatchString(name) {
			return !p.excludes, p.Text
		}
	}
	return len(l) > 0 && l[0].excludes, ""
}

var wildcards = strings.NewReplacer(`\*`, ".*", `\?`, ".", `\|`, "|")

func compile(text, before, glob string) Pattern {
	source := "(?s)^" + before + "(?:" + wildcards.Replace(regexp.QuoteMeta(strings.ToValidUTF8(glob, "?"))) + ")$"
	return Pattern{text, strings.HasPrefix(strings.TrimSpace(text), "!"), regexp.MustCompile(source)}
}

func bare(text string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), "!"))
}

// Branch reads a branch's name or glob.
func Branch(text string) (Pattern, error) {
	name := strings.TrimPrefix(bare(text), "refs/heads/")
	switch {
	case name == "":
		return Pattern{}, errors.New(messages.NoBranch)
	case strings.ContainsAny(name, " \t\n,"):
		return Pattern{}, errors.New(messages.SpaceInBranch)
	case strings.ContainsAny(name, `^~:\[`) || strings.HasSuffix(name, "$"):
		return Pattern{}, errors.New(messages.BranchIsRegexp)
	case strings.HasPrefix(name, "origin/"):
		return Pattern{}, errors.New(messages.BranchWithRemote)
	}
	return compile(text, "", name), nil
}

var (
	scheme   = lazy.Regexp(`^(?i:[a-z][a-z\d+.-]*:[/\\]+|https?:)`)
	hostName = lazy.Regexp(`^(?:[a-z\d_*-]+(?:\.[a-z\d_*-]+)*|[\da-f:]+::[\da-f:]*|::[\da-f]*)$`)
	port     = lazy.Regexp(`:(?:\d+|\$\w+)$`)
)

// Domain reads a host's name, which stands for those beneath it too.
func Domain(text string) (Pattern, error) {
	name := strings.Trim(scheme().ReplaceAllString(strings.ToLower(bare(text)), ""), "./[]")
	switch {
	case hostName().MatchString(name):
		return compile(text, `(?:.*\.)?`, name), nil
	case strings.Contains(name, "/"):
		return Pattern{}, errors.New(messages.SiteWithPath)
	case port().MatchString(name):
		return Pattern{}, errors.New(messages.SiteWithPort)
	case strings.ContainsFunc(name, func(r rune) bool { return r > '~' }):
		return Pattern{}, errors.New(messages.SiteNotASCII)
	}
	return Pattern{}, errors.New(messages.NoSite)
}

// Hosts gives the host of an address, which may lack its scheme. There are two where programs disagree on a backslash.
func Hosts(address string) (hosts []string) {
	rest := scheme().ReplaceAllString(strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(address), "")
	for _, ends := range []string{`/?#\`, "/?#"} {
		host := rest[:strings.IndexAny(rest+"/", ends)]
		host = port().ReplaceAllString(host[strings.LastIndex(host, "@")+1:], "")
		if plain, err := url.PathUnescape(host); err == nil {
			host = plain
		}
		hosts = append(hosts, strings.ToLower(strings.TrimRight(strings.Trim(host, "[]"), ".:")))
	}
	return slices.Compact(hosts)
}
