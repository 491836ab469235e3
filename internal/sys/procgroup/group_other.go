//go:build !unix

package procgroup

import "os/exec"

// Lead does nothing, as there are no groups here.
func Lead(*exec.Cmd) {}

// Terminate ends just the program.
func Terminate(cmd *exec.Cmd) error { return cmd.Process.Kill() }

// Kill ends just the program.
func Kill(cmd *exec.Cmd) error { return cmd.Process.Kill() }
