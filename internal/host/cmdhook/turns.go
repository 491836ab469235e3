package cmdhook

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// mostSendBacks is where Claude Code gives up. The other clients never would.
const mostSendBacks = 8

func (v *invocation) startSession(ctx context.Context) error {
	v.memory.Root = cmp.Or(v.memory.Root, v.Text("cwd"))
	if _, err := v.play(ctx, lang.ClassicSessionStart.Name, v.All); err != nil {
		return err
	}
	if v.Text("source") != "compact" {
		if _, err := v.play(ctx, lang.SessionStart.Name, fields{"cwd": v.Text("cwd")}); err != nil {
			return err
		}
	}
	done, err := v.play(ctx, lang.PromptContext.Name, fields{})
	if err == nil {
		v.answer.Tell(done.Context...)
	}
	return err
}

func (v *invocation) submitPrompt(ctx context.Context) error {
	prompt, repeated := v.Text("prompt"), v.memory.Repeats
	if v.memory.Repeats = ""; repeated != "" && strings.Contains(prompt, repeated) {
		return nil
	}
	// A hook cannot keep one file out of a prompt, so a mention that is denied takes the prompt with it.
	goesOn := func(event string, e fields) (bool, error) {
		done, err := v.play(ctx, event, e)
		if err != nil {
			return false, err
		}
		if v.answer.Tell(done.Context...); done.Decision == protocol.Deny {
			v.answer.Refuse(done.Reason)
		}
		return !v.answer.Refuses(), nil
	}
	for _, e := range mentionsIn(prompt, v.Text("cwd")) {
		if ok, err := goesOn(lang.PromptMention.Name, e); !ok {
			return err
		}
	}
	if ok, err := goesOn(lang.PromptSubmit.Name, fields{"text": prompt}); !ok {
		return err
	}
	v.memory.TurnBegan, v.memory.SentBack = time.Now().UnixMilli(), 0
	_, err := v.play(ctx, lang.TurnStart.Name, fields{"text": prompt, "turnId": v.turnID()})
	return err
}

func (v *invocation) turnID() string {
	return cmp.Or(v.Text("turn_id"), v.Text("prompt_id"), fmt.Sprint(v.memory.TurnBegan))
}

func (v *invocation) stop(ctx context.Context) error {
	if err := v.giveUpOnResults(ctx); err != nil {
		return err
	}
	done, err := v.play(ctx, lang.ClassicStop.Name, v.All)
	if err != nil {
		return err
	}
	if done.Decision == protocol.Deny && v.memory.SentBack < mostSendBacks {
		v.memory.SentBack++
		if v.answer.Refuse(done.Reason); v.Client.PromptsAgain {
			v.memory.Repeats = strings.TrimSpace(v.answer.Reason)
		}
		return nil
	}
	if done.Decision == protocol.Deny {
		v.answer.Show(fmt.Sprintf("%s may stop: it has been sent back %d times in a row.", v.Client.Title, mostSendBacks))
	}
	v.memory.SentBack, v.memory.Repeats = 0, ""
	now := time.Now().UnixMilli()
	_, err = v.play(ctx, lang.TurnComplete.Name, fields{
		"answer": v.Text("last_assistant_message"), "reason": "answer", "turnId": v.turnID(), "durationMs": now - cmp.Or(v.memory.TurnBegan, now),
	})
	return err
}
