package docs

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/modctl/modctl/internal/text/lazy"
)

// A page is one Markdown file.
type page struct {
	// path is the file's without its extension, and name is what a person types to read the page.
	path, name string
	part       part
	text       string
	// sections has one for each heading. The first is the page's opening, under its title.
	sections []*section
}

// A section is a heading with what stands under it.
type section struct {
	page    *page
	level   int
	heading string
	// text runs from the heading to the next heading of any level.
	text string
	// prose is text without the heading and without blocks of code.
	prose string
}

var (
	commentLine = lazy.Regexp(`(?m)^<!--.*-->\n`)
	headingLine = lazy.Regexp(`^(#+) (.+)`)
)

func newPage(file, text string) *page {
	p := &page{path: strings.TrimSuffix(file, ".md"), part: partOf(file)}
	p.name = path.Base(strings.TrimSuffix(p.path, "/README"))
	p.text = commentLine().ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "")

	current := &section{page: p, level: 1, heading: p.name}
	p.sections = []*section{current}
	inCode := false
	for line := range strings.Lines(p.text) {
		switch heading := headingLine().FindStringSubmatch(line); {
		case strings.HasPrefix(strings.TrimSpace(line), "```"):
			inCode = !inCode
		case inCode:
		case heading == nil:
			current.prose += line
		case heading[1] == "#" && len(p.sections) == 1:
			current.heading = heading[2]
		default:
			current = &section{page: p, level: len(heading[1]), heading: heading[2]}
			p.sections = append(p.sections, current)
		}
		current.text += line
	}
	return p
}

func (p *page) title() string { return p.sections[0].heading }

// isCatalogue reports whether the page has an entry for each name of some kind.
func (p *page) isCatalogue() bool {
	return p.part == reference && slices.Contains([]string{"keys", "actions", "events", "functions", "checks", "appendix", "commands"}, p.name)
}

func (s *section) isOpening() bool { return s == s.page.sections[0] }

// isEntry reports whether the heading is a name in the language. The other headings of a catalogue start with a capital.
func (s *section) isEntry() bool {
	return s.page.isCatalogue() && !s.isOpening() && !unicode.IsUpper([]rune(s.heading)[0])
}

// address is the topic that prints the section: PAGE/HEADING, or just PAGE for an opening and for a heading without words.
func (s *section) address() string {
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(s.heading, ". ", " ")), func(r rune) bool { return isSeparator(r) && r != '.' })
	if s.isOpening() || len(words) == 0 {
		return s.page.name
	}
	return s.page.name + "/" + strings.Join(words, "-")
}

// whole returns the section's text with that of its subsections.
func (s *section) whole() string {
	var text strings.Builder
	for _, next := range s.page.sections[slices.Index(s.page.sections, s):] {
		if next != s && next.level <= s.level {
			break
		}
		text.WriteString(next.text)
	}
	return text.String()
}
