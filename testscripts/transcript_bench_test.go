//go:build unix

package testscripts

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/modtest/session"
)

const onEveryRow = `
state: {calls: 0}
hooks:
  - {tool: Write, after: {count: state.calls}}
views:
  said: {in: assistant-message, show: [{original: true}, {text: "‹${{ len(e.text) }} letters›", dim: true}]}
  call: {in: tool-call, show: [{original: true}, {text: "‹${{ e.tool }} of ${{ state.calls }}›", dim: true}]}
`

// BenchmarkLongTranscript has Claude write 500 messages in the terminal, and then times further turns and typing.
func BenchmarkLongTranscript(b *testing.B) {
	for _, c := range [][2]string{
		{"none", "hooks: [{on: session.end, do: {record: ended}}]"},
		{"views", strings.Replace(onEveryRow, " of ${{ state.calls }}", "", 1)},
		{"changing", onEveryRow},
	} {
		b.Run(c[0], func(b *testing.B) {
			p := newHome(b)
			p.rebuild(c[1])
			term, step := p.openTerminal(160), 0
			timed := func(unit string, times int, work func()) {
				began := time.Now()
				for range times {
					work()
				}
				b.ReportMetric(time.Since(began).Seconds()*1000/float64(times), unit)
			}
			turn := func(calls int) {
				var moves []func() session.Response
				for range calls {
					step++
					call := session.Call{Tool: "Write", Input: map[string]any{"file_path": filepath.Join(p.project, fmt.Sprint("file", step)), "content": "x"}}
					moves = append(moves, func() session.Response { return session.Response{Text: "One more.", Calls: []session.Call{call}} })
				}
				end := fmt.Sprintf("Over at %d.", step)
				term.script(append(moves, func() session.Response { return session.Response{Text: end} })...)
				term.say("Go")
				term.want(end)
			}
			timed("ms/50-messages", 10, func() { turn(25) })
			timed("ms/turn", 20, func() { turn(1) })
			typed := ""
			timed("ms/key", 40, func() {
				typed += "k"
				term.press("k")
				term.want("❯." + typed)
			})
			b.ReportMetric(0, "ns/op")
		})
	}
}
