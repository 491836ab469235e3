//go:build unix

package shell_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/interp/internal/shell"
)

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// spell writes a word in one of the ways that bash reads alike.
func spell(t *rapid.T, word string) string {
	cut := rapid.IntRange(0, len(word)-1).Draw(t, "cut")
	return rapid.SampledFrom([]string{
		word, word, quote(word), `"` + word + `"`, word[:cut] + `\` + word[cut:], word[:cut] + `""` + quote(word[cut:]),
		fmt.Sprintf(`%s$'\x%02x'%s`, word[:cut], word[cut], word[cut+1:]),
	}).Draw(t, "spelling")
}

func simpleCommand(t *rapid.T) string {
	words := []string{rapid.SampledFrom([]string{"alpha", "beta"}).Draw(t, "program")}
	words = append(words, rapid.SliceOfN(rapid.SampledFrom([]string{"go", "go", "stay", "-x", "-yx", "-y", "--", "alpha.md"}), 0, 4).Draw(t, "args")...)
	for i := range words {
		words[i] = spell(t, words[i])
	}
	prefix := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"env ", "env -u X A=1 ", "nice -n 1 ", "nohup ", "xargs "}), 0, 2).Draw(t, "wrappers"), "")
	line := prefix + strings.Join(words, rapid.SampledFrom([]string{" ", "  ", " \\\n"}).Draw(t, "space"))
	return rapid.SampledFrom([]string{
		line, line, "A=1 " + line, "command " + line, "find . -maxdepth 0 -exec " + line + ` \;`, "echo " + line, "true # " + strings.ReplaceAll(line, "\\\n", ""),
	}).Draw(t, "use") + "\n"
}

// script makes bash in which every command runs, and some of it is only data.
func script(t *rapid.T, depth int) string {
	if depth == 0 {
		return simpleCommand(t)
	}
	inner, mark := script(t, depth-1), fmt.Sprint("END", depth)
	doubleQuoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(inner) + `"`
	return rapid.SampledFrom([]string{
		inner + simpleCommand(t), "true && {\n" + inner + "}", "false || (\n" + inner + ")", "{\n" + inner + "} | cat",
		"x=$(\n" + inner + ")", "echo \"$(\n" + inner + ")\"", "cat <(\n" + inner + ")", "for i in 1 2; do\n" + inner + "done",
		"if true; then\n" + inner + "fi", "case a in a)\n" + inner + ";; esac", "f" + mark + "() {\n" + inner + "}; f" + mark,
		"bash -c " + quote(inner), "bash -c " + doubleQuoted, "eval " + quote(inner), "eval " + doubleQuoted, "bash <<< " + quote(inner),
		"bash -c \"$(cat <<'" + mark + "'\n" + "true\n" + mark + "\n)\"; {\n" + inner + "}",
		"echo " + quote(inner), "echo " + doubleQuoted, "cat <<'" + mark + "'\n" + inner + mark, "note=" + quote(inner),
	}).Draw(t, "form") + "\n"
}

func TestRunsAgreesWithBash(t *testing.T) {
	dir := t.TempDir()
	log := filepath.Join(dir, "log")
	for _, name := range []string{"alpha", "beta"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\necho "+name+` "$@" >> "$LOG"`+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		text := script(t, rapid.IntRange(0, 3).Draw(t, "depth"))
		_ = os.Remove(log)
		bash := exec.CommandContext(t.Context(), "bash", "-c", text)
		bash.Dir, bash.Env = dir, []string{"PATH=" + dir + ":/usr/bin:/bin", "LOG=" + log}
		if out, err := bash.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		ran, _ := os.ReadFile(log)

		want := map[string]bool{"alpha": false, "beta go": false, "alpha -x": false, "alpha go stay -y": false}
		for line := range strings.Lines(string(ran)) {
			argv := strings.Fields(line)
			flags, _, _ := strings.Cut(strings.Join(argv, " ")+" ", " -- ")
			goes := slices.Index(argv, "go")
			want["alpha"] = want["alpha"] || argv[0] == "alpha"
			want["beta go"] = want["beta go"] || argv[0] == "beta" && goes > 0
			want["alpha -x"] = want["alpha -x"] || argv[0] == "alpha" && strings.Contains(flags, "x")
			want["alpha go stay -y"] = want["alpha go stay -y"] ||
				argv[0] == "alpha" && goes > 0 && slices.Contains(argv[goes:], "stay") && strings.Contains(flags, "-y")
		}
		for pattern, matches := range want {
			if runs(t, pattern, shell.Parse(text)) != matches {
				t.Fatalf("%q should give %t on\n%s\nwhich ran\n%s", pattern, matches, text, ran)
			}
		}
	})
}
