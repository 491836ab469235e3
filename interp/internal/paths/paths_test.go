package paths

import (
	"strings"
	"testing"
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
