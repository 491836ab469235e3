package cmdhook

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// mostSendBacks is where Claude Code gives up. The other clients never would.
const mostSendBacks = 8

func (v *visit) startSession(ctx context.Context) error {
	v.memory.Root = cmp.Or(v.memory.Root, v.text("cwd"))
	if _, err := v.play(ctx, lang.ClassicSessionStart.Name, v.all); err != nil {
		return err
	}
	if v.text("source") != "compact" {
		if _, err := v.play(ctx, lang.SessionStart.Name, fields{"cwd": v.text("cwd")}); err != nil {
			return err
		}
	}
	done, err := v.play(ctx, lang.PromptContext.Name, fields{})
	if err == nil {
		v.answer.tell(done.Context...)
	}
	return err
}

func endReason(reason string) string {
	if reason == "exit" {
		return "prompt_input_exit"
	}
	return cmp.Or(reason, "other")
}

var hookContext = lazy.Regexp(`(?s)\A(?:<hook_context>.*?</hook_context>\s*)+`)

func (v *visit) submitPrompt(ctx context.Context) error {
	prompt, repeated := v.text("prompt"), v.memory.Repeats
	if v.memory.Repeats = ""; repeated != "" && strings.Contains(prompt, repeated) {
		return nil
	}
	if strings.HasPrefix(prompt, "<hook_context>") {
		prompt = hookContext().ReplaceAllString(prompt, "") // Gemini puts what opens the session before it.
	}
	// A hook cannot keep one file out of a prompt, so a mention that is denied takes the prompt with it.
	goesOn := func(event string, e fields) (bool, error) {
		done, err := v.play(ctx, event, e)
		if err != nil {
			return false, err
		}
		if v.answer.tell(done.Context...); done.Decision == protocol.Deny {
			v.answer.refuse(done.Reason)
		}
		return !v.answer.refuses(), nil
	}
	for _, e := range mentionsIn(prompt, v.text("cwd")) {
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

func (v *visit) turnID() string {
	return cmp.Or(v.text("turn_id"), v.text("prompt_id"), fmt.Sprint(v.memory.TurnBegan))
}

func (v *visit) stop(ctx context.Context) error {
	if err := v.giveUpOnResults(ctx); err != nil {
		return err
	}
	e := maps.Clone(v.all)
	e["last_assistant_message"] = cmp.Or(v.text("last_assistant_message"), v.text("prompt_response"))
	done, err := v.play(ctx, lang.ClassicStop.Name, e)
	if err != nil {
		return err
	}
	if done.Decision == protocol.Deny && v.memory.SentBack < mostSendBacks {
		v.memory.SentBack++
		if v.answer.refuse(done.Reason); v.Client.promptsAgain {
			v.memory.Repeats = strings.TrimSpace(v.answer.Reason)
		}
		return nil
	}
	if done.Decision == protocol.Deny {
		v.answer.show(fmt.Sprintf("%s may stop: it has been sent back %d times in a row.", v.Client.Title, mostSendBacks))
	}
	v.memory.SentBack, v.memory.Repeats = 0, ""
	now := time.Now().UnixMilli()
	_, err = v.play(ctx, lang.TurnComplete.Name, fields{
		"answer": e["last_assistant_message"], "reason": "answer", "turnId": v.turnID(), "durationMs": now - cmp.Or(v.memory.TurnBegan, now),
	})
	return err
}
