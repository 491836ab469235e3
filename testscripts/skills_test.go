//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestModMakerGivesClaudeItsSkillAndAsksBeforeAnInstall(t *testing.T) {
	p := newPlugin(t)
	if out := p.modctl("install", "mod-maker"); !strings.Contains(out, "of the skill mod-maker") {
		t.Errorf("It can lacks the skill:\n%s", out)
	}
	examples := filepath.Join(p.home, ".claude", "skills", "mod-maker", "mod", "skills", "mod-maker", "examples.md")
	p.print("Bash,Skill,Read", calling("Skill", map[string]any{"skill": "mod-maker:mod-maker"}), calling("Read", map[string]any{"file_path": examples}), bash("modctl install safe-git"))
	p.wantTold("Sort the wishes", 1)
	p.wantTold("Base directory for this skill: "+filepath.Dir(examples), 1)
	p.wantTold("Each mod is followed by its test.", 1)
	p.wantTold("This changes which mods run", 1)
}

func TestSkillsGoAlongWhereverTheirModGoes(t *testing.T) {
	p := newPlugin(t)
	p.modctl("new", "--from", "mod-maker", "maker")
	p.write(filepath.Join(p.project, "ours", "mod.yaml"), "description: Ours.\nauthor: Us\nuse: [../maker]\n")
	p.write(filepath.Join(p.project, "ours", "notes.md"), "Private.")
	p.write(filepath.Join(p.project, "ours", "skills", "greet", "SKILL.md"), "---\ndescription: Greets.\n---\nSay ahoy.\n")
	p.modctl("publish", "ours", "--to", "market")
	p.dir = filepath.Join(p.project, "market", "plugins", "ours")
	if _, err := os.Stat(filepath.Join(p.dir, "mod", "notes.md")); err == nil || !strings.Contains(p.read("market/plugins/ours/README.md"), "greet") {
		t.Error("the notes have gone along, or the README does not name the skill")
	}
	p.print("Skill", calling("Skill", map[string]any{"skill": "ours:greet"}), calling("Skill", map[string]any{"skill": "ours:mod-maker"}))
	p.wantTold("Say ahoy.", 1)
	p.wantTold("Sort the wishes", 1)
}
