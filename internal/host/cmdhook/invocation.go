package cmdhook

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// An invocation is the work on one payload.
type invocation struct {
	*Hook
	*agent.Payload
	phase agent.Phase
	// calls are those that a tool's event stands for, and key is its callKey.
	calls          []agent.Call
	key            string
	onFirstProgram func()

	answer agent.Answer
	memory memory
	// runner is nil until the engine is needed.
	runner *runner
}

func (v *invocation) handle(ctx context.Context) agent.Answer {
	var err error
	if v.phase == agent.BeforeTool || v.phase == agent.AfterTool {
		v.calls, err = v.Client.Calls(v.Payload)
	}
	concerns := func(m Entry) bool { return m.has(v.phase, v.calls, func(lang.Trigger) bool { return true }) }
	if v.phase == agent.OtherPhase || len(v.Mods) == 0 || v.calls != nil && !slices.ContainsFunc(v.Mods, concerns) {
		return agent.Answer{}
	}
	// Only a guard needs to be sure that it has seen all the calls.
	if err == nil || !slices.ContainsFunc(v.Mods, func(m Entry) bool { return m.guards(v.phase, v.calls, false) }) {
		err = v.withMemory(ctx)
	}
	if err != nil {
		return v.giveUp(err)
	}
	for _, m := range v.Mods {
		if m.Trouble != "" && (v.phase == agent.SessionStart || m.guards(v.phase, v.calls, true)) && !v.answer.Refuses() {
			v.fail(&v.answer, []Entry{m}, fmt.Sprintf("The mod %s cannot run: %s", m.Name, m.Trouble))
		}
	}
	return v.answer
}

// withMemory deals with the event while no other hook of the session does.
func (v *invocation) withMemory(ctx context.Context) error {
	file, lockErr := lockFile(ctx, filepath.Join(v.SessionsDir, fileName(v.Scope+v.Text("session_id"))+".json"))
	if ctx.Err() != nil {
		return fmt.Errorf("an earlier event has kept it waiting, and %w", context.Cause(ctx))
	}
	defer file.unlock()
	if err := file.read(&v.memory); lockErr == nil && (err != nil || v.memory.Format > memoryFormat) {
		v.memory = memory{}
		v.answer.Show("modctl could not read what its mods know of this session, so they start afresh.")
	}
	if v.memory.Format = memoryFormat; v.memory.Kept == nil {
		v.memory.Kept = map[string]string{}
	}
	before := plainjson.Compact(v.memory)
	defer func() {
		if v.runner != nil {
			v.runner.endAll()
		}
	}()
	if err := v.dispatch(ctx); err != nil {
		return err
	}
	if v.phase == agent.SessionEnd {
		file.remove()
	} else if plainjson.Compact(v.memory) != before {
		v.noteUnsaved(cmp.Or(lockErr, file.write(v.memory)))
	}
	return nil
}

func (v *invocation) dispatch(ctx context.Context) error {
	switch v.phase {
	case agent.SessionStart:
		sweep(v.SessionsDir)
		return v.startSession(ctx)
	case agent.BeforePrompt:
		return v.submitPrompt(ctx)
	case agent.BeforeTool:
		v.key = v.callKey(v.Input)
		return v.callTool(ctx)
	case agent.AfterTool:
		v.key = v.callKey(v.Input)
		return v.takeResult(ctx)
	case agent.BeforeStop:
		return v.stop(ctx)
	default:
		_, err := v.play(ctx, lang.SessionEnd.Name, fields{"reason": cmp.Or(v.Text("reason"), "other"), "sessionId": v.Text("session_id")})
		return err
	}
}

// noteUnsaved deals with a disk that takes nothing. What the mods have decided stands, as far as it needs no memory.
func (v *invocation) noteUnsaved(err error) {
	if err == nil {
		return
	}
	message := fmt.Sprintf("modctl cannot keep what its mods know of this session: %v.", err)
	switch {
	case v.phase == agent.BeforeStop && v.All["stop_hook_active"] == true:
		v.answer = agent.Answer{SystemMessage: v.answer.SystemMessage}
	case v.phase == agent.BeforeTool && !v.answer.Refuses() && v.isResultGuarded():
		v.answer.Refuse(message + " It refuses what it cannot check.")
	}
	v.answer.Show(message)
}

func (v *invocation) isResultGuarded() bool {
	return slices.ContainsFunc(v.Mods, func(m Entry) bool { return m.guards(agent.AfterTool, v.calls, false) })
}

// engine returns the runner of one that has loaded the mods.
func (v *invocation) engine(ctx context.Context) *runner {
	if v.runner != nil {
		return v.runner
	}
	cwd, _ := os.Getwd() // The payload has it too.
	cwd = cmp.Or(v.Text("cwd"), cwd)
	w := world{client: v.Client, session: v.Text("session_id"), cwd: cwd, root: cmp.Or(v.memory.Root, v.Text("workspace_cwd"), cwd), model: v.Text("model")}
	if v.Dir != "" {
		w.cwd = disk.Absolute(cwd, v.Dir)
	}
	_, offset := time.Now().Zone()
	hello := protocol.Hello{Version: protocol.Version, Plugin: "modctl", UTCOffset: offset / 60, OneShot: true}
	hello.Omits, _ = unsupported(v.Actions)
	for _, m := range v.Mods {
		if m.Trouble == "" {
			hello.Mods = append(hello.Mods, m.Mod)
		}
	}
	v.runner = &runner{ctx: ctx, world: w, programs: programs{map[string]*program{}, v.onFirstProgram}, show: v.answer.Show, finished: make(chan func(), 64)}
	v.runner.driver = host.Driver{Actions: v.Actions, Handlers: v.runner.handlers(), Now: time.Now, Kept: v.memory.Kept}
	v.runner.driver.Start(hello)
	return v.runner
}

func (v *invocation) listens(event string) bool {
	return slices.ContainsFunc(v.Mods, func(m Entry) bool {
		return slices.ContainsFunc(m.Triggers, func(t lang.Trigger) bool { return t.Event == event })
	})
}

// play runs an event with nothing beneath it, if any mod listens.
func (v *invocation) play(ctx context.Context, event string, e fields) (*protocol.Done, error) {
	if !v.listens(event) {
		return new(protocol.Done), nil
	}
	return v.engine(ctx).play(protocol.Event{Name: event}, e, fields{"text": cmp.Or(agent.TextIn(e, "text"), agent.TextIn(e, "answer"))})
}
