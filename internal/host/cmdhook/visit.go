package cmdhook

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A visit is the work on one payload.
type visit struct {
	*Hook
	*payload
	at moment
	// calls are those that a tool's event stands for, and key is its callKey.
	calls          []call
	key            string
	onFirstProgram func()

	answer answer
	memory memory
	// host is nil until the engine is needed.
	host *host
}

func (v *visit) attend(ctx context.Context) answer {
	var err error
	if v.at == beforeTool || v.at == afterTool {
		v.calls, err = v.Client.calls(v.payload)
	}
	concerns := func(m Mod) bool { return m.has(v.at, v.calls, func(lang.Trigger) bool { return true }) }
	if v.at == otherMoment || len(v.Mods) == 0 || v.calls != nil && !slices.ContainsFunc(v.Mods, concerns) {
		return answer{}
	}
	// Only a guard needs to be sure that it has seen all the calls.
	if err == nil || !slices.ContainsFunc(v.Mods, func(m Mod) bool { return m.guards(v.at, v.calls, false) }) {
		err = v.withMemory(ctx)
	}
	if err != nil {
		return v.giveUp(err)
	}
	for _, m := range v.Mods {
		if m.Trouble != "" && (v.at == sessionStart || m.guards(v.at, v.calls, true)) && !v.answer.refuses() {
			v.fail(&v.answer, []Mod{m}, fmt.Sprintf("The mod %s cannot run: %s", m.Name, m.Trouble))
		}
	}
	return v.answer
}

// withMemory deals with the event while no other hook of the session does.
func (v *visit) withMemory(ctx context.Context) error {
	file, lockErr := lockFile(ctx, filepath.Join(v.SessionsDir, fileName(v.Scope+v.text("session_id"))+".json"))
	if ctx.Err() != nil {
		return fmt.Errorf("an earlier event has kept it waiting, and %w", context.Cause(ctx))
	}
	defer file.unlock()
	if err := file.read(&v.memory); lockErr == nil && (err != nil || v.memory.Format > memoryFormat) {
		v.memory = memory{}
		v.answer.show("modctl could not read what its mods know of this session, so they start afresh.")
	}
	if v.memory.Format = memoryFormat; v.memory.Kept == nil {
		v.memory.Kept = map[string]string{}
	}
	before := plainjson.Compact(v.memory)
	defer func() {
		if v.host != nil {
			v.host.endAll()
		}
	}()
	if err := v.dispatch(ctx); err != nil {
		return err
	}
	if v.at == sessionEnd {
		file.remove()
	} else if plainjson.Compact(v.memory) != before {
		v.noteUnsaved(cmp.Or(lockErr, file.write(v.memory)))
	}
	return nil
}

func (v *visit) dispatch(ctx context.Context) error {
	switch v.at {
	case sessionStart:
		sweep(v.SessionsDir)
		return v.startSession(ctx)
	case beforePrompt:
		return v.submitPrompt(ctx)
	case beforeTool:
		v.key = v.callKey(v.input)
		return v.callTool(ctx)
	case afterTool:
		v.key = v.callKey(v.input)
		return v.takeResult(ctx)
	case beforeStop:
		return v.stop(ctx)
	default:
		_, err := v.play(ctx, lang.SessionEnd.Name, fields{"reason": endReason(v.text("reason")), "sessionId": v.text("session_id")})
		return err
	}
}

// noteUnsaved deals with a disk that takes nothing. What the mods have decided stands, as far as it needs no memory.
func (v *visit) noteUnsaved(err error) {
	if err == nil {
		return
	}
	message := fmt.Sprintf("modctl cannot keep what its mods know of this session: %v.", err)
	switch {
	case v.at == beforeStop && v.all["stop_hook_active"] == true:
		v.answer = answer{SystemMessage: v.answer.SystemMessage}
	case v.at == beforeTool && !v.answer.refuses() && v.isResultGuarded():
		v.answer.refuse(message + " It refuses what it cannot check.")
	}
	v.answer.show(message)
}

func (v *visit) isResultGuarded() bool {
	return slices.ContainsFunc(v.Mods, func(m Mod) bool { return m.guards(afterTool, v.calls, false) })
}

// engine returns the host of one that has loaded the mods.
func (v *visit) engine(ctx context.Context) *host {
	if v.host != nil {
		return v.host
	}
	cwd, _ := os.Getwd() // The payload has it too.
	cwd = cmp.Or(v.text("cwd"), cwd)
	w := world{client: v.Client, session: v.text("session_id"), cwd: cwd, root: cmp.Or(v.memory.Root, v.text("workspace_cwd"), cwd), model: v.text("model")}
	if dir := textIn(v.input, "dir_path"); dir != "" && v.text("tool_name") == "run_shell_command" {
		w.cwd = absolute(cwd, dir)
	}
	_, offset := time.Now().Zone()
	hello := &protocol.Hello{Version: protocol.Version, Plugin: "modctl", Kept: v.memory.Kept, UTCOffset: offset / 60, OneShot: true, Omits: omitted}
	for _, m := range v.Mods {
		if m.Trouble == "" {
			hello.Mods = append(hello.Mods, m.Mod)
		}
	}
	v.host = &host{
		ctx: ctx, engine: interp.NewEngine(v.Actions), world: w, programs: programs{map[string]*program{}, v.onFirstProgram},
		kept: v.memory.Kept, show: v.answer.show, inbox: []protocol.Input{{Hello: hello}},
		answers: make(chan protocol.Answer, 64), waiting: map[int]context.CancelFunc{}, holds: map[int]bool{},
	}
	return v.host
}

func (v *visit) listens(event string) bool {
	return slices.ContainsFunc(v.Mods, func(m Mod) bool {
		return slices.ContainsFunc(m.Triggers, func(t lang.Trigger) bool { return t.Event == event })
	})
}

// play runs an event with nothing beneath it, if any mod listens.
func (v *visit) play(ctx context.Context, event string, e fields) (*protocol.Done, error) {
	if !v.listens(event) {
		return new(protocol.Done), nil
	}
	return v.engine(ctx).play(protocol.Event{Name: event}, e, fields{"text": cmp.Or(textIn(e, "text"), textIn(e, "answer"))})
}
