//go:build unix

package testscripts

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/modctl/modctl/internal/dev/treetest"
)

// makeDocuments gives the project some, and tidy.sh, which spoils and deletes them. Its call names none.
func (p *plugin) makeDocuments() {
	p.shell(`mkdir -p Originals/empty 'Originals/Müller & Co' Drafts
		head -c 70000 /dev/urandom > Originals/lease.docx; echo signed > 'Originals/Müller & Co/letter [1].txt'; echo draft > Drafts/a.md
		echo true > Originals/sign; chmod 750 Originals/sign; ln -s lease.docx Originals/latest; touch -t 202001020304 Originals/lease.docx
		echo 'echo spoilt > Originals/lease.docx; rm -r Originals/M* Originals/empty Originals/latest; chmod 600 Originals/sign; echo more >> Drafts/a.md' > tidy.sh`)
}

func (p *plugin) tree(folder string) treetest.Tree {
	return treetest.Read(p.t, filepath.Join(p.project, folder))
}

func (p *plugin) wantTree(folder string, want treetest.Tree) {
	p.t.Helper()
	if diff := cmp.Diff(want, p.tree(folder)); diff != "" {
		p.t.Errorf("%s differs (-want +got):\n%s", folder, diff)
	}
}

func (p *plugin) wantOriginalsKept(originals treetest.Tree) {
	p.t.Helper()
	p.wantTree("Originals", originals)
	p.wantTold("Those are my originals", 1)
	if got := p.read("Drafts/a.md"); got != "draft\nmore\n" {
		p.t.Errorf("the draft holds %q", got)
	}
}

func TestOriginalsComeBack(t *testing.T) {
	atHomeAndAtACompany(t, func(t *testing.T, p *plugin) {
		p.ship("keep-originals")
		p.makeDocuments()
		originals := p.tree("Originals")
		wantOneToast(t, p.print("Bash", bash("sh tidy.sh"), bash("ls Originals")), "Originals/lease.docx")
		p.wantOriginalsKept(originals)
	})
}

func TestFilesComeBackInEveryAgent(t *testing.T) {
	inEveryAgent(t, func(_ *testing.T, a *agent) {
		a.install("keep-originals", "undo-files")
		a.makeDocuments()
		originals, drafts := a.tree("Originals"), a.tree("Drafts")
		a.turn("Go.", a.shell("sh tidy.sh"))
		a.wantOriginalsKept(originals)
		// The older backup is that of undo-files, and the newer one has what keep-originals has replaced.
		ids := regexp.MustCompile(`(?m)^\w+`).FindAllString(a.modctl("undo", "--list"), -1)
		a.modctl("undo", "--yes", ids[len(ids)-1])
		a.wantTree("Originals", originals)
		a.wantTree("Drafts", drafts)
	})
}

func TestUndoFilesInThePane(t *testing.T) {
	p := buildShipped(t, "undo-files")
	p.makeDocuments()
	originals := p.tree("Originals")
	p.settings(`{"permissions": {"allow": ["Bash"]}}`)
	p.script(calling("Bash", object{"command": "sh tidy.sh", "description": "Tidy up"}))
	term := p.openTerminal(120)
	term.say("Go.")
	term.want(`Done\.`)
	p.write(filepath.Join(p.project, "Drafts", "a.md"), "my own work\n")
	term.say("/undo-files")
	term.want("Tidy up", "Drafts/a.md modified")
	term.logScreen()
	term.press("Tab", "Enter")
	term.answer("Changed since this backup: Drafts/a.md", "Enter")
	term.want("You undid")
	p.await("the documents", func() bool { return cmp.Equal(originals, p.tree("Originals")) })
	term.logScreen()
	if got := p.read("Drafts/a.md"); got != "my own work\n" {
		t.Errorf("later work has become %q", got)
	}
}

func TestWhatAKilledSessionHasSpoiltComesBack(t *testing.T) {
	p := buildShipped(t, "undo-files")
	p.makeDocuments()
	before := p.tree("Originals")
	p.script(bash(`sh tidy.sh; touch "$HOME/spoilt"; sleep 5`))
	client := p.launch("Bash")
	p.await("the script", func() bool { _, err := os.Stat(filepath.Join(p.home, "spoilt")); return err == nil })
	_, _ = client.Process.Kill(), client.Wait()
	p.shell("yes | " + modctl(t) + " undo")
	p.wantTree("Originals", before)
}
