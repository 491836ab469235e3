package gemini

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/jsonedit"
)

// isTrusted reports whether Gemini would run any hook in a folder. Of the entries that lead to it, the longest counts.
func isTrusted(hook agent.Installation, dir string) bool {
	var settings struct {
		Security struct{ FolderTrust struct{ Enabled *bool } }
	}
	jsonedit.ReadFile(hook.SettingsPath, &settings)
	switch forced, asks := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"), settings.Security.FolderTrust.Enabled; {
	case forced == "false" || os.Getenv("GEMINI_RESTRICTED_MODE") == "true":
		return false
	case forced == "true" || asks != nil && !*asks:
		return true
	}
	var levels map[string]string
	jsonedit.ReadFile(cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(hook.ConfigDir, "trustedFolders.json")), &levels)
	longest := ""
	for entry, level := range levels {
		folder := entry
		if level == "TRUST_PARENT" {
			folder = filepath.Dir(entry)
		}
		if len(entry) > len(longest) && disk.Within(disk.RealPath(folder), disk.RealPath(dir)) {
			longest = entry
		}
	}
	return strings.HasPrefix(levels[longest], "TRUST_")
}
