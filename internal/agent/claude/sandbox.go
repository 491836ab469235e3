package claude

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/modctl/modctl/internal/text/plainjson"
)

const madeUpKey = "modctl-test-key"

// Sandbox makes home a scratch HOME that trusts the project folder, and returns
// an environment built from nothing, in which the only model is the one at modelURL.
func Sandbox(home, project, modelURL string) (map[string]string, error) {
	temp := filepath.Join(home, "tmp")
	if err := os.MkdirAll(temp, 0o777); err != nil {
		return nil, err
	}
	config := plainjson.Indented(map[string]any{
		"hasCompletedOnboarding": true,
		"customApiKeyResponses":  map[string]any{"approved": []string{madeUpKey}},
		"projects":               map[string]any{project: map[string]any{"hasTrustDialogAccepted": true}},
	})
	env := map[string]string{
		"HOME": home, "TMPDIR": temp, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8",
		"ANTHROPIC_BASE_URL": modelURL, "ANTHROPIC_API_KEY": madeUpKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1",
	}
	if runtime.GOOS == "windows" {
		system := os.Getenv("SystemRoot")
		env["USERPROFILE"], env["TEMP"], env["TMP"] = home, temp, temp
		env["APPDATA"], env["LOCALAPPDATA"] = filepath.Join(home, "AppData", "Roaming"), filepath.Join(home, "AppData", "Local")
		env["SystemRoot"], env["PATHEXT"], env["PATH"] = system, ".COM;.EXE;.BAT;.CMD", system+`\System32;`+system+`\System32\WindowsPowerShell\v1.0`
		delete(env, "HOME")
	}
	return env, os.WriteFile(filepath.Join(home, ".claude.json"), config, 0o666)
}

// Environ turns variables into the form that exec.Cmd takes.
func Environ(env map[string]string) []string {
	entries := make([]string, 0, len(env))
	for name, value := range env {
		entries = append(entries, name+"="+value)
	}
	return entries
}
