package host

import (
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/lazy"
)

var mention = lazy.Regexp(`(?:^|[\s(\[])@(?:"([^"]+)"|((?:\\ |[^\s,;!?()\[\]])+))`)

// Mentions gives the event for each file that a prompt names with @.
func Mentions(prompt, cwd string) (events []map[string]any) {
	if !strings.Contains(prompt, "@") {
		return nil
	}
	seen := map[string]bool{}
	for _, match := range mention().FindAllStringSubmatch(prompt, -1) {
		written := strings.ReplaceAll(match[1]+match[2], `\ `, " ")
		withoutLines, _, _ := strings.Cut(written, "#")
		for _, name := range []string{written, strings.TrimRight(withoutLines, ".:")} {
			path := disk.Absolute(cwd, name)
			if disk.Exists(path) && name != "" && !seen[path] {
				seen[path] = true
				events = append(events, map[string]any{"mention": name, "path": path})
			}
		}
	}
	return events
}
