package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/modctl/modctl/internal/editor/form"
	"github.com/modctl/modctl/internal/editor/tryout"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/mod/scaffold"
	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/manifests"
)

// The page holds the text and sends it with each request, in the shapes that page/types.d.ts also has.

const (
	defaultName = "my-mod"
	mostMoves   = 100
)

// A draft is a manifest as the page has it, with no File until it has been saved.
type draft struct {
	File    string `json:"file"`
	Text    string `json:"text"`
	Version string `json:"version"`
}

type template struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Text        string `json:"text"`
}

type welcome struct {
	Folder string `json:"folder"`
	// Open is the file to open at once, and Files those to choose from.
	Open    string      `json:"open"`
	Files   []string    `json:"files"`
	Blank   string      `json:"blank"`
	Gallery []template  `json:"gallery"`
	Tests   []form.Test `json:"tests"`
	Names   []form.Name `json:"names"`
}

func (e *Editor) start(context.Context, struct{}) (welcome, error) {
	w := welcome{Folder: e.folder.dir, Files: []string{}, Tests: form.Tests(), Names: form.Common()}
	name := defaultName
	if e.folder.only == "" {
		w.Files = e.folder.mods()
	} else if _, version, err := e.folder.read(e.folder.only); version != "" || err != nil {
		w.Open = e.folder.only
	} else if own := spec.Slug(modfile.DefaultName(filepath.Join(e.folder.dir, e.folder.only))); spec.CheckPluginName(own) == nil {
		name = own
	}
	w.Blank = "name: " + name + "\n\nhooks:\n  - on: tool.call\n"
	for _, m := range scaffold.Shipped() {
		text, _ := manifests.Files.ReadFile(m.Name + "/mod.yaml") // It has just been read.
		w.Gallery = append(w.Gallery, template{m.Name, m.Description, string(text)})
	}
	return w, nil
}

func (e *Editor) open(_ context.Context, d draft) (_ draft, err error) {
	if d.Text, d.Version, err = e.folder.read(d.File); err == nil && d.Version == "" {
		err = fmt.Errorf("there is no file %s", d.File)
	}
	return d, err
}

// fileFor is where a draft is saved: where it has been, or else in a folder named after it.
func (e *Editor) fileFor(d draft) string {
	if file := cmp.Or(d.File, e.folder.only); file != "" {
		return file
	}
	name := ""
	if doc, err := yamltree.Open(d.Text); err == nil {
		name = spec.Slug(doc.Root.At("name").String())
	}
	return cmp.Or(name, defaultName) + "/mod.yaml"
}

func (e *Editor) load(d draft) *modfile.Mod {
	return modfile.FromText(filepath.Join(e.folder.dir, e.fileFor(d)), []byte(d.Text))
}

type change struct {
	draft
	// Edit comes from a form and Fix is the index of a problem; with neither, the text is only checked.
	Edit *form.Edit `json:"edit"`
	Fix  *int       `json:"fix"`
}

type checked struct {
	Text string `json:"text"`
	File string `json:"file"`
	// Form is nil while the YAML does not parse, and Can while the mod has a mistake.
	Form     *form.Form       `json:"form"`
	Problems []report.Finding `json:"problems"`
	Can      []lang.Ability   `json:"can"`
}

func (e *Editor) edit(_ context.Context, c change) (_ checked, err error) {
	if c.Edit != nil {
		c.Text, err = e.forms.Apply(c.Text, *c.Edit)
	} else if c.Fix != nil {
		c.Text, err = e.fix(e.load(c.draft), *c.Fix)
	}
	if err != nil {
		return checked{}, err
	}
	mod := e.load(c.draft)
	result := checked{Text: c.Text, File: e.fileFor(c.draft), Form: e.forms.Build(c.Text), Problems: append([]report.Finding{}, report.Findings(mod)...)}
	for i, d := range mod.Problems {
		if form.Declaration(d) != nil {
			result.Problems[i].Fix = &report.Fix{Edits: []report.Edit{}}
		}
	}
	if mod.Manifest != nil {
		result.Can = append([]lang.Ability{}, mod.Manifest.Abilities...)
	}
	return result, nil
}

func (e *Editor) fix(mod *modfile.Mod, problem int) (string, error) {
	if problem >= 0 && problem < len(mod.Problems) {
		d := mod.Problems[problem]
		if edit := form.Declaration(d); edit != nil {
			return e.forms.Apply(mod.Text, *edit)
		} else if d.Fix != nil {
			if text, ok := lang.Apply(mod.Text, d.Fix.Edits); ok {
				return text, nil
			}
		}
	}
	return "", errors.New("that problem has no fix any more")
}

type trial struct {
	draft
	Moves []tryout.Move `json:"moves"`
}

var errMistakes = errors.New("mend the mod's mistakes first")

func (e *Editor) try(ctx context.Context, t trial) (*tryout.Session, error) {
	mod := e.load(t.draft)
	if mod.Manifest == nil {
		return nil, errMistakes
	} else if len(t.Moves) > mostMoves {
		return nil, fmt.Errorf("a session here has %d moves at most; start again", mostMoves)
	}
	return tryout.Play(ctx, mod.Manifest, mod.Text, t.Moves)
}

type savedTest struct {
	// File is the manifest's, which from now on must be saved beside it.
	File string `json:"file"`
	Test string `json:"test"`
}

func (e *Editor) saveTest(ctx context.Context, t trial) (savedTest, error) {
	session, err := e.try(ctx, t)
	if err != nil || len(t.Moves) == 0 {
		return savedTest{}, cmp.Or(err, errors.New("try something first"))
	}
	file, modFile := e.fileFor(t.draft), ""
	words := strings.Split(spec.Slug(cmp.Or(t.Moves[0].Path, t.Moves[0].Text)), "-")
	stem := cmp.Or(fmt.Sprintf("%.40s", strings.Join(words[:min(len(words), 4)], "-")), "session")
	if mod := e.load(t.draft); !mod.HasFolder() {
		modFile = mod.Base()
		stem = strings.TrimSuffix(modFile, path.Ext(modFile)) + "." + stem
	}
	// A new mod's test must not land beside another mod.
	if _, version, _ := e.folder.read(file); t.File == "" && version != "" {
		return savedTest{}, fmt.Errorf("there is already a mod at %s; give this one another name, or save it first", file)
	}
	name, err := e.folder.addTest(file, stem, session.Test(modFile))
	return savedTest{file, path.Join(path.Dir(file), name)}, err
}

func (e *Editor) save(_ context.Context, d draft) (_ draft, err error) {
	d.File = e.fileFor(d)
	d.Version, err = e.folder.write(d.File, d.Text, d.Version)
	return d, err
}

// installSaved installs a file, if that is still what the page shows.
func (e *Editor) installSaved(_ context.Context, d draft) (struct{}, error) {
	text, version, err := e.folder.read(d.File)
	mod := e.load(d)
	switch {
	case err != nil:
	case text != d.Text || version == "":
		err = errors.New("save the mod first")
	case mod.Manifest == nil:
		err = errMistakes
	default:
		err = e.install(mod)
	}
	return struct{}{}, err
}
