package agent

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/sys/procgroup"
)

const (
	// ProbeTime is how long a probe may take.
	ProbeTime = 5 * time.Second
	// mostOutput is kept of each stream, whatever a probe prints.
	mostOutput = 64 << 10
)

// An Output is how a probe ended.
type Output struct {
	OK, Late       bool
	Stdout, Stderr string
}

// Said is all that the probe printed, in small letters.
func (o Output) Said() string { return strings.ToLower(o.Stdout + o.Stderr) }

// RunProbe runs a client's program with no input, for ProbeTime at most.
func RunProbe(ctx context.Context, program string, args ...string) (_ Output, installed bool) {
	if _, err := exec.LookPath(program); err != nil {
		return Output{}, false
	}
	ctx, cancel := context.WithTimeout(ctx, ProbeTime)
	defer cancel()
	var stdout, stderr head
	cmd := ProbeCommand(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	return Output{OK: err == nil || errors.Is(err, exec.ErrWaitDelay), Late: ctx.Err() != nil, Stdout: string(stdout), Stderr: string(stderr)}, true
}

// ProbeCommand makes a command that leaves nothing running.
func ProbeCommand(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	// npm installs the agents behind a script that starts the real program.
	procgroup.Lead(cmd)
	cmd.Cancel = func() error { return procgroup.Kill(cmd) }
	// A child that it leaves behind may hold the pipes open.
	cmd.WaitDelay = 200 * time.Millisecond
	return cmd
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	*h = append(*h, data[:min(len(data), mostOutput-len(*h))]...)
	return len(data), nil
}
