package actions

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

const (
	streamQuiet    = 1500 * time.Millisecond
	defaultMaxWait = 10 * time.Second
)

func relay() *lang.Action {
	return &lang.Action{
		Name:  "relay",
		Title: "Send Claude a message",
		Can:   "send Claude messages, which start turns and cost tokens",
		Doc:   "Sends Claude a message as soon as it is idle, which starts a turn. Messages keep their order, and several that come close together are sent as one.",
		Example: `on: session.start
do:
  - spawn:
      run: tail -n 0 -F build.log
      lines:
        - when: line contains "ERROR"
          relay: ${{ line }}`,
		Keys: []lang.Key{
			{Name: "text", Required: true, Doc: "The message. One that comes out blank is dropped."},
			{Name: "quiet", Label: "Wait for quiet", Form: lang.DurationForm, Doc: "How long to wait for a further message before sending. Unless given, it is 1.5s under a spawn's lines, and 0 elsewhere."},
			{Name: "max_wait", Label: "Wait at most", Form: lang.DurationForm, Doc: "The longest that the first message is held while further ones keep coming. 10s unless given."},
			{Name: "as_user", Label: "As your own words", Form: lang.SwitchForm, Doc: "true sends it as the person's own words, not as a message from the mod."},
		},
		Ops:   []protocol.Op{protocol.Sleep{}, protocol.Idle{}, protocol.Submit{}},
		Check: checkRelay,
		Run:   runRelay,
	}
}

func checkRelay(site *lang.Site) {
	for _, event := range site.Events {
		if event.Is(lang.EveryTurn) && !site.Conditional {
			site.Warnf(site.Pos, checks.EndlessRelay, "the message starts a turn, which raises %s again, so Claude would never stop", event.Title()).
				Hintf("Give the step a when that comes to fail.")
			return
		}
	}
	warnAtExit(site, "nothing is relayed")
}

func runRelay(step *lang.Step) (any, error) {
	text := strings.TrimRight(step.Mod.Mask(step.Args.Text("text")), " \t\n")
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	quiet := time.Duration(0)
	if step.Streaming {
		quiet = streamQuiet
	}
	q := lang.Remember[relayQueue](step.Mod)
	q.add(relayed{text, step.Args.Switch("as_user"), step.Fault})
	q.extendBurst(step.Task, step.Args.Duration("quiet", quiet), step.Args.Duration("max_wait", defaultMaxWait))
	return nil, nil
}

type relayed struct {
	text   string
	asUser bool
	fault  func(lang.Task, error)
}

// A relayQueue holds a mod's messages until Claude can take them.
type relayQueue struct {
	items []relayed
	// due is how many of the items are ready to go. The rest are the open burst.
	due     int
	bytes   int
	dropped int

	// The open burst ends at quietAt or lastAt, whichever is first.
	quietAt, lastAt time.Time
	// timerAt is when the timer wakes; stopTimer is nil when there is none.
	timerAt   time.Time
	stopTimer func()
	sending   bool
}

func (q *relayQueue) add(item relayed) {
	if len(item.text) > limits.MaxQueueBytes {
		item.text = cut(item.text, limits.MaxQueueBytes-len("…")) + "…"
	}
	q.items = append(q.items, item)
	for q.bytes += len(item.text); q.bytes > limits.MaxQueueBytes; q.dropped++ {
		q.removeFirst()
	}
}

func (q *relayQueue) removeFirst() relayed {
	first := q.items[0]
	q.items, q.bytes, q.due = q.items[1:], q.bytes-len(first.text), max(q.due-1, 0)
	return first
}

func (q *relayQueue) burstEnd() time.Time {
	return slices.MinFunc([]time.Time{q.quietAt, q.lastAt}, time.Time.Compare)
}

// extendBurst keeps one timer running, however many lines arrive.
func (q *relayQueue) extendBurst(t lang.Task, quiet, maxWait time.Duration) {
	q.quietAt = t.Now().Add(quiet)
	switch {
	case q.stopTimer == nil:
		q.lastAt = t.Now().Add(maxWait)
	case q.burstEnd().Before(q.timerAt):
		q.stopTimer()
	default:
		return
	}
	q.timerAt = q.burstEnd()
	q.stopTimer = t.Go(func(t lang.Task) {
		for q.burstEnd().After(t.Now()) {
			q.timerAt = q.burstEnd()
			if lang.Sleep(t, q.timerAt.Sub(t.Now())) != nil {
				return
			}
		}
		q.stopTimer, q.due = nil, len(q.items)
		if !q.sending {
			q.send(t)
		}
	})
}

// send delivers all that is due. Whatever piled up while Claude was busy goes
// together, so that it costs one turn.
func (q *relayQueue) send(t lang.Task) {
	q.sending = true
	defer func() { q.sending = false }()
	for q.due > 0 {
		if t.Call(protocol.Idle{}, nil) != nil || q.due == 0 {
			return
		}
		var lines []string
		if q.dropped > 0 {
			lines = append(lines, fmt.Sprintf(messages.RelaysDropped, prose.Count(q.dropped, "earlier message")))
			q.dropped = 0
		}
		first := q.items[0]
		for q.due > 0 && q.items[0].asUser == first.asUser {
			lines = append(lines, q.removeFirst().text)
		}
		text := strings.Join(lines, "\n")
		if strings.HasPrefix(strings.TrimSpace(text), "/") {
			text = "(Relayed, not a command.)\n" + text // The host refuses what looks like one.
		}
		if err := t.Call(protocol.Submit{Text: text, AsUser: first.asUser}, nil); err != nil {
			first.fault(t, fmt.Errorf(messages.RelayFailed, err))
		}
	}
}
