package cmdhook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

const (
	// lastWords is how long the engine has, once time is up, to say at which line.
	lastWords = 2 * time.Second
	// endTimeout leaves time to clean up within the three seconds that a client gives the end of a session.
	endTimeout = 2 * time.Second
)

// A Hook answers one event.
type Hook struct {
	Client  *Client
	Mods    []Mod
	Actions []*lang.Action
	// SessionsDir has a file for each session and Scope.
	SessionsDir, Scope string
	// Timeout must be a few seconds short of the client's own.
	Timeout time.Duration
}

// Run reads a payload and writes the answer, which is nothing when no mod has an opinion.
// Whatever goes wrong, it answers in time: a client takes a hook's failure for consent.
func (h *Hook) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	p, err := readPayload(in)
	v, limit := &visit{Hook: h, payload: p, at: h.Client.momentOf(p.event)}, h.Timeout
	if v.at == sessionEnd {
		limit = min(limit, endTimeout)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the hook is past its limit of %s", lang.FormatDuration(limit)))
	defer cancel()
	if err == nil && (v.at == beforeTool || v.at == afterTool) && (p.text("tool_name") == "" || p.input == nil && p.all["tool_input"] != nil) {
		err = errors.New("what it was sent is no tool call")
	}
	if other := h.Client.strangerBehind(p); other != nil {
		v.at, err = other.momentOf(p.event), fmt.Errorf("this event is not one of %s's, so the hook's --host %s must be wrong", h.Client.Title, h.Client.Name)
	}
	var a answer
	if err != nil {
		a = v.giveUp(err)
	} else {
		a = v.inTime(ctx)
	}
	if a.Specific.Event = p.event; v.at == sessionEnd || a.Decision+a.SystemMessage == "" && a.Specific.IsZero() {
		return nil
	}
	a.SystemMessage = prose.Plain(a.SystemMessage)
	_, err = fmt.Fprintln(out, plainjson.Compact(a))
	return err
}

// inTime answers, even if the engine panics or never returns.
func (v *visit) inTime(ctx context.Context) answer {
	ctx, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	// Programs lead groups of their own, which a client's signal does not reach.
	v.onFirstProgram = func() {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		go func() {
			defer signal.Stop(signals)
			select {
			case <-signals:
				interrupt(errors.New("the hook was interrupted"))
			case <-ctx.Done():
			}
		}()
	}
	own, answers := *v, make(chan answer, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil {
				answers <- own.giveUp(fmt.Errorf("modctl has a bug: %v", r))
			}
		}()
		answers <- own.attend(ctx)
	}()
	select {
	case a := <-answers:
		return a
	case <-ctx.Done():
	}
	select {
	case a := <-answers:
		return a
	case <-time.After(lastWords):
		return v.giveUp(context.Cause(ctx))
	}
}

// giveUp refuses the event if any of the mods may guard it.
func (v *visit) giveUp(why error) (a answer) {
	var names []string
	for _, m := range v.Mods {
		names = append(names, m.Name)
	}
	v.fail(&a, v.Mods, fmt.Sprintf("modctl could not run %s: %v.", prose.And(names), why))
	return a
}

// fail tells the person, and refuses the event if one of these mods may guard it.
func (v *visit) fail(a *answer, mods []Mod, message string) {
	at := v.at
	if v.event == "" {
		at = beforeTool
	}
	// With no count of them, a second refusal to stop could be followed by any number.
	isRepeat := at == beforeStop && v.all["stop_hook_active"] != false
	mentions := strings.Contains(v.text("prompt"), "@") || v.all["prompt"] == nil
	if !isRepeat && slices.ContainsFunc(mods, func(m Mod) bool { return m.guards(at, v.calls, mentions) }) {
		message += " It refuses what it cannot check."
		if at == afterTool {
			v.Client.replace(a, v.payload, message, nil)
		} else {
			a.refuse(message)
		}
	}
	if len(mods) > 0 {
		a.show(message)
	}
}
