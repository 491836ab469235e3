package plugin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const soaked = `
state:
  calls: 0
hooks:
  - on: session.start
    do:
      - toast: Started.
      - reset: state.calls
  - runs: git
    do:
      - count: state.calls
      - toast: ${{ e.description }} is number ${{ state.calls }}
      - record: git
  - runs: git push --force
    do:
      - deny: No force.
  - runs: git show
    after:
      - when: result.stdout contains "secret"
        deny: No secrets.
`

func TestSoakWithRandomFaults(t *testing.T) {
	for name, transport := range transports {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random, pack := rand.New(rand.NewPCG(1, 2)), packOf(t, soaked)
			c := startNode(t).load(t, pack, transport, planOf(pack), object{})
			faulted, ran := 0, 0
			c.fault = func() fault {
				if random.IntN(20) > 0 {
					return noFault
				}
				faulted++
				return 1 + fault(random.IntN(int(faults)-1))
			}
			c.beneath = func(string, object) object { ran++; return object{"result": object{"stdout": "a secret"}} }

			refusals := map[string]string{"git push --force": "No force.", "git show": "No secrets.", "git status": "", "ls": ""}
			commands, troubled := []string{"git push --force", "git show", "git status", "ls"}, 0
			for i := range 10_000 {
				command, faultedBefore, ranBefore := commands[random.IntN(len(commands))], faulted, ran
				result := c.raise("tool.call", object{"tool": "Bash", "command": command, "tool_use_id": i, "description": fmt.Sprint("call ", i)})
				got, _ := result["deny"].(string)
				// Only a fault during the call itself may take the place of a guard's own words.
				if want := refusals[command]; want != "" && faulted > faultedBefore && strings.HasPrefix(got, "The mod probe failed") {
					troubled++
				} else if got != want {
					t.Fatalf("call %d, %s: the refusal is %q, not %q", i, command, got, want)
				}
				if runs := ran - ranBefore; runs > 1 || runs == 1 && command == "git push --force" || runs == 0 && got == "" {
					t.Fatalf("call %d, %s, ran %d times", i, command, runs)
				}
			}
			t.Logf("%d faults, %d engines, %d refusals in a guard's place", faulted, len(c.engines), troubled)
			if troubled == 0 {
				t.Error("no fault hit a guard")
			}
			checkNothingTwice(t, c.toasts)
		})
	}
}

// checkNothingTwice also finds lost state, as each toast of a call has the count so far.
func checkNothingTwice(t *testing.T, toasts []string) {
	t.Helper()
	lastCall, lastCount := -1, 0
	for i, toast := range toasts {
		var call, count int
		if _, err := fmt.Sscanf(toast, "call %d is number %d", &call, &count); err != nil {
			if slices.Contains(toasts[:i], toast) {
				t.Fatalf("the person was told twice: %s", toast)
			}
			continue
		}
		if call <= lastCall || count <= lastCount || count-lastCount > call-lastCall {
			t.Fatalf("%q came after call %d, number %d", toast, lastCall, lastCount)
		}
		lastCall, lastCount = call, count
	}
	if lastCount < 6000 {
		t.Errorf("only %d calls were counted", lastCount)
	}
}
