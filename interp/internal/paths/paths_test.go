package paths

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var (
	unix    = Folders{Cwd: "/home/me/build/shop [1]/web", Root: "/home/me/build/shop [1]/web", Repo: "/home/me/build/shop [1]", Home: "/home/me"}
	windows = Folders{Cwd: `c:\Users\Me\build\shop [1]\web`, Root: `C:\Users\Me\build\shop [1]\web`, Repo: `C:\Users\Me\build\shop [1]`, Home: `C:\Users\Me`}
)

func matches(t *testing.T, list, file string, in Folders) bool {
	t.Helper()
	var globs Globs
	for text := range strings.SplitSeq(list, ", ") {
		g, err := Compile(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		globs = append(globs, g)
	}
	matched, _ := globs.Match(Target{Path: in.Abs(file)}, in)
	return matched
}

func TestGlobs(t *testing.T) {
	for list, files := range map[string]struct{ in, out []string }{
		".env":                 {[]string{".env", "a/b/.env", "/etc/.env", "~/.env", "a/../.env", ".env/x"}, []string{".envrc", "a.env"}},
		"*.{pem,key}":          {[]string{"a.pem", "my keys/b.key", ".pem"}, []string{"a.pem.txt"}},
		".env*, !.env.example": {[]string{".env", ".env.local"}, []string{".env.example"}},
		".env***":              {[]string{".env", ".env.local"}, []string{"a.env"}},
		"!src/**":              {[]string{"README.md", "/etc/hosts"}, []string{"src/a/b.go"}},
		"src/*.go":             {[]string{"src/a.go", "../src/a.go"}, []string{"src/a/b.go", "lib/src/a.go", "/src/a.go"}},
		"web/src/**":           {[]string{"src/a/b.go"}, []string{"lib/a"}},
		`src\gen`:              {[]string{"src/gen/a.go", "src/gen"}, []string{"src/general"}},
		"./docs/":              {[]string{"docs/a.md"}, []string{"a/docs/b.md"}},
		"secrets/":             {[]string{"a/secrets/b", "secrets"}, []string{"secrets.txt"}},
		"build":                {[]string{"build/a", "/opt/build/a"}, []string{"a.go"}},
		"**/test/*.js":         {[]string{"test/a.js", "/x/test/a.js"}, []string{"test/a.ts"}},
		"/Makefile":            {[]string{"Makefile"}, []string{"a/Makefile"}},
		"/etc/**":              {[]string{"/etc/hosts"}, []string{"a/etc/hosts"}},
		"~/.ssh":               {[]string{"~/.ssh/id_rsa"}, []string{".ssh/id_rsa"}},
		"../../other/*":        {[]string{"~/build/other/a"}, []string{"other/a"}},
		"*, !*.md, CHANGES.md": {[]string{"a.go", "CHANGES.md"}, []string{"a.md"}},
	} {
		for want, names := range map[bool][]string{true: files.in, false: files.out} {
			for _, name := range names {
				onWindows := strings.ReplaceAll(name, "/", `\`)
				if strings.HasPrefix(name, "/") {
					onWindows = "D:" + onWindows
				}
				if matches(t, list, name, unix) != want || matches(t, list, onWindows, windows) != want {
					t.Errorf("%s on %s: want %t, got %t and on Windows %t", list, name, want, matches(t, list, name, unix), matches(t, list, onWindows, windows))
				}
			}
		}
	}
}

func TestOnlyWindowsIgnoresCase(t *testing.T) {
	if matches(t, "src/A.go", "SRC/a.go", unix) || !matches(t, "src/A.go", `c:\users\me\BUILD\shop [1]\SRC\a.go`, windows) {
		t.Error("case is treated wrongly")
	}
	if !matches(t, `C:\Users\*\.aws`, "/c/Users/Me/.aws/credentials", windows) {
		t.Error("Git Bash's spelling does not match")
	}
}

func TestPrefilters(t *testing.T) {
	for glob, want := range map[string]string{
		"*.{pem,KEY}": "[[[pem key]]]", "~/.aws/{config,cred*}": "[[[.aws] [config cred]]]", ".env[.-]*": "[[[.env]]]", "{a,b{c,d}}": "[[[a b]]]",
		"{a,}": "[]", "*": "[]", "a/../b": "[]", "[,a]b": "[]", "договор": "[]",
	} {
		if g, err := Compile(glob); err != nil || fmt.Sprint(g.Prefilter) != want {
			t.Errorf("%s needs %v, not %s; the error is %v", glob, g.Prefilter, want, err)
		}
	}
}

// Each piece of a glob comes with texts that it may match, so that most paths do.
func TestWhatMatchesIsNeverRuledOut(t *testing.T) {
	pieces := map[string][]string{
		"env": {"env", "ENV"}, "Key": {"Key", "\u212aey"}, ".": {"."}, "..": {".."}, "é": {"é", "É"}, "a b": {"a b"}, "/": {"/"}, "/**/": {"/", "/x/y/"}, "*": {"", "xy"}, "?": {"z"},
		"[ab]": {"a", "b"}, "[!a]": {"q"}, "[,}]": {",", "}"}, "{pem,key}": {"pem", "key"}, "{,a/}": {"", "a/"}, "{x*,y{1,2}z}": {"xx", "y2z"}, "{[ab]c,d}": {"bc", "d"},
	}
	matched := 0
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			start := rapid.SampledFrom([]string{"", "", "/", "//", "~/", "./", "../", "**/", "C:/"}).Draw(t, "start")
			glob, path := start, strings.TrimPrefix(start, "**/")
			for _, piece := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(pieces))), 1, 5).Draw(t, "pieces") {
				glob, path = glob+piece, path+rapid.SampledFrom(pieces[piece]).Draw(t, "text")
			}
			in := rapid.SampledFrom([]Folders{unix, windows}).Draw(t, "folders")
			g, err := Compile(glob)
			target := Target{Path: in.Abs(path + rapid.SampledFrom([]string{"", "/inside"}).Draw(t, "end")), IsRemoved: rapid.IntRange(0, 9).Draw(t, "removed") == 9}
			if inFull, _ := (Globs{g}).WithoutPrefilters().Match(target, in); err != nil || !inFull {
				continue
			}
			matched++
			if quickly, _ := (Globs{g}).Match(target, in); !quickly || (Globs{g}).RuleOut(target) {
				t.Fatalf("%s matches %s, and is ruled out by %v", glob, target.Path, g.Prefilter)
			}
		}
	})
	if matched == 0 {
		t.Error("no path has matched")
	}
}
