package modfile

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/modctl/modctl/interp/lang"
)

// WithVersion returns a valid mod with another version, and all else of its text as it is.
func (m *Mod) WithVersion(version string) (*Mod, error) {
	var document yaml.Node
	if yaml.Unmarshal([]byte(m.Text), &document) == nil && len(document.Content) == 1 {
		if text, ok := lang.Apply(m.Text, []lang.Edit{m.versionEdit(document.Content[0], version)}); ok {
			changed := FromText(m.Path, []byte(text))
			if changed.Manifest != nil && changed.Manifest.Version == version {
				return changed, nil
			}
		}
	}
	return nil, fmt.Errorf(`cannot change the version in %s; write "version: %s" in it yourself`, m.Path, version)
}

func (m *Mod) versionEdit(root *yaml.Node, version string) lang.Edit {
	first := root.Content[0]
	edit := lang.Edit{Pos: lang.Pos{Line: first.Line, Col: first.Column}, New: "version: " + version + ", "}
	indent := strings.Repeat(" ", first.Column-1)
	if root.Style != yaml.FlowStyle {
		edit.New = "version: " + version + "\n" + indent
	}
	for i := 0; i < len(root.Content); i += 2 {
		key, value := root.Content[i], root.Content[i+1]
		switch {
		case key.Value == "version" && value.Style == 0:
			return lang.Edit{Pos: lang.Pos{Line: value.Line, Col: value.Column}, Old: value.Value, New: version}
		case key.Value == "version":
			return lang.Edit{Pos: lang.Pos{Line: value.Line, Col: value.Column + len(`"`)}, Old: value.Value, New: version}
		case key.Value == "name" && value.Style == 0 && root.Style != yaml.FlowStyle && i+2 < len(root.Content):
			edit = lang.Edit{Pos: lang.Pos{Line: value.Line + 1, Col: 1}, New: indent + "version: " + version + "\n"}
		}
	}
	return edit
}
