package remote_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/mod/remote"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestAddresses(t *testing.T) {
	for text, want := range map[string]remote.Address{
		"https://example.com/team/mods.git":              {URL: "https://example.com/team/mods.git"},
		"https://me:pw@example.com/mods@release/2#house": {URL: "https://me:pw@example.com/mods", Ref: "release/2", Mod: "house"},
		"git@example.com:team/mods.git":                  {URL: "git@example.com:team/mods.git"},
		"git@example.com:mods@v1.2":                      {URL: "git@example.com:mods", Ref: "v1.2"},
		"ssh://git@example.com:22/@team/mods":            {URL: "ssh://git@example.com:22/@team/mods"},
		"https://example.com/a/@team/mods":               {URL: "https://example.com/a/@team/mods"},
		"github.com/team/mods@main":                      {URL: "https://github.com/team/mods", Ref: "main"},
		"file:///srv/mods":                               {URL: "file:///srv/mods"},
	} {
		if got, err := remote.Parse(text); got != want || err != nil {
			t.Errorf("%s is %+v: %v", text, got, err)
		}
	}
	for _, text := range []string{"safe-git", "mods/a@b.yaml", "--upload-pack=touch x", "ext::sh -c touch% x", "-u@host:x", `C:\mods`} {
		if _, err := remote.Parse(text); !errors.Is(err, remote.ErrNoAddress) {
			t.Errorf("%s: %v", text, err)
		}
	}
	for _, text := range []string{"ssh://-oProxyCommand=x/a", "https://example.com/a@--output=x", "https://example.com/a@", "ftp://example.com/a", "https://example.com/\x1b[2J"} {
		if _, err := remote.Parse(text); err == nil || errors.Is(err, remote.ErrNoAddress) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestNoPartOfAnAddressCanBeAnOption(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"-", "--", "https://", "ssh://", "file:///", "git", "@", ":", "/", "#", "a.b", " ", "=", "github.com/"})
	rapid.Check(t, func(t *rapid.T) {
		a, err := remote.Parse(strings.Join(rapid.SliceOfN(pieces, 1, 9).Draw(t, "pieces"), ""))
		if err == nil && (strings.HasPrefix(a.URL, "-") || strings.HasPrefix(a.Ref, "-") || strings.HasPrefix(a.URL, "ssh://-")) {
			t.Fatalf("it is %+v", a)
		}
	})
}
