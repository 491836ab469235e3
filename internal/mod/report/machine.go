package report

import (
	"fmt"
	"strings"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A Finding is a problem as programs read it.
type Finding struct {
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Severity lang.Severity `json:"severity"`
	Check    string        `json:"check"`
	Message  string        `json:"message"`
	Hint     string        `json:"hint,omitempty"`
	Fix      *Fix          `json:"fix,omitempty"`
}

// A Fix mends a finding, and validate --fix makes it if it is certain.
type Fix struct {
	Certain bool   `json:"certain"`
	Edits   []Edit `json:"edits"`
}

// An Edit replaces text at a place whose column counts characters.
type Edit struct {
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Old    string `json:"old"`
	New    string `json:"new"`
}

// Findings lists a mod's problems.
func Findings(mod *modfile.Mod) (findings []Finding) {
	for _, d := range mod.Problems {
		f := Finding{mod.Path, d.Pos.Line, d.Pos.Col, d.Severity, d.Check, d.Message, d.Hint, nil}
		if d.Fix != nil {
			f.Fix = &Fix{Certain: d.Fix.Certain}
			for _, edit := range d.Fix.Edits {
				f.Fix.Edits = append(f.Fix.Edits, Edit{edit.Pos.Line, edit.Pos.Col, edit.Old, edit.New})
			}
		}
		findings = append(findings, f)
	}
	return findings
}

var (
	githubMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes a mod's problems as annotations for GitHub Actions.
func GitHub(mod *modfile.Mod) string {
	var out strings.Builder
	for _, d := range mod.Problems {
		message := strings.Join(append([]string{strings.TrimSpace(d.Message + "\n" + d.Hint)}, correction(mod.Text, d)...), "\n")
		fmt.Fprintf(&out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			strings.Replace(string(d.Severity), string(lang.Note), "notice", 1), githubProperty.Replace(prose.Plain(mod.Path)), d.Pos.Line, d.Pos.Col, d.Check, githubMessage.Replace(prose.Plain(message)))
	}
	return out.String()
}
