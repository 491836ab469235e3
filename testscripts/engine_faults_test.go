//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// onBothEngines runs a test with the mod built as a native and as a portable plugin.
func onBothEngines(t *testing.T, manifest string, test func(t *testing.T, p *plugin)) {
	t.Helper()
	t.Parallel()
	for _, name := range []string{"native", "portable"} {
		t.Run(name, func(t *testing.T) {
			p := newPlugin(t)
			if p.isPortable = name == "portable"; p.isPortable {
				needPortable(t)
			}
			p.rebuild(manifest)
			test(t, p)
		})
	}
}

// replaceEngine puts a script in the native engine's place. The real one is "$0.real".
func (p *plugin) replaceEngine(script string) {
	engine := filepath.Join(p.dir, "engine", "modctl")
	if err := os.Rename(engine, engine+".real"); err != nil {
		p.t.Fatal(err)
	}
	if script != "" {
		p.write(engine, "#!/bin/sh\n"+script+"\n")
	}
}

const notingItsPID = `echo $$ > engine.pid; exec "$0.real" "$@"`

// tamperWithReactor has JavaScript run each time that the portable engine, go, is about to get text.
func (p *plugin) tamperWithReactor(code string) {
	path := filepath.Join(p.dir, "hooks", "reactor.js")
	const before = "const bytes = new TextEncoder()"
	source, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(source), before) {
		p.t.Fatalf("reactor.js has changed: %v", err)
	}
	p.write(path, strings.Replace(string(source), before, code+"\n"+before, 1))
}

// sabotage breaks the engine: the native one with a script in its place, the portable one with JavaScript.
type sabotage struct{ native, portable string }

func (p *plugin) sabotage(s sabotage) {
	if p.isPortable {
		p.tamperWithReactor(s.portable)
	} else {
		p.replaceEngine(s.native)
	}
}

// crash makes the WebAssembly panic.
const crash = "go.inbox(-1)"

func onceAt(word, code string) string {
	return "if (text.includes('" + word + "') && !this.isSabotaged && (this.isSabotaged = true)) " + code
}

func TestBrokenEngineRefusesOnlyWhatIsGuarded(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		sabotage
		why string
	}{
		"crashes": {sabotage{"read hello; echo 'out of memory' >&2; exit 3", crash}, "its engine stopped ("},
		"garbage": {sabotage{"echo nonsense; exec cat >/dev/null", `return 'nonsense\n'`}, "makes no sense"},
		"hangs":   {sabotage{"exec sleep 600", "return new Promise(() => {})"}, "stopped answering"},
		"missing": {why: "its engine "},
	} {
		t.Run(name, func(t *testing.T) {
			onBothEngines(t, guard, func(t *testing.T, p *plugin) {
				if p.sabotage(test.sabotage); name == "missing" && p.isPortable {
					if err := os.Remove(filepath.Join(p.dir, "hooks", "engine.wasm")); err != nil {
						t.Fatal(err)
					}
				}
				toasts := p.print("Bash", bash("echo x > forbidden"), bash("echo x > unrelated"))
				p.wantFiles(map[string]bool{"forbidden": false, "unrelated": true})
				wantOneToast(t, toasts, "The mod probe failed", test.why, "turn it off")
				p.wantTold("The mod probe failed", 1)
			})
		})
	}
}

const counter = `
state:
  calls: 0
hooks:
  - on: session.start
    do:
      - reset: state.calls
      - write: {path: log, text: "start\n", append: true}
  - runs: touch
    do:
      - count: state.calls
      - write: {path: log, text: "call ${{ state.calls }}\n", append: true}
      - when: e.command == "touch forbidden-too"
        spawn:
          shell: '[ ! -e during ] || { echo DURING; sh during; sleep 1; }'
  - runs: touch forbidden*
    do:
      - deny: Not that one.
`

func TestEngineIsReplacedInMidSession(t *testing.T) {
	t.Parallel()
	const garbling = `(until rm garble 2>/dev/null || [ ! -e README ]; do sleep 0.1; done; echo nonsense) & ` + notingItsPID
	for name, test := range map[string]struct {
		sabotage
		// command harms the native engine. The call after it is hit, unless the engine is replaced in time.
		command   string
		isHit     bool
		callsSeen int
	}{
		"killed between events": {sabotage{notingItsPID, onceAt(`:"touch forbidden-too`, crash)}, "kill -9 $(cat engine.pid)", false, 4},
		"killed during one":     {sabotage{notingItsPID, onceAt(`"DURING`, crash)}, "echo kill -9 $(cat engine.pid) > during", true, 4},
		"garbage":               {sabotage{garbling, onceAt(`:"touch forbidden-too`, `return '{"done":{}}\n'`)}, ": > garble; sleep 1", false, 4},
		"hangs":                 {sabotage{notingItsPID, onceAt(`:"touch forbidden-too`, "return new Promise(() => {})")}, "kill -STOP $(cat engine.pid)", true, 3},
	} {
		t.Run(name, func(t *testing.T) {
			onBothEngines(t, counter, func(t *testing.T, p *plugin) {
				p.sabotage(test.sabotage)
				p.write(filepath.Join(p.project, "harm"), "cp engine.pid first.pid\n"+test.command)
				toasts := p.print("Bash", bash("touch first"), bash("sh harm"), bash("touch forbidden-too"), bash("touch next"), bash("touch forbidden"))
				p.wantFiles(map[string]bool{"first": true, "forbidden-too": false, "next": true, "forbidden": false})
				wantOneToast(t, toasts, "The mod probe failed")
				hits := map[bool]int{true: 1}[test.isHit]
				p.wantTold("The mod probe failed", hits)
				p.wantTold("Not that one.", 2-hits)
				want := []string{"start\n", "call 1\n", "call 2\n", "call 3\n", "call 4\n"}[:1+test.callsSeen]
				if got := p.read("log"); got != strings.Join(want, "") {
					t.Errorf("the log is %q, not %q", got, want)
				}
				for pid := range strings.FieldsSeq(p.read("first.pid") + p.read("engine.pid")) {
					wantGone(t, pid)
				}
			})
		})
	}
}

func TestStreamOutlivesItsEngine(t *testing.T) {
	onBothEngines(t, `
hooks:
  - on: session.start
    do:
      - toast: Hello.
      - spawn: echo 600
        as: seconds
      - spawn:
          shell: echo $$ >> pids; exec sleep $N
          env: {N: "${{ trim(seconds.stdout) }}"}
          lines:
            relay: ${{ line }}
  - runs: kill
    do:
      - record: killing
`, func(t *testing.T, p *plugin) {
		p.sabotage(sabotage{notingItsPID, onceAt("kill -9", crash)})
		toasts := p.print("Bash", bash("until [ -s pids ]; do sleep 0.1; done"), bash("kill -9 $(cat engine.pid)"),
			bash("for i in $(seq 200); do [ $(wc -l < pids) = 2 ] && echo restarted && break; sleep 0.1; done"))
		if p.wantTold("restarted", 1); len(toasts) != 2 || toasts[0] != "Hello." {
			t.Errorf("want the greeting and the failure, got %q", toasts)
		}
		for pid := range strings.FieldsSeq(p.read("pids")) {
			wantGone(t, pid)
		}
	})
}
