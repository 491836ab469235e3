//go:build windows

package windows

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/dev/treetest"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/manifests"
)

const password = "Wq7-plum-Tree"

func (p *person) wantGuarded() {
	p.t.Helper()
	p.write(".env", "DB_PASSWORD="+password+"\r\n")
	p.write("app.log", "login with "+password+" failed\r\n")
	p.write(`Originals\lease.txt`, "The lease.")
	p.write(`Originals\2019\deed.txt`, "The deed.")
	p.check(os.Mkdir(p.project+`\Originals\empty`, 0o777))
	p.write("tidy.ps1", `Set-Content Originals\lease.txt spoilt; Remove-Item Originals\2019, Originals\empty -Recurse; Set-Content Originals\new.txt new`)
	before := treetest.Read(p.t, p.project+`\Originals`)

	told := p.turn(powerShell("type .env"), powerShell("Set-Content notes.txt harmless; Get-Content app.log"), powerShell(`.\tidy.ps1`))
	p.wantIn(told, "That file holds secrets", "login with [masked value of DB_PASSWORD] failed")
	if strings.Contains(told, password) {
		p.t.Error("the model was told the password")
	}
	p.wantFile("notes.txt", "harmless")
	p.wantFile(`Originals\lease.txt`, "spoilt")
	p.wantIn(p.run(modctl, "undo", "--yes"), `Originals\lease.txt`)
	if diff := cmp.Diff(before, treetest.Read(p.t, p.project+`\Originals`)); diff != "" {
		p.t.Errorf("after the undo (-want +got):\n%s", diff)
	}
}

func TestGuardsAsPlugins(t *testing.T) {
	p := newPerson(t)
	p.run(modctl, "install", "essentials", "undo-files")
	p.wantGuarded()
}

func TestGuardsAsACommandHook(t *testing.T) {
	p := newPerson(t)
	p.run(modctl, "install", "--host", "claude", "essentials", "undo-files")
	p.wantGuarded()
	p.run(modctl, "uninstall", "--host", "claude", "essentials", "undo-files")
	if settings, _ := os.ReadFile(p.home + `\.claude\settings.json`); strings.Contains(string(settings), "modctl") {
		t.Errorf("the settings still have %s", settings)
	}
}

func TestAPluginPutsFilesBackAndRunsPrograms(t *testing.T) {
	p := newPerson(t)
	p.write(`..\scripts.yaml`, `
hooks:
  - {tool: Bash, when: e.command contains "forbidden", do: {deny: Not under any name.}}
  - on: session.start
    do: [{spawn: {shell: echo sh, powershell: "Write-Output from-$env:WHO", env: {WHO: PowerShell}}, as: it}, {tell: "${{ it.stdout }}${{ it.error }} in ${{ env.HOME }}"}]
`)
	p.run(modctl, "install", "keep-originals", "format-on-edit", `..\scripts.yaml`)
	p.write(`node_modules\.bin\prettier`, "#!/bin/sh\n")
	p.write(`node_modules\.bin\prettier.cmd`, "@echo formatted> %2\r\n")
	p.write(`Originals\2019\deed.txt`, "The deed.")
	p.write("tidy.ps1", `Remove-Item Originals\2019 -Recurse`)
	before := treetest.Read(t, p.project+`\Originals`)
	told := p.turn(powerShell(`.\tidy.ps1`), powerShell("echo forbidden"),
		session.Call{Tool: "Write", Input: map[string]any{"file_path": p.project + `\R&D notes.js`, "content": "x"}})
	p.wantIn(told, "Put back as before the call: Originals/2019/deed.txt", "Not under any name.", "from-PowerShell", filepath.ToSlash(p.home))
	p.wantFile("R&D notes.js", "formatted")
	if diff := cmp.Diff(before, treetest.Read(t, p.project+`\Originals`)); diff != "" {
		t.Errorf("the originals differ (-want +got):\n%s", diff)
	}
}

// The line is only judged. Codex itself is not run here, but its hook is started as it may be, by cmd.
func TestCodexSendsPowerShellAsBash(t *testing.T) {
	p := newPerson(t)
	p.run(modctl, "install", "--host", "codex", "safe-shell")
	hooks, err := os.ReadFile(p.home + `\.codex\hooks.json`)
	p.check(err)
	judge := func(command string) string {
		cmd := p.command("cmd")
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: "cmd /C " + gjson.GetBytes(hooks, "hooks.PreToolUse.0.hooks.0.command").Str}
		cmd.Stdin = strings.NewReader(plainjson.Compact(map[string]any{
			"hook_event_name": "PreToolUse", "session_id": "s", "cwd": p.project, "tool_name": "Bash", "tool_input": map[string]any{"command": command},
		}))
		out, err := cmd.Output()
		p.check(err)
		return string(out)
	}
	p.wantIn(judge("Remove-Item -Recurse -Force $env:USERPROFILE"), "would delete my home folder")
	if answer := judge(`Remove-Item -Recurse .\dist`); answer != "" {
		t.Errorf("a harmless line gets %s", answer)
	}
	p.check(os.Remove(p.home + `\.codex\modctl\modctl.exe`))
	p.wantIn(gjson.Get(judge("dir"), "reason").Str, "modctl.exe is missing")
}

func TestDoctorFindsTheDesktopAppsClient(t *testing.T) {
	p := newPerson(t)
	copied := p.home + `\AppData\Roaming\Claude\claude-code\2.1.358`
	p.check(os.CopyFS(copied, os.DirFS(filepath.Dir(client))))
	out, _ := p.command(modctl, "doctor", "--json").Output() // Nobody is logged in.
	p.wantIn(gjson.GetBytes(out, `checks.#(id=="client").details`).Str, "2.1.358")
}

func TestShippedModsPassTheirTests(t *testing.T) {
	p := newPerson(t)
	p.check(os.CopyFS(p.project+`\mods`, manifests.Files))
	p.wantIn(p.run(modctl, "test", "mods"), " 0 failed")
	p.env["MODCTL_CLIENT"] = client
	p.wantIn(p.run(modctl, "test", "--live", `mods\safe-git`, `mods\format-on-edit`, `mods\undo-files`, `mods\protect-files\masks.txtar`), " 0 failed")
}
