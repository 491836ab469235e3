//go:build unix

package testscripts

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modctl/modctl/internal/modtest/session"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// newNeighbour writes a plugin by hand, beside the built one, and returns its folder.
func newNeighbour(p *plugin, name, hooks string) string {
	dir := filepath.Join(filepath.Dir(p.dir), name)
	p.write(filepath.Join(dir, ".claude-plugin", "plugin.json"), fmt.Sprintf(`{"name": %q, "version": "1.0.0"}`, name))
	p.write(filepath.Join(dir, "hooks", "hooks.json"), `{"modules": ["./register.js"]}`)
	p.write(filepath.Join(dir, "hooks", "register.js"), "export function register(on) {\n"+hooks+"\n}\n")
	return dir
}

func TestTwoSessionsLoseNoCount(t *testing.T) {
	p := build(t, `
saved:
  calls: 0
commands:
  many:
    do:
      # Each waits for the other, so that they do count at the same time.
      - spawn:
          shell: touch "ready-$ME"; until [ -e ready-a ] && [ -e ready-b ]; do sleep 0.01; done
          env:
            ME: ${{ e.args }}
      - for: i in 1..100
        do:
          - count: saved.calls
          - write: {path: log, append: true, text: "${{ e.args }}"}
  total:
    do:
      - reply: ${{ saved.calls }} in all
`)
	var sessions sync.WaitGroup
	for _, name := range []string{"a", "b"} {
		sessions.Go(func() { p.claude("-p", "/many "+name, "--plugin-dir", p.dir) })
	}
	sessions.Wait()
	if out := string(p.claude("-p", "/total", "--plugin-dir", p.dir)); !strings.Contains(out, "200 in all") {
		t.Errorf("got %s", out)
	}
	if log := p.read("log"); len(log) != 200 || !strings.Contains(log, "ab") || !strings.Contains(log, "ba") {
		t.Errorf("the sessions wrote %s", log)
	}
}

func TestAStopThatIsAlwaysDeniedEnds(t *testing.T) {
	p := build(t, "hooks: [{on: stop, do: {deny: {reason: Not yet., max: 5}}}]")
	wantOneToast(t, p.print("Bash"), "sent back 5 times")
	p.wantTold("Not yet.", 5)
}

func TestThePersonsRulesHoldForAModsTool(t *testing.T) {
	p := build(t, `
tools:
  free: {description: One., do: {write: {path: free, text: x}}}
  asked: {description: Two., do: {write: {path: asked, text: x}}}
  denied: {description: Three., do: {write: {path: denied, text: x}}}
`)
	p.settings(`{"permissions": {"ask": ["mcp__probe__asked"], "deny": ["mcp__probe__denied"]}}`)
	var moves []func() session.Response
	for _, tool := range []string{"free", "asked", "denied"} {
		moves = append(moves, calling("mcp__probe__"+tool, map[string]any{}))
	}
	p.print("Read", moves...)
	p.wantFiles(map[string]bool{"free": true, "asked": false, "denied": false})
}

func TestFetchReachesAServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path == "/slow" {
			<-r.Context().Done()
		}
		_ = json.NewEncoder(w).Encode([]string{r.Method, r.URL.Query().Get("q"), r.Header.Get("X-Team"), string(body)})
	}))
	t.Cleanup(server.Close)
	p := build(t, strings.ReplaceAll(`
hooks:
  - on: prompt.submit
    do:
      - fetch:
          url: SERVER/?q=${{ "a&b é" }}
          method: put
          headers: {X-Team: shop}
          body: {n: 1}
        as: echo
      - fetch: {url: SERVER/slow, timeout: 200ms}
        as: slow
      - toast: ${{ echo.json }}; ${{ slow.error }}
`, "SERVER", server.URL))
	wantOneToast(t, p.print("Bash"), `PUT, a&b é, shop, {"n":1}; 127.0.0.1`, "did not answer")
}

// supervised is run as a controller would: plain claude -p, a real program, and the person's own rules beneath.
func TestSupervisedUnderAController(t *testing.T) {
	p := buildShipped(t, "supervised")
	controller := filepath.Join(p.home, "my controller")
	p.write(controller, `#!/bin/sh
echo "$* $(cat)" >> calls
case "$1" in
  local-control) echo '{"accepted": true}' ;;
  *) if grep -q ^local-control calls; then echo '{}'; else echo '{"decision": "continue", "reason": "Complete the step."}'; fi ;;
esac`)
	p.settings(`{"permissions": {"deny": ["Bash(touch denied)"]}}`)
	p.env["SUPERVISED_PROTOCOL"], p.env["SUPERVISED_CONTROLLER"], p.env["SUPERVISED_TOOLS"] = "supervised/1", controller, `["Bash"]`
	p.env["SUPERVISED_MODEL"], p.env["SUPERVISED_EFFORT"] = session.Model, session.Effort
	p.print("Read", bash("touch allowed"), bash("touch denied"), using(0), calling("mcp__supervised__complete_step", map[string]any{"outputs": []int{1}}))
	p.wantFiles(map[string]bool{"allowed": true, "denied": false})
	p.wantTold("Complete the step.", 1)
	const stop = `hook stop {"fullyIdle":true,"terminationReason":"answer"}` + "\n"
	if calls := p.read("calls"); calls != stop+`local-control {"outputs":[1],"type":"complete_step"}`+"\n"+stop {
		t.Errorf("the controller got:\n%s", calls)
	}
}

func TestFaultWatchOnAnInstalledMarketplace(t *testing.T) {
	p := buildShipped(t, "fault-watch")
	const start = "on('session.start', ($, e, next) => next(e))\n"
	newNeighbour(p, "flaky", start+"on('tool.call', async ($, e, next) => { await next(e); throw new Error('Oops') })")
	newNeighbour(p, "unused", start)
	market := filepath.Dir(p.dir)
	p.write(filepath.Join(market, ".claude-plugin", "marketplace.json"),
		`{"name": "team", "owner": {"name": "The team"}, "plugins": [{"name": "flaky", "source": "./flaky"}, {"name": "unused", "source": "./unused"}]}`)
	p.settings(`{"pluginConfigs": {"fault-watch@inline": {"options": {"marketplace": "team"}}}}`)
	p.claude("plugin", "marketplace", "add", market)
	p.claude("plugin", "install", "flaky@team")

	toasts := p.print("Bash", slices.Repeat([]func() session.Response{bash("true")}, 4)...)
	if got := strings.Join(toasts, " "); got != "Cannot see 1 of 2 plugins from team. See /fault-watch. flaky has failed 3 times. See /fault-watch." {
		t.Errorf("the toasts are %q", toasts)
	}
	kept := slices.DeleteFunc(p.rows(filepath.Join(p.home, ".claude")), func(row map[string]any) bool {
		return row["event"] != "fault" || row["plugin"] != "flaky" || row["outcome"] != "kept"
	})
	if len(kept) != 4 {
		t.Errorf("the fault rows are %v", kept)
	}
}

func TestDoctorOnTheRealClient(t *testing.T) {
	out := run(t, "doctor", "--client", claudeIn(newPlugin(t)))
	if !strings.Contains(out, "uses an API key") || !strings.Contains(out, "is new enough") {
		t.Errorf("doctor says:\n%s", out)
	}
}

// claudeIn returns a program that runs the pinned client in the plugin's sandbox.
func claudeIn(p *plugin) string {
	script := "#!/bin/sh\nexec /usr/bin/env -i"
	for name, value := range p.env {
		script += fmt.Sprintf(" '%s=%s'", name, value)
	}
	path := filepath.Join(p.home, "claude")
	p.write(path, script+" '"+pinnedClaude(p.t)+`' "$@"`)
	return path
}

const summerClock = `hooks:
  - tool: Bash
    do:
      - deny: ${{ clock("2026-07-01T12:00:00Z") }} ${{ clock("2026-01-01T12:00:00Z") }} ${{ date("2026-07-01T12:00:00Z").Local().Hour() }}`

func TestLocalTimesHaveTheOffsetOfTheirOwnDate(t *testing.T) {
	p := build(t, summerClock)
	p.env["TZ"] = "Europe/Berlin"
	p.print("Bash", bash("true"))
	p.wantTold("14:00 13:00 14", 1)
	wantIn(t, p.modctl("explain", filepath.Join(p.dir, "mod"), "--bash", "true"), "14:00 13:00 14")
}
