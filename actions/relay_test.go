package actions_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/protocol"
)

const relayPrompts = "on: prompt.submit\ndo:\n  relay:\n    text: ${{ e.text }}\n    as_user: ${{ e.turnId == 'user' }}"

func TestRelayQueueDropsTheOldest(t *testing.T) {
	h := enginetest.New(t, hook(relayPrompts), nil)
	for i := range 5 {
		h.Raise("prompt.submit", fields{"text": fmt.Sprint(i) + strings.Repeat(".", 100<<10)})
	}
	h.Answer(h.Take(protocol.Idle{}), nil)
	got := strings.ReplaceAll(host.Args[protocol.Submit](h.Take(protocol.Submit{})).Text, "..", "")
	if want := "(3 earlier messages dropped: too much was waiting.)\n3\n4"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestRelayThatIsRefusedIsAFault(t *testing.T) {
	h := enginetest.New(t, hook(relayPrompts), nil)
	h.Raise("prompt.submit", fields{"text": "hello"})
	h.Answer(h.Take(protocol.Idle{}), nil)
	h.Send(protocol.Input{Answer: &protocol.Answer{ID: h.Take(protocol.Submit{}).ID, Error: "dropped by a hook"}})
	if len(h.Toasts) != 1 || !strings.Contains(h.Toasts[0], "mod.yaml:4 (hook prompt.submit): the message did not reach Claude: dropped by a hook") {
		t.Errorf("got %q", h.Toasts)
	}
}

// However the host's answers fall between the messages, each arrives once, in order and in its own voice.
func TestRelayKeepsOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := enginetest.New(t, hook(relayPrompts+"\n    quiet: ${{ e.raw.quiet }}ms"), nil)
		var want, got []string
		answerOne := func() {
			switch {
			case h.Has(protocol.Sleep{}):
				sleep := h.Take(protocol.Sleep{})
				h.Now += host.Args[protocol.Sleep](sleep).Millis
				h.Answer(sleep, nil)
			case h.Has(protocol.Idle{}):
				h.Answer(h.Take(protocol.Idle{}), nil)
			case h.Has(protocol.Submit{}):
				request := h.Take(protocol.Submit{})
				submit := host.Args[protocol.Submit](request)
				for line := range strings.SplitSeq(submit.Text, "\n") {
					got = append(got, fmt.Sprint(line, submit.AsUser))
				}
				h.Answer(request, nil)
			}
		}
		for i := range rapid.IntRange(1, 12).Draw(t, "messages") {
			voice := rapid.SampledFrom([]string{"user", "mod"}).Draw(t, "voice")
			h.Raise("prompt.submit", fields{"text": fmt.Sprint(i), "turnId": voice, "quiet": rapid.IntRange(0, 2).Draw(t, "quiet") * 900})
			want = append(want, fmt.Sprint(fmt.Sprint(i), voice == "user"))
			for range rapid.IntRange(0, 3).Draw(t, "answers") {
				answerOne()
			}
		}
		for len(h.Requests) > 0 {
			answerOne()
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
