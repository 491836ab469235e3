//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/sys/disk"
)

const shellGuard = "\nhooks: [{runs: git push --force, do: {deny: No.}}]"

func inAgentsWithAdapters(t *testing.T, test func(t *testing.T, a *agent)) {
	t.Helper()
	t.Parallel()
	for _, client := range registry.Clients {
		if client.Adapter != nil {
			t.Run(client.Name, func(t *testing.T) { test(t, newAgent(t, client.Name)) })
		}
	}
}

func TestAnAdapterRefusesWhatAGuardMightMatchWhenModctlFails(t *testing.T) {
	inAgentsWithAdapters(t, func(t *testing.T, a *agent) {
		a.install(shellGuard)
		a.wantDoctor("hook " + a.host + " ok")
		program := filepath.Join(a.configDir(), "modctl", "modctl")
		whole, _ := os.ReadFile(program)
		for _, damage := range []struct {
			name string
			do   func() error
		}{
			{"cut", func() error { return os.WriteFile(program, whole[:len(whole)/9], 0o600) }},
			{"emptied", func() error { return os.Truncate(program, 0) }},
			{"missing", func() error { return os.Remove(program) }},
		} {
			if err := damage.do(); err != nil {
				t.Fatal(err)
			}
			a.turn("Go.", a.shell("touch pushed; git push --force"), a.create(damage.name, "x"))
			a.wantFiles(map[string]bool{"pushed": false, damage.name: true})
			a.wantTold("It refuses what it cannot check.", 1)
			wantIn(t, a.output, "modctl could not run")
			a.wantDoctor("hook " + a.host + " problem")
		}

		// With the folder, it has lost what the guards are about.
		if err := os.RemoveAll(filepath.Dir(program)); err != nil {
			t.Fatal(err)
		}
		a.turn("Go.", a.create("unknown", "x"))
		a.wantFiles(map[string]bool{"unknown": false})
		wantIn(t, a.output, "to go on without its mods")
	})
}

func TestAnAdapterSendsBackEightTimesAtMost(t *testing.T) {
	inAgentsWithAdapters(t, func(t *testing.T, a *agent) {
		a.install("\nstate: {prompts: 0}\nhooks: [{on: prompt.submit, do: {count: state.prompts}}, {on: stop, do: {deny: {reason: \"Go on, ${{ state.prompts }}.\", max: none}}}]")
		a.turn("Go.")
		a.wantTold("Go on, 1.", 8)
		wantIn(t, a.output, "sent back 8 times in a row")
	})
}

func TestAnAdapterReportsAFailedCall(t *testing.T) {
	inAgentsWithAdapters(t, func(_ *testing.T, a *agent) {
		a.install(`
hooks:
  - tool: [Bash, Read]
    after: {tell: "${{ e.tool }} is ${{ result.ok }}: <${{ e.tool == 'Bash' ? trim(result.text) : '' }}>"}
`)
		a.turn("Go.", a.shell("echo oops; exit 3"), calling("read", object{"filePath": "absent", "path": "absent"}), a.shell("true"))
		for _, text := range []string{"Bash is false: <oops>", "Read is false: <>", "Bash is true: <>"} {
			a.wantTold(text, 1)
		}
	})
}

func TestAnAdapterJudgesFilesFromTheCommandLine(t *testing.T) {
	inAgentsWithAdapters(t, func(t *testing.T, a *agent) {
		a.install("protect-files")
		for name, times := range map[string]int{".env": 0, "notes": 1} {
			a.write(filepath.Join(a.project, name), "Text of "+name)
			a.run(map[string][]string{"pi": {"-p", "@" + name, "Explain."}, "opencode": {"run", "Explain.", "-f", name}}[a.host])
			if a.wantTold("Text of "+name, times); times == 0 {
				wantIn(t, a.output, "That file holds secrets")
			}
		}
	})
}

func TestAnAdapterLetsNoUnmaskedOutputThroughAfterAnInterruption(t *testing.T) {
	inAgentsWithAdapters(t, func(_ *testing.T, a *agent) {
		a.install("protect-files", "\nhooks: [{tool: Bash, after: [{spawn: sleep 1}, {write: {path: judged, text: x}}]}]")
		a.write(filepath.Join(a.project, ".env"), "KEY=hunter2\n")
		a.script(a.shell("grep -r KEY= .; sleep 1; touch waiting; sleep 60"))
		term := a.openWith(120, a.program)
		term.want(`Ask anything|\(local\) scripted`)
		term.enter("Go.")
		a.await("the slow command", func() bool { return disk.Exists(filepath.Join(a.project, "waiting")) })
		if term.press("Escape"); a.host == "opencode" {
			term.want("again to interrupt")
			term.press("Escape")
		}
		term.want("interrupted|aborted")
		a.await("the after steps", func() bool { return disk.Exists(filepath.Join(a.project, "judged")) })
		term.enter("Next.")
		term.want(`Done\.`)
		a.wantTold("hunter2", 0)
		a.wantTold("modctl could not", 0)
	})
}

func TestAnAdapterFollowsASessionsLife(t *testing.T) {
	inAgentsWithAdapters(t, func(t *testing.T, a *agent) {
		a.install(`
state: {prompts: 0}
hooks:
  - {on: prompt.context, do: {tell: Mind the house rules.}}
  - {on: prompt.submit, do: {count: state.prompts}}
  - {on: classic.SessionStart, do: {write: {path: log, append: true, text: "${{ e.source }} "}}}
  - {on: turn.complete, do: {write: {path: log, append: true, text: "${{ state.prompts }} "}}}
`)
		a.turn("First.")
		term := a.openWith(120, a.program, "-c")
		term.want("First.", `Done\.`)
		log := "startup 1 "
		step := func(typed, logged string) {
			t.Helper()
			term.wantGone("esc interrupt")
			term.enter(typed)
			log += logged
			term.await("the log "+log, func(string) bool { return strings.HasPrefix(a.read("log"), log) })
		}
		step("Second.", "resume 1 ")
		step("/compact", "compact ")
		step("Third.", "2 ")
		a.wantTold("First.", 0)
		a.wantTold("Mind the house rules.", 1)
		if a.host == "pi" {
			// Pi refuses to reload until the hooks at the turn's end have returned, and the screen does not show when they have.
			for refusals := 0; ; refusals++ {
				term.enter("/reload")
				screen := term.await("an answer to /reload", func(screen string) bool {
					return strings.Contains(screen, "Reloaded") || strings.Count(screen, "before reloading") > refusals
				})
				if strings.Contains(screen, "Reloaded") {
					break
				}
			}
			step("Fourth.", "3 ")
		}
		step("/new", "")
		term.wantGone("Third.")
		step("Fifth.", map[string]string{"pi": "clear 1 ", "opencode": "startup 1 "}[a.host])
	})
}
