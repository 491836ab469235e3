//go:build !unix

package doctor

import "os/exec"

// killWithChildren does nothing where there are no process groups.
func killWithChildren(*exec.Cmd) {}
