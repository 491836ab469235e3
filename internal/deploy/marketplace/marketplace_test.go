package marketplace

import (
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/text/prose"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

var authorsText = rapid.StringMatching("([a1 é\"\\\\<>&*_`\\[\\]()#|.+\n-]|<!-- modctl: end -->){0,12}")

func TestMarkdownShowsTextAsItIs(t *testing.T) {
	escaped, active := regexp.MustCompile(`\\([[:punct:]])`), regexp.MustCompile("[<>*_`\\[\\]#|\n]|^[-+]|^\\d+[.)]( |$)")
	rapid.Check(t, func(t *rapid.T) {
		text := authorsText.Draw(t, "text")
		written := markdown(text)
		if shown := html.UnescapeString(escaped.ReplaceAllString(written, "$1")); shown != prose.Line(text) || active.MatchString(escaped.ReplaceAllString(written, "x")) {
			t.Fatalf("%q shows as %q", written, shown)
		}
	})
}

func TestIndexKeepsWhatOthersHaveWritten(t *testing.T) {
	const theirs = `{"name":"theirs",  "source":{"repo":"a/b"}, "x":1.50}`
	starts := []string{
		`{"name":"m","plugins":[` + theirs + `]}`,
		"\uFEFF\r\n{\r\n    \"plugins\": [ ],\r\n    \"name\": \"m\", \"y\": " + theirs + "}",
		`{"y":` + theirs + `,"name":"m"}`,
		`{"name":"m","plugins":[{"name":"a","category":"kept"}, ` + theirs + ` ]}`,
	}
	rapid.Check(t, func(t *rapid.T) {
		start := rapid.SampledFrom(starts).Draw(t, "start")
		x, err := parseIndex([]byte(start))
		if err != nil {
			t.Fatal(err)
		}
		want, got := map[string]string{}, map[string]string{}
		for range rapid.IntRange(1, 5).Draw(t, "puts") {
			l := plugin.Listing{Name: rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "name"), Version: "1.0.0", Description: "Is " + authorsText.Draw(t, "text")}
			x.put(l)
			want[l.Name] = l.Description
		}
		var read struct {
			Plugins []struct{ Name, Description string }
		}
		if err := json.Unmarshal(x.bytes(), &read); err != nil {
			t.Fatalf("%v in %s", err, x.tree.String())
		}
		for _, p := range read.Plugins {
			if p.Description != "" {
				got[p.Name] += p.Description
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || !strings.Contains(x.tree.String(), theirs) || strings.Contains(start, "kept") != strings.Contains(x.tree.String(), "kept") {
			t.Fatalf("%s\n%s", x.tree.String(), diff)
		}
	})
}
