package secrets

import (
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

// These are shared with JavaScript.
var (
	// FoundSetting matches a line that a search has found, with its file. DiffHeader matches the start of a file in git's diff, and DiffMark that of each line there.
	FoundSetting = lazy.Regexp(`(?m)^((?:[A-Za-z]:)?[^\n:="]{0,200}\.[\w-]{1,20}):(?:\d+:)?([^\n=:]{1,100}[=:][^\n]*)`)
	DiffHeader   = lazy.Regexp(`(?m)^diff --git \w/(\S+) `)
	DiffMark     = lazy.Regexp(`(?m)^(?:(?:index |@@|\+\+\+ |--- |commit )[^\n]*|[+ -])`)
)

// Excerpts gives what some output shows of each file that it names, and that is wanted. That may be a file which is far away, or as it once was.
func Excerpts(output string, isWanted func(path string) bool) map[string]string {
	output = withoutColors(output)
	parts, latest, wantsLatest := map[string][]string{}, "", false
	// The regular expression is slow, so it sees only the lines of a file that is wanted.
	for line := range strings.Lines(output) {
		afterDrive := min(len(line), 2)
		path := line[:afterDrive+max(strings.IndexByte(line[afterDrive:], ':'), -afterDrive)]
		if path != latest {
			latest, wantsLatest = path, strings.Contains(path, ".") && !strings.ContainsAny(path, `="`) && isWanted(path)
		}
		if !wantsLatest {
			continue
		} else if match := FoundSetting().FindStringSubmatch(line); match != nil {
			parts[path] = append(parts[path], match[2])
		}
	}
	var headers [][]int
	if strings.Contains(output, "diff --git ") {
		headers = DiffHeader().FindAllStringSubmatchIndex(output, -1)
	}
	for i, at := range headers {
		path, end := output[at[2]:at[3]], len(output)
		if i+1 < len(headers) {
			end = headers[i+1][0]
		}
		if isWanted(path) {
			parts[path] = append(parts[path], DiffMark().ReplaceAllString(output[at[1]:end], ""))
		}
	}
	texts := map[string]string{}
	for path, some := range parts {
		texts[path] = strings.Join(some, "\n")
	}
	return texts
}
