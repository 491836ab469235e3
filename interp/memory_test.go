package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/interp/protocol"
)

// A store is the one that a plugin's sessions share.
type store struct{ protocol.Stored }

// serve answers a host's request of this index.
func (s *store) serve(h *enginetest.Host, i int) {
	request := h.Requests[i]
	h.Requests = append(h.Requests[:i:i], h.Requests[i+1:]...)
	switch request.Op {
	case protocol.Load{}.Op():
		h.Answer(request, s.Stored)
	case protocol.Save{}.Op():
		save := host.Args[protocol.Save](request)
		written := save.Version == s.Version
		if written {
			s.Stored = protocol.Stored{Value: save.Value, Version: s.Version + 1}
		}
		h.Answer(request, written)
	default:
		h.Answer(request, "")
	}
}

func (s *store) serveAll(h *enginetest.Host) {
	for len(h.Requests) > 0 {
		s.serve(h, 0)
	}
}

const counter = `
state: {n: 0}
saved: {n: 0, log: []}
hooks:
  - on: tool.call
    do:
      - set:
          state.n: ${{ state.n + len(env.WAIT) + 1 }}
          saved.n: ${{ saved.n + len(env.WAIT) + 1 }}
      - add: {to: saved.log, value: "${{ len(saved.log) + 1 }}"}
      - count: state.n
  - on: turn.start
    do:
      - toast: ${{ state.n }} ${{ saved.n }} ${{ len(uniq(saved.log)) }}
`

// However the calls of two sessions interleave, no change is lost or made twice.
func TestAssignmentsAreAtomic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var shared store
		hosts := []*enginetest.Host{enginetest.New(t, counter, nil), enginetest.New(t, counter, nil)}
		calls := make([]int, len(hosts))
		for range rapid.IntRange(1, 60).Draw(t, "moves") {
			i := rapid.IntRange(0, 1).Draw(t, "session")
			if h := hosts[i]; len(h.Requests) == 0 || rapid.IntRange(0, 4).Draw(t, "move") == 0 {
				calls[i]++
				h.Raise("tool.call", fields{"tool": "Bash"})
			} else {
				shared.serve(h, rapid.IntRange(0, len(h.Requests)-1).Draw(t, "request"))
			}
		}
		for _, h := range hosts {
			shared.serveAll(h)
		}
		for i, h := range hosts {
			h.Raise("turn.start", nil)
			shared.serveAll(h)
			if got, want := strings.Join(h.Toasts, ""), fmt.Sprint(2*calls[i], calls[0]+calls[1], calls[0]+calls[1]); got != want {
				t.Fatalf("session %d has %s, not %s", i, got, want)
			}
		}
	})
}

func TestAnInterruptedAssignmentHoldsUpNoOther(t *testing.T) {
	h := enginetest.New(t, counter, nil)
	first, second, third := h.Raise("tool.call", nil), h.Raise("tool.call", nil), h.Raise("tool.call", nil)
	h.Send(protocol.Input{Cancel: second})
	h.Send(protocol.Input{Cancel: first})
	shared := new(store)
	shared.serveAll(h)
	h.Raise("turn.start", nil)
	shared.serveAll(h)
	if _, done := h.Verdicts[third]; !done || strings.Join(h.Toasts, "") != "2 1 1" {
		t.Errorf("the verdicts are %v and the toasts %q", h.Verdicts, h.Toasts)
	}
}

// This is how saved values lie on people's disks. Every later release must read it.
func TestSavedFormat1(t *testing.T) {
	const manifest = `
saved: {calls: 0, at: nil, took: nil, fresh: first}
hooks:
  - on: turn.start
    do:
      - count: saved.calls
      - toast: ${{ saved.calls }} ${{ clock(saved.at) }} ${{ saved.took }} ${{ saved.fresh }}
`
	const stored = `{"format":1,"values":{"at":{"$time":"2027-01-15T08:00:00Z"},"calls":%d,"retired":["kept"],"took":{"$ms":65000}}}`
	shared := store{protocol.Stored{Value: fmt.Sprintf(stored, 9007199254740993), Version: 7}}
	h := enginetest.New(t, manifest, nil)
	h.Raise("turn.start", nil)
	if shared.serveAll(h); shared.Value != fmt.Sprintf(stored, 9007199254740994) || strings.Join(h.Toasts, "") != "9007199254740994 10:00 1m 5s first" {
		t.Errorf("the store has %s, and the toasts are %q", shared.Value, h.Toasts)
	}
	for _, unreadable := range []string{`{"format":2,"values":{}}`, `{"format":1,"val`} {
		shared.Value = unreadable
		h := enginetest.New(t, manifest, nil)
		h.Raise("turn.start", nil)
		if shared.serveAll(h); shared.Value != unreadable || !strings.Contains(strings.Join(h.Toasts, ""), "left as they are") {
			t.Errorf("the store has %s, and the toasts are %q", shared.Value, h.Toasts)
		}
	}
}

func jsonValues() *rapid.Generator[any] {
	var value *rapid.Generator[any]
	inner := rapid.Deferred(func() *rapid.Generator[any] { return value })
	value = rapid.OneOf(
		rapid.Bool().AsAny(), rapid.Int32().AsAny(), rapid.Float64Range(-1e6, 1e6).AsAny(), rapid.StringMatching(`[a-z"\\é🎉 <]*`).AsAny(),
		rapid.SliceOfN(inner, 0, 3).AsAny(), rapid.MapOfN(rapid.StringMatching(`[a-z.]{0,3}|\$ms|\$time|\$pair`), inner, 0, 3).AsAny(),
	)
	return value
}

const keeper = `
state: {x: nil}
hooks:
  - on: tool.call
    do:
      - set: {state.x: "${{ e.raw.value }}"}
  - on: turn.start
    do:
      - toast: "${{ hash([type(state.x), {x: state.x}]) }}"
`

func TestStateReadsTheSameAfterAReload(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := enginetest.New(t, keeper, nil)
		h.Raise("turn.start", nil)
		h.Raise("tool.call", fields{"value": jsonValues().Draw(t, "value")})
		h.Raise("turn.start", nil)
		h.Load("# The author has added a line.\n"+keeper, nil)
		h.Raise("turn.start", nil)
		if h.Toasts[1] != h.Toasts[2] || h.Toasts[0] == h.Toasts[1] {
			t.Fatalf("the fingerprints are %q", h.Toasts)
		}
	})
}

func TestAReloadKeepsOnlyWhatStillFits(t *testing.T) {
	const manifest = `
state: {a: %s, b: 0}
hooks:
  - {on: turn.start, once: session, do: {toast: %s}}
  - {on: turn.start, once: session, id: named, do: {toast: named %[2]s}}
  - {on: turn.start, do: [{count: state.a}, {count: state.b}, {toast: "${{ state }}"}]}
`
	h := enginetest.New(t, fmt.Sprintf(manifest, "0", "old"), nil)
	h.Raise("turn.start", nil)
	h.Toasts = nil
	// A new first value starts afresh, as does a changed hook unless its id is the same.
	h.Load(fmt.Sprintf(manifest, "10", "new"), nil)
	h.Raise("turn.start", nil)
	if got := strings.Join(h.Toasts, " "); got != `new {"a":11,"b":2}` {
		t.Errorf("the toasts are %s", got)
	}
}

func TestAssigningToParts(t *testing.T) {
	for steps, want := range map[string]string{
		`set: {"state.map['k'].deep": 1}`:                                   `"map":{"a":1,"k":{"deep":1}}`,
		`set: {state.map.a: nil}`:                                           `"map":{}`,
		`set: {"state.list[-1]": 9}`:                                        `"list":[1,9]`,
		`do: [{count: state.map.a}, {reset: state.map.a}]`:                  `"map":{"a":1}`,
		`do: [{count: state.map.b}, {reset: state.map.b}]`:                  `"map":{"a":1}`,
		`set: {old: "${{ state }}", state.n: 5, state.any: "${{ old.n }}"}`: `"any":0`,
		`set: {copy: "${{ state.list }}", "copy[0]": 7}`:                    `"list":[1,2]`,
		`set: {state.n: "${{ 0 / 0 }}"}`:                                    `"map":{"a":1}}`,
		`set: {"state.list[0]": nil}`:                                       `"list":[2]`,
		`do: [{add: {to: l, value: "${{ state }}"}}, {count: state.n}, {set: {state.any: "${{ l[0].n }}"}}]`: `"any":0`,
		`set: {"state.list[2]": 9}`:                                     "the list has no item 2",
		`count: "state.map[e.raw.none]"`:                                "came out as nil",
		`do: [{set: {state.any: text}}, {set: {state.any.part: 1}}]`:    "text has no parts",
		`do: [{set: {state.any: text}}, {count: state.any}]`:            "holds text, which cannot be counted",
		`do: [{set: {state.any: 1}}, {add: {to: state.any, value: 1}}]`: "holds a number, not a list",
	} {
		h := enginetest.New(t, "state: {n: 0, any: nil, list: [1, 2], map: {a: 1}}\nhooks: [{on: turn.start, do: [{"+steps+`}, {toast: "${{ state }}"}]}]`, nil)
		if h.Raise("turn.start", nil); len(h.Toasts) != 1 || !strings.Contains(h.Toasts[0], want) {
			t.Errorf("%s gives %q", steps, h.Toasts)
		}
	}
}

func TestLimitsWhileRunning(t *testing.T) {
	const big = `"${{ repeat('x', 450000) }}${{ repeat('x', 450000) }}"`
	for manifest, want := range map[string]string{
		"state: {l: []}\nhooks: [{on: turn.start, do: {for: i in 1..3, add: {to: state.l, value: " + big + "}}}]":         "state would be past its limit of 2 MiB",
		"saved: {l: []}\nhooks: [{on: turn.start, do: {for: i in 1..3, add: {to: saved.l, value: " + big + "}}}]":         "saved would be past its limit of 2 MiB",
		"hooks: [{on: turn.start, do: [{set: {x: a}}, {for: i in 1..40, set: {x: '${{ x }}${{ x }}'}}]}]":                 "limit of 32 MiB",
		"hooks: [{on: turn.start, do: [{set: {x: [1]}}, {for: i in 1..40, set: {x: '${{ [x, x] }}'}}]}]":                  "limit of a million values",
		"hooks: [{on: turn.start, do: [{set: {x: [1]}}, {for: i in 1..999, set: {x: '${{ [x] }}'}}]}]":                    "200 levels",
		"hooks: [{on: turn.start, do: {for: i in 1..50000, add: {to: l, value: 1}}}]":                                     "limit of 100000 rounds",
		"hooks: [{on: turn.start, do: {for: i in 1..1000, do: {for: j in 1..1000, set: {x: 1}}}}]":                        "limit of 100000 rounds",
		"hooks: [{on: turn.start, do: [{set: {x: " + big + "}}, {write: {path: a, text: '${{ [x, x, x, x, x] }}'}}]}]":    "limit of 4 MiB",
		"let: {total(n): 'sum(1..1000, # * n)'}\nhooks: [{on: turn.start, do: {toast: '${{ sum(1..9000, total(#)) }}'}}]": "a second's work",
	} {
		h := enginetest.New(t, manifest, nil)
		h.Raise("turn.start", nil)
		if new(store).serveAll(h); len(h.Toasts) != 1 || !strings.Contains(h.Toasts[0], want) {
			t.Errorf("%.80s gives %q", manifest, h.Toasts)
		}
	}
}

func TestNamesThatDoubleEachOtherMeetALimit(t *testing.T) {
	lets, steps := "let:\n  a0: 1\n", "steps:\n  a0: {toast: x}\n"
	for i := range 40 {
		lets += fmt.Sprintf("  a%d: a%d + a%[2]d\n", i+1, i)
		steps += fmt.Sprintf("  a%d: [{do: a%d}, {do: a%[2]d}]\n", i+1, i)
	}
	if d := load(steps + "hooks: [{on: stop, do: a40}]").Problems.FirstError(); d == nil || d.Check != "too-large" {
		t.Errorf("got %v", d)
	}
	h := enginetest.New(t, lets+"hooks: [{on: turn.start, do: {toast: '${{ a40 }}'}}]", nil)
	if h.Raise("turn.start", nil); len(h.Toasts) != 1 || !strings.Contains(h.Toasts[0], "a second's work") {
		t.Errorf("got %q", h.Toasts)
	}
}

// However long its way from name to name, and in whatever order the steps stand, private text does not reach the records.
func TestPrivateTextIsFollowedThroughNames(t *testing.T) {
	for _, length := range []int{1, 2, 7, 30} {
		var first, locals, kept []string
		for i := length; i > 0; i-- {
			first = append(first, fmt.Sprintf("s%d: none", i))
			locals = append(locals, fmt.Sprintf(`s%d: "${{ s%d }}"`, i, i-1))
			kept = append(kept, fmt.Sprintf(`state.s%d: "${{ state.s%d }}"`, i, i-1))
		}
		names := "{s0: none, " + strings.Join(first, ", ") + "}"
		round := fmt.Sprintf(`[{record: {event: k, a: "${{ s%d }}"}}, {set: {%s, s0: "${{ e.text }}"}}]`, length, strings.Join(locals, ", "))
		for _, manifest := range []string{
			fmt.Sprintf("hooks: [{on: prompt.submit, do: [{set: %s}, {for: i in 1..99, do: %s}]}]", names, round),
			fmt.Sprintf("hooks: [{on: prompt.submit, do: [{set: %s}, {spawn: {run: feed, lines: %s}}]}]", names, round),
			fmt.Sprintf(`{state: %s, hooks: [{on: prompt.submit, do: [{record: {event: k, a: "${{ state.s%d }}"}}, {set: {%s, state.s0: "${{ e.text }}"}}]}]}`, names, length, strings.Join(kept, ", ")),
		} {
			if d := load(manifest).Problems.FirstError(); d == nil || d.Check != "private-text" {
				t.Errorf("%s gives %v", manifest, d)
			}
		}
	}
}

// A let is compiled once for places that are alike, and must not be for those that are not.
func TestALetFitsEachPlace(t *testing.T) {
	problems := load(`
let:
  inner: e.text
  outer(e2): inner + e2
hooks:
  - {on: prompt.submit, do: {toast: '${{ outer("a") }}'}}
  - {on: prompt.submit, do: {record: {event: x, text: '${{ outer("a") }}'}}}
  - {on: prompt.submit, do: {toast: '${{ outer(1) }}'}}
  - {on: stop, do: {toast: '${{ outer("a") }}'}}
`).Problems
	var checks []string
	for _, d := range problems {
		checks = append(checks, d.Check)
	}
	if got := strings.Join(checks, " "); got != "unknown-field expression-type private-text" {
		t.Errorf("the problems are %s", got)
	}
}

func TestWhatIsKeptAsNilEqualsNil(t *testing.T) {
	for value, empty := range map[string]string{"text": `""`, "[1]": "[]", "true": "false", "{a: b}": "nil"} {
		h := enginetest.New(t, `
state: {note: nil, last: {name: nil}}
let:
  isUnset(x): x == nil
hooks:
  - on: stop
    do:
      - toast: ${{ state.note == nil }} ${{ isUnset(state.last.name) }} ${{ type(state.note) == "nil" }} ${{ state.note == `+empty+` }}
      - set: {state.note: `+value+`, state.last.name: `+value+`}
`, nil)
		h.Raise("classic.Stop", nil)
		h.Raise("classic.Stop", nil)
		if diff := cmp.Diff([]string{"true true true true", "false false false false"}, h.Toasts); diff != "" {
			t.Errorf("with %s: %s", value, diff)
		}
	}
}
