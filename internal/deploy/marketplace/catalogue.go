package marketplace

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/text/jsonedit"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/lang"
)

const (
	sectionStart = "<!-- modctl: start. What stands from here to the end mark is written by modctl publish. -->\n"
	sectionEnd   = "<!-- modctl: end -->\n"
	// pageMark tells modctl's index.html from anybody else's.
	pageMark = `<meta name="generator" content="modctl">`
)

var (
	section = lazy.Regexp(`(?ms)^<!-- modctl: start.*?^<!-- modctl: end -->\n?`)
	// installable keeps an odd name in somebody's entry out of a line that people copy.
	installable = lazy.Regexp(`^[\w.-]+@[\w.-]+$`)
)

// A card is a plugin in the catalogue. Only modctl's own have a Folder, Keywords, Limits and Can.
type card struct {
	Name, Version, Description, Install, Folder string
	Keywords, Limits                            string
	Can                                         []lang.Ability
}

type catalogue struct {
	Name, Description string
	Plugins           []card
	// Script is allowed by its ScriptSum, and no other is.
	Script    template.JS
	ScriptSum string
}

func (d *Draft) catalogue() catalogue {
	script, _ := pages.ReadFile("search.js") // It is embedded.
	sum := sha256.Sum256(script)
	c := catalogue{
		Name: prose.Line(d.Name), Description: prose.Line(d.index.description()),
		Script: template.JS(script), ScriptSum: base64.StdEncoding.EncodeToString(sum[:]), //nolint:gosec // It is modctl's own.
	}
	for _, e := range d.index.entries() {
		if e.name() != "" && !strings.HasPrefix(e.name(), enginePrefix) {
			c.Plugins = append(c.Plugins, d.cardFor(e))
		}
	}
	slices.SortStableFunc(c.Plugins, func(a, b card) int { return strings.Compare(a.Name, b.Name) })
	return c
}

func (d *Draft) cardFor(e entry) card {
	c := card{Name: prose.Line(e.name()), Version: prose.Line(jsonedit.Text(e.Value, "version")), Description: prose.Line(jsonedit.Text(e.Value, "description"))}
	if id := e.name() + "@" + d.Name; installable().MatchString(id) {
		c.Install = "/plugin install " + id
	}
	if i := slices.IndexFunc(d.plugins, func(p *staged) bool { return p.Name == e.name() }); i >= 0 {
		c.Folder, c.Can, c.Keywords = folderOf(c.Name), d.plugins[i].Can, strings.Join(d.plugins[i].listing.Keywords, " ")
		c.Limits = prose.Line(d.plugins[i].now.Limits)
	} else if e.isInItsFolder() {
		if r, _, err := d.published(e.name()); err == nil && r != nil {
			c.Folder, c.Can, c.Keywords = folderOf(c.Name), r.Can, d.keywordsOf(c.Name)
			c.Limits = prose.Line(r.Limits)
		}
	}
	return c
}

// listed reads a field of a published plugin's plugin.json.
func (d *Draft) listed(plugin, field string) gjson.Result {
	data, _ := d.batch.Read(folderOf(plugin) + "/.claude-plugin/plugin.json") // Without it, the field is absent.
	return gjson.GetBytes(data, field)
}

func (d *Draft) keywordsOf(plugin string) string {
	var words []string
	for _, word := range d.listed(plugin, "keywords").Array() {
		words = append(words, word.Str)
	}
	return strings.Join(words, " ")
}

func (d *Draft) stageCatalogue() error {
	c := d.catalogue()
	if err := d.stageReadme(c); err != nil {
		return err
	}
	old, err := d.batch.Read("index.html")
	if err != nil {
		return err
	} else if old != nil && !bytes.Contains(old, []byte(pageMark)) {
		d.remark("The marketplace has an index.html that is not modctl's, so it gets no catalogue page.")
		return nil
	}
	var html bytes.Buffer
	if err := template.Must(template.ParseFS(pages, "templates/index.html")).Execute(&html, c); err != nil {
		return err
	}
	return d.stageFile("index.html", html.Bytes())
}

// stageReadme writes only between its marks.
func (d *Draft) stageReadme(c catalogue) error {
	old, err := d.batch.Read("README.md")
	if err != nil {
		return err
	}
	text, err := textfile.Decode(old)
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(d.request.Dir, "README.md"), err)
	}
	ours := sectionStart + string(render("catalogue.md", c)) + sectionEnd
	switch at := section().FindStringIndex(text); {
	case at != nil:
		text = text[:at[0]] + ours + text[at[1]:]
	case strings.Contains(text, "<!-- modctl: start"):
		return fmt.Errorf("%s has lost the line %q; put it back after the list of mods", filepath.Join(d.request.Dir, "README.md"), strings.TrimSpace(sectionEnd))
	case strings.TrimSpace(text) == "":
		text = "# " + markdown(c.Name) + "\n\n" + ours
	default:
		text = strings.TrimRight(text, "\n") + "\n\n" + ours
	}
	data, err := textfile.EncodeLike(old, text)
	if err != nil {
		return err
	}
	return d.stageFile("README.md", data)
}
