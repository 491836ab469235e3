package shell

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

var (
	// URL matches the start of an address that has a scheme.
	URL = lazy.Regexp(`(?i)^(?:[a-z]+\+)?(?:https?|s?ftps?|wss?|ssh|git|rsync|s3|gs):/`)
	// bareURL is what curl takes without a scheme.
	bareURL = lazy.Regexp(`(?i)^(?:\x{E000}|(?:[^/@]*@)?(?:localhost|\[[\da-f:]+\]|[^/:?#\s]+\.[^/:?#\s]+)(?:[:/?#]|$))`)
	// remotePath is the user@host:path of git and scp.
	remotePath = lazy.Regexp(`^(?:[\w.-]+@)?[\w-]+(?:\.[\w-]+)+:`)
)

// URLs lists the addresses that the line gives to programs. Some have no scheme.
func (l *Line) URLs() (urls []string) {
	for _, c := range l.Commands {
		named, _ := c.named()
		for _, file := range named {
			if URL().MatchString(file.Path) {
				urls = append(urls, file.Path)
			}
		}
		a := c.ownArgs()
		if a.leaf.has("connects") {
			urls = append(urls, a.operands()[:min(len(a.operands()), 1)]...)
		}
		for _, text := range append(a.values("url"), a.operands()...) {
			fetches, isRemote := a.leaf.has("fetches"), a.leaf.inherits("urls")
			switch {
			case fetches && bareURL().MatchString(text), (fetches || isRemote) && URL().MatchString(text):
				urls = append(urls, text)
			case isRemote && remotePath().MatchString(text):
				host, _, _ := strings.Cut(text, ":")
				urls = append(urls, host)
			}
		}
	}
	for i, url := range urls {
		urls[i] = shown(url)
	}
	return slices.DeleteFunc(urls, l.isFilledIn)
}
