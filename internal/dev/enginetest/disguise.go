package enginetest

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// Disguise writes a line in a way that a shell may read as the same.
func Disguise(t *rapid.T, line string) string {
	for range rapid.IntRange(0, 3).Draw(t, "disguises") {
		letters := []rune(line)
		at := rapid.IntRange(0, len(letters)-1).Draw(t, "at")
		before, letter, after := string(letters[:at]), string(letters[at]), string(letters[at+1:])
		quoted := "'" + strings.ReplaceAll(line, "'", `'"'"'`) + "'"
		line = rapid.SampledFrom([]string{
			before + "'" + letter + "'" + after, before + `"` + letter + `"` + after, before + `\` + letter + after, before + "\\\n" + letter + after,
			before + "$'" + letter + "'" + after, before + `$"` + letter + `"` + after, before + fmt.Sprintf(`$'\x%x'`, letters[at]) + after,
			before + "{" + letter + ",}" + after, "v=" + letter + "; " + before + `"$v"` + after, before + "\x00" + letter + after, before + "\uE000" + letter + after,
			before + "$x" + letter + after, before + "``" + letter + after, before + "`\n" + letter + after, before + "\r" + letter + after,
			"for v in " + letter + "; do " + before + `"$v"` + after + "; done", "echo " + letter + " | while read v; do " + before + `"$v"` + after + "; done",
			"echo " + letter + " | xargs -I% " + before + "%" + after, "sh -c '" + before + `"$1"` + after + "' sh " + letter,
			before + "$(echo " + letter + ")" + after, before + "`printf " + letter + "`" + after,
			before + strings.ToUpper(letter) + after, strings.NewReplacer("k", "\u212a", "i", "\u0130").Replace(line),
			"sudo " + line, "bash -c " + quoted, "echo " + quoted + " | sh", "eval " + quoted, "su -c" + quoted, "/usr/bin/" + line, "true && " + line,
		}).Draw(t, "line")
	}
	return line
}
