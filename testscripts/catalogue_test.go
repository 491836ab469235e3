//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestCatalogueInTheBrowser(t *testing.T) {
	p := newPlugin(t)
	market := filepath.Join(p.home, "team")
	args := []string{"publish", "--to", market, "--address", teamAddress}
	for _, name := range []string{"protect-files", "no-pasted-keys", "safe-git", "use-pnpm"} {
		folder := filepath.Join(p.home, name)
		if err := os.CopyFS(folder, os.DirFS(filepath.Join("..", "manifests", name))); err != nil {
			t.Fatal(err)
		}
		args = append(args, folder)
	}
	p.modctl(args...)
	b := openPage(t, p, "file://"+filepath.Join(market, "index.html"))
	b.look("catalogue")

	line := "/plugin marketplace add " + teamAddress
	b.click("Copy " + line)
	b.await("the copy", func() bool { return b.shows("Copied") })
	b.fill("Search the mods", "x")
	b.press("v", chromedp.ModifierCtrl)
	if pasted := b.valueOf("Search the mods"); pasted != "x"+line {
		t.Errorf("after pasting, the box has %q", pasted)
	}

	for words, want := range map[string]string{".env": "protect-files", "password": "no-pasted-keys", "api key": "no-pasted-keys", "stash": "safe-git"} {
		b.fill("Search the mods", words)
		found := evaluate[[]string](b, `[...document.querySelectorAll("article:not([hidden]) h2")].map((title) => title.innerText.trim().split(/\s/)[0])`)
		if !slices.Contains(found, want) || slices.Contains(found, "use-pnpm") {
			t.Errorf("%q finds %q", words, found)
		}
	}
	b.fill("Search the mods", "stash")
	b.click("What it can do", "Its rules")
	b.want("refuse Claude's tool calls", "git stash")
	b.look("catalogue-details")
}
