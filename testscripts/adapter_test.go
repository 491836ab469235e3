//go:build unix

package testscripts

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/prose"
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

func TestADamagedModRefusesAndUninstallLeavesNothingInEveryAgent(t *testing.T) {
	inEveryAgent(t, func(t *testing.T, a *agent) {
		a.write(filepath.Join(a.configDir(), "mine"), "")
		before := filesIn(t, a.configDir())
		a.install(shellGuard)
		a.modctl("uninstall", "--host", a.host, "probe")
		if diff := cmp.Diff(before, filesIn(t, a.configDir())); diff != "" {
			t.Errorf("uninstall has left:\n%s", diff)
		}

		a.install(shellGuard)
		a.write(filepath.Join(a.configDir(), "modctl", "mods", "probe", "mod", "probe.yaml"), "hooks: []")
		a.turn("Go.", a.shell("touch pushed; git push --force"), a.create("unrelated", "x"))
		a.wantFiles(map[string]bool{"pushed": false, "unrelated": true})
		a.wantTold("have been changed or removed", 1)
	})
}

// filesIn gives the text of each file under a folder, and none for a folder.
func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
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

// mcpCommand starts a server with one tool, which gives what a script prints.
func mcpCommand(tool, script string) []string {
	return []string{"sh", "-c", mcpServer, "server", tool, script}
}

func TestALongResultIsMaskedInItsFileInEveryAgent(t *testing.T) {
	inEveryAgent(t, func(t *testing.T, a *agent) {
		a.install("protect-files")
		a.write(filepath.Join(a.project, ".env"), "KEY=hunter2\n")
		a.write(filepath.Join(a.project, "notes"), strings.Repeat("KEY=a harmless line of some length\n", 4000))
		readSaved := func() session.Response {
			saved := regexp.MustCompile(`(?i)(?:saved to|full output): (/[^\n\]]+)`).FindStringSubmatch(strings.Join(a.told, "\n"))
			if saved == nil {
				return a.shell("echo harmless | tr a-z A-Z")()
			}
			return a.shell("sort -u " + prose.ShellWord(saved[1]) + " | tr a-z A-Z")()
		}
		a.turn("Go.", a.shell("grep -r KEY= . | sort | awk 'NR == 1 { first = $0; next } NR == 2000 { print first } 1'; sleep 1"), readSaved)
		for text, times := range map[string]int{"hunter2": 0, "HUNTER2": 0, "HARMLESS": 1} {
			a.wantTold(text, times)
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
