//go:build unix

package doctor

import (
	"os/exec"
	"syscall"
)

// killWithChildren matters since npm installs the agents behind a script that starts the real program.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
