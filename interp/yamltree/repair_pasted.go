package yamltree

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

const (
	oddSpace  = `\x{a0}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}`
	invisible = `\x{200b}\x{2060}\x{feff}\x{ad}`
	anySpace  = ` \t` + oddSpace + invisible
)

var (
	codeFence = lazy.Regexp("^(```|~~~)+ *\\w* *$")
	// structure is the part of a line that YAML reads, rather than a person.
	structure    = lazy.Regexp(`^[-–—•` + anySpace + `]*(?:[\w` + invisible + `]+[` + anySpace + `]*:[` + anySpace + `]*)?|[` + anySpace + `]+$`)
	oddCharacter = lazy.Regexp(`[` + oddSpace + invisible + `]`)
	isInvisible  = lazy.Regexp(`[` + invisible + `]`)
	oddDash      = lazy.Regexp(`^ *([–—•]) +(\w+):`)
	// YAML ends a line at these, where an editor does not.
	oddBreak = lazy.Regexp(`[\x{85}\x{2028}\x{2029}]`)
	control  = lazy.Regexp(`[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\x{fffe}\x{ffff}]`)
)

// mendPasted deals with what chats and word processors add to text. Each kind
// is one problem, however many lines have it.
func (d *repairer) mendPasted() {
	var fences []lang.Edit
	for i, runes := range d.lines {
		if len(runes) >= 3 && (runes[0] == '`' || runes[0] == '~') && codeFence().MatchString(string(runes)) {
			fences = append(fences, lang.Edit{Pos: lang.Pos{Line: i + 1, Col: 1}, Old: string(runes)})
		}
	}
	problem := d.mendAll(fences, checks.CodeFence, "this line came along from a chat or a web page, and is not part of the mod", "Remove it")
	if problem != nil {
		for i, edit := range problem.Fix.Edits {
			if edit.Pos.Line < len(d.lines) {
				problem.Fix.Edits[i].Old += "\n"
			}
		}
	}
	if !hasOddCharacters(d.text) {
		return
	}

	var spaces, hidden, dashes []lang.Edit
	for number := range len(d.lines) {
		l := d.line(number + 1)
		if !hasOddCharacters(l.text) {
			continue
		}
		for _, part := range structure().FindAllStringIndex(l.text, -1) {
			spaces = append(spaces, lineSpan{l, part[0], part[1]}.matching(oddCharacter())...)
		}
		whole := lineSpan{l, 0, len(l.text)}
		hidden = append(append(hidden, whole.matching(oddBreak())...), whole.matching(control())...)
	}
	d.mendAll(spaces, checks.OddSpace, "this looks like a space, or like nothing, but is a special character from a document", "Type a plain space in its place")
	problem = d.mendAll(hidden, checks.OddSpace, "there is an invisible control character here", "Remove it")
	if problem != nil {
		problem.Guess()
	}
	for number := range len(d.lines) {
		l := d.line(number + 1)
		if at := oddDash().FindStringSubmatchIndex(l.text); at != nil && d.keys[l.text[at[4]:at[5]]] != 0 {
			dashes = append(dashes, lang.Edit{Pos: l.pos(at[2]), Old: l.text[at[2]:at[3]], New: "-"})
		}
	}
	d.mendAll(dashes, checks.Typography, "this is a long dash or a bullet from a document", "A list item starts with a plain -")
}

func hasOddCharacters(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' })
}

// matching gives edits that put a space for each match, or nothing for an invisible one or one that ends the line.
func (s lineSpan) matching(re *regexp.Regexp) (edits []lang.Edit) {
	pos, done := s.pos(s.from), 0
	for _, at := range re.FindAllStringIndex(s.String(), -1) {
		old := s.String()[at[0]:at[1]]
		pos.Col, done = pos.Col+len([]rune(s.String()[done:at[0]])), at[0]
		edit := lang.Edit{Pos: pos, Old: old, New: " "}
		if isInvisible().MatchString(old) || control().MatchString(old) || s.from+at[1] == len(s.text) {
			edit.New = ""
		}
		edits = append(edits, edit)
	}
	return edits
}

// mendAll reports edits as one problem, and makes them. It returns nil when there are none.
func (d *repairer) mendAll(edits []lang.Edit, check, message, cure string) *lang.Diagnostic {
	if len(edits) == 0 {
		return nil
	}
	if first, last := edits[0].Pos.Line, edits[len(edits)-1].Pos.Line; last != first {
		cure += fmt.Sprintf(", here and as far as line %d", last)
	}
	problem := d.problems.Errorf(edits[0].Pos, check, "%s", message).Hintf("%s.", cure)
	d.mend(withFix(problem, true, edits))
	return problem
}
