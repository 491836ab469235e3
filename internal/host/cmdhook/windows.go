package cmdhook

import (
	"errors"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

var batchFile, lastBackslashes = lazy.Regexp(`(?i)\.(?:cmd|bat)$`), lazy.Regexp(`\\+$`)

// startOnWindows finds the program by its ending, as with npm's prettier.cmd. cmd gets its line in a variable, where nothing is filled in again.
func startOnWindows(op protocol.Start, dir string) (protocol.Start, error) {
	if op.PowerShell != "" {
		op.Argv = []string{"pwsh", "-NoProfile", "-NonInteractive", "-Command", op.PowerShell}
		if _, err := exec.LookPath(op.Argv[0]); err != nil {
			op.Argv[0] = "powershell"
		}
	}
	program := op.Argv[0]
	if program != filepath.Base(program) {
		program = disk.Absolute(dir, program)
	}
	if program, _ = exec.LookPath(program); !batchFile().MatchString(program) { // Starting it tells what is wrong.
		return op, nil
	} else if strings.ContainsAny(strings.Join(op.Argv, ""), "\"\r\n") {
		return op, errors.New(messages.NotForBatchFile)
	}
	env := map[string]string{"MODCTL_LINE": `"` + filepath.FromSlash(program) + `"`}
	for _, arg := range op.Argv[1:] {
		env["MODCTL_LINE"] += ` "` + lastBackslashes().ReplaceAllString(arg, "$0$0") + `"`
	}
	maps.Copy(env, op.Env)
	op.Argv, op.Env = []string{"cmd", "/d", "/v:off", "/c", "%MODCTL_LINE%"}, env
	return op, nil
}
