package marketplace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"github.com/modctl/modctl/internal/host/plugin"
	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/lang"
)

const indexPath = ".claude-plugin/marketplace.json"

// An index is marketplace.json. It is changed as text, so that what others have written keeps every byte.
type index struct {
	text string
	// lineBreak is the one that the file came with.
	lineBreak string
}

// An entry is one of the index's plugins, of anybody's.
type entry struct{ gjson.Result }

func (e entry) name() string { return e.Get("name").String() }

// isInItsFolder reports whether it lies where modctl would put it.
func (e entry) isInItsFolder() bool {
	return spec.CheckPluginName(e.name()) == nil && path.Clean(e.Get("source").Str) == folderOf(e.name())
}

// takenNames are those under which Claude Code lists plugins that come from no marketplace.
var takenNames = []string{"inline", "builtin", "skills-dir", "synced"}

func (d *Draft) readIndex() (*index, error) {
	data, err := d.batch.Read(indexPath)
	if err != nil {
		return nil, err
	} else if data == nil {
		return d.newIndex()
	}
	x, err := parseIndex(data)
	switch file, r := filepath.Join(d.request.Dir, indexPath), d.request; {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", file, err)
	case r.Name != "" && r.Name != x.name():
		return nil, fmt.Errorf("this marketplace is named %s, by which people have added it; leave out --name", x.name())
	case r.Owner != "" && r.Owner != x.owner():
		return nil, fmt.Errorf("this marketplace's owner is %s; leave out --owner, or change it in %s", x.owner(), file)
	}
	return x, nil
}

func parseIndex(data []byte) (*index, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return nil, fmt.Errorf("line %d is not valid JSON (%w); mend it first", strings.Count(text[:max(bad.Offset-1, 0)], "\n")+1, bad)
	}
	x := &index{text: strings.TrimLeft(text, " \t\n"), lineBreak: lineBreakOf(data)}
	switch plugins := gjson.Get(x.text, "plugins"); {
	case !installable().MatchString("mod@" + x.name()):
		return nil, errors.New(`it needs a "name" of letters, digits and hyphens; mend it first`)
	case !plugins.Exists():
		x.text, err = sjson.SetRaw(x.text, "plugins", "[]")
	case !plugins.IsArray():
		return nil, errors.New(`its "plugins" are no list; mend it first`)
	}
	return x, err
}

func lineBreakOf(data []byte) string {
	if bytes.Contains(data, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

func (d *Draft) newIndex() (*index, error) {
	dir, _ := filepath.Abs(d.request.Dir) // The batch has done so too.
	name := cmp.Or(d.request.Name, spec.Slug(filepath.Base(dir)))
	if spec.CheckPluginName(name) != nil || slices.Contains(takenNames, name) {
		return nil, fmt.Errorf("a marketplace cannot be named %q; choose a name of small letters, digits and hyphens, without claude in it, as in --name our-mods", name)
	}
	owner := cmp.Or(d.request.Owner, d.request.Mods[0].Manifest.Author, name)
	const form = `{
  "name": %s,
  "description": "Mods for Claude Code.",
  "owner": {
    "name": %s
  },
  "plugins": []
}
`
	return &index{text: fmt.Sprintf(form, lang.JSON(name), lang.JSON(owner)), lineBreak: "\n"}, nil
}

func (x *index) name() string        { return gjson.Get(x.text, "name").Str }
func (x *index) description() string { return gjson.Get(x.text, "description").Str }
func (x *index) owner() string       { return cmp.Or(gjson.Get(x.text, "owner.name").Str, x.name()) }
func (x *index) bytes() []byte       { return []byte(strings.ReplaceAll(x.text, "\n", x.lineBreak)) }

func (x *index) entries() (all []entry) {
	gjson.Get(x.text, "plugins").ForEach(func(_, value gjson.Result) bool {
		all = append(all, entry{value})
		return true
	})
	return all
}

func (x *index) find(name string) (entry, bool) {
	all := x.entries()
	if i := slices.IndexFunc(all, func(e entry) bool { return strings.EqualFold(e.name(), name) }); i >= 0 {
		return all[i], true
	}
	return entry{}, false
}

var indentation = lazy.Regexp(`\n([ \t]+)"`)

// put adds a plugin's entry, or brings it up to date.
func (x *index) put(l plugin.Listing) {
	old, isListed := x.find(l.Name)
	text := cmp.Or(old.Raw, "{}")
	for _, field := range [][2]string{{"name", l.Name}, {"source", "./" + folderOf(l.Name)}, {"version", l.Version}, {"description", l.Description}} {
		if gjson.Get(text, field[0]).Str != field[1] {
			text, _ = sjson.SetRaw(text, field[0], lang.JSON(field[1])) // The path is a plain name.
		}
	}
	if text == old.Raw {
		return
	}
	unit := "  "
	if match := indentation().FindStringSubmatch(x.text); match != nil {
		unit = match[1]
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(text), unit+unit, unit) // It has been checked.
	all, list := x.entries(), gjson.Get(x.text, "plugins")
	switch splice := func(from, length int, with string) { x.text = x.text[:from] + with + x.text[from+length:] }; {
	case isListed:
		splice(old.Index, len(old.Raw), indented.String())
	case len(all) > 0:
		last := all[len(all)-1]
		splice(last.Index+len(last.Raw), 0, ",\n"+unit+unit+indented.String())
	default:
		splice(list.Index, len(list.Raw), "[\n"+unit+unit+indented.String()+"\n"+unit+"]")
	}
}
