package doctor

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/sys/procgroup"
)

const (
	probeTime = 5 * time.Second
	// mostOutput is kept of each stream, whatever a probe prints.
	mostOutput = 64 << 10
)

// An answer is how a probe ended.
type answer struct {
	ok, late       bool
	stdout, stderr string
}

func (a answer) said() string { return strings.ToLower(a.stdout + a.stderr) }

// ask runs a probe with no stdin.
func ask(ctx context.Context, program string, args ...string) (_ answer, installed bool) {
	if _, err := exec.LookPath(program); err != nil {
		return answer{}, false
	}
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	var stdout, stderr head
	cmd := command(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	return answer{ok: err == nil || errors.Is(err, exec.ErrWaitDelay), late: ctx.Err() != nil, stdout: string(stdout), stderr: string(stderr)}, true
}

func command(ctx context.Context, program string, args ...string) *exec.Cmd {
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
