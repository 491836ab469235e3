// Package live plays sessions in a real Claude Code, in a scratch HOME, against
// a scripted model. It needs no account and spends no tokens.
package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/modtest/fakeapi"
	"github.com/modctl/modctl/internal/modtest/fakeprog"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
)

// Programs are what a live session runs.
type Programs struct {
	Claude, Modctl string
}

// Start builds the stage's mods and starts Claude Code with them. Its files go
// under scratch, and its HOME is the stage's.
func Start(ctx context.Context, programs Programs, stage session.Stage, scratch string) (_ session.Client, err error) {
	ctx, stop := context.WithCancel(ctx)
	c := &client{stage: stage, ctx: ctx, stop: stop, gone: make(chan struct{}), rowsRead: map[string]int{}, advice: map[string]advice{}, replies: map[string]chan reply{}}
	c.takeRows(func(session.Kind, string) {}) // They are an earlier session's.
	defer func() {
		if err != nil {
			c.Close()
		}
	}()
	if scratch, err = os.MkdirTemp(scratch, "client-"); err != nil {
		return nil, err
	}
	c.plugin = filepath.Join(scratch, "plugin")
	if err := plugin.Build(stage.Pack, c.plugin); err != nil {
		return nil, err
	}
	plugins, err := c.writeOtherPlugins(scratch)
	if err != nil {
		return nil, err
	}
	if c.model, err = fakeapi.Listen(c.playModel); err != nil {
		return nil, err
	}
	c.model.Mux.HandleFunc("/web", c.playWeb)
	c.model.Mux.HandleFunc("/advice", c.takeAdvice)
	c.model.Mux.HandleFunc("/pane", c.placePane)
	c.model.Mux.HandleFunc("/tool", c.playTool)
	c.model.Mux.HandleFunc("POST /mcp/{server}", c.playServer)
	if c.standIns, err = fakeprog.Listen(programs.Modctl, filepath.Join(scratch, "bin"), stage.Programs, c.shellCall); err != nil {
		return nil, err
	}
	if err := c.standIns.Install(); err != nil {
		return nil, err
	}
	var command []string
	if stage.IsAtCompany {
		// Any managed setting makes Claude Code load its security plugin.
		if command, err = claude.Managed(ctx, scratch, `{"cleanupPeriodDays": 30}`); err != nil {
			return nil, err
		}
	}
	if err := c.launch(append(command, programs.Claude), plugins); err != nil {
		return nil, fmt.Errorf("cannot start Claude Code: %w", err)
	}
	if err := errors.Join(c.control("initialize"), c.attach()); err != nil {
		return nil, err
	}
	return c, cmp.Or(c.Settle(), c.awaitServers())
}

func (c *client) launch(command, plugins []string) error {
	sandbox, err := claude.Sandbox(c.stage.Env["HOME"], c.stage.Dir, c.model.URL)
	if err != nil {
		return err
	}
	c.standIns.Configure(sandbox)
	env := maps.Clone(c.stage.Env)
	maps.Copy(env, sandbox)
	env["CLAUDE_CODE_PLUGIN_DIR_WATCH"], env["CLAUDE_CODE_EFFORT_LEVEL"] = "1", c.stage.Effort
	env["CLAUDE_CODE_ENABLE_TODO_TOOLS"], env["MODCTL_INTERACTIVE"] = "1", strconv.FormatBool(c.stage.IsInteractive)
	if c.stage.Window == session.SmallWindow {
		env["CLAUDE_CODE_DISABLE_1M_CONTEXT"] = "1"
	}

	settings := plainjson.Compact(map[string]any{
		"pluginConfigs": map[string]any{c.stage.Pack.Name: map[string]any{"options": c.stage.Options}},
	})
	args := []string{
		"-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json", "--model", c.stage.Model,
		"--permission-mode", "default", "--permission-prompt-tool", "stdio", "--settings", settings, "--mcp-config", c.serverConfig(),
	}
	for _, dir := range plugins {
		args = append(args, "--plugin-dir", dir)
	}
	cmd := exec.CommandContext(c.ctx, command[0], append(command[1:], args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = c.stage.Dir, claude.Environ(env), &c.stderr
	cmd.WaitDelay = 10 * time.Second
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	// TERM is a person quitting: the session ends properly, even in mid-turn. Windows has no such signal.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if runtime.GOOS == "windows" {
		cmd.Cancel = stdin.Close
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	c.input, c.pending = json.NewEncoder(stdin), true
	go func() {
		defer close(c.gone)
		c.listen(stdout)
		_ = cmd.Wait() // An early end shows in Settle, with what it said.
	}()
	return nil
}
