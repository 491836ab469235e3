package exprs

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

// token splits an expression that may not parse.
var token = lazy.Regexp(`(?is)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`" + `|[“”„][^“”"]*[“”"]|[‘’][^‘’']*[‘’']` +
	`|\$\{\{|\}\}|\bis +not\b|\b(?:starts|ends) +with\b|\w+|[=!<>~&|?]+|\S`)

// spellings maps the ways in which other languages say things to expr's.
var spellings = map[string]string{
	"=": "==", "===": "==", "is": "==", "equals": "==", "eq": "==",
	"!==": "!=", "<>": "!=", "=!": "!=", "isnot": "!=", "=>": ">=", "=<": "<=", "=~": "matches", "&": "&&",
	"and": "and", "or": "or", "not": "not", "in": "in", "matches": "matches", "match": "matches",
	"contains": "contains", "contain": "contains", "includes": "contains",
	"startswith": "startsWith", "endswith": "endsWith",
}

type slip struct {
	at            int
	old, proper   string
	check, reason string
}

// findSlips lists what keeps an expression from parsing, as far as the cure is plain.
func findSlips(text string) (slips []slip) {
	var before, twoBefore string
	inFillIn := false
	for _, at := range token().FindAllStringIndex(text, -1) {
		old := text[at[0]:at[1]]
		first, _ := utf8.DecodeRuneInString(old)
		proper := spellings[strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(old))]
		add := func(proper, check, reason string) { slips = append(slips, slip{at[0], old, proper, check, reason}) }
		switch {
		case strings.ContainsRune("“”„‘’", first) && len([]rune(old)) > 1:
			runes := []rune(old)
			add(literal(string(runes[1:len(runes)-1])), "typography", "these curly quotes come from a document; an expression needs straight ones")
		case (first == '"' || first == '\'') && hasBadEscape(old):
			add(literal(unescapeKnown(old[1:len(old)-1])), "backslash", "between these quotes a backslash has a meaning of its own, which a regular expression does not share")
		case old == "${{":
			inFillIn = true
			add("(", "not-filled-in", "this is an expression already, so it needs no ${{ }} inside it")
		case old == "}}" && inFillIn:
			inFillIn = false
			add(")", "", "")
		case proper != "" && proper != old && before != "." && twoBefore != "let":
			add(proper, "expression-syntax", old+" is written "+proper+" here")
		}
		twoBefore, before = before, old
	}
	return slips
}

var escape = lazy.Regexp(`(?s)\\(.)`)

func hasBadEscape(quoted string) bool {
	return slices.ContainsFunc(escape().FindAllStringSubmatch(quoted, -1), func(m []string) bool { return !strings.ContainsAny(m[1], `nrt\"'uUx`) })
}

// unescapeKnown keeps every backslash but those that plainly escape a quote or another backslash.
func unescapeKnown(text string) string {
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, "'").Replace(text)
}

// literal writes text as an expression. Between backticks it is taken just as it stands.
func literal(text string) string {
	if strings.ContainsAny(text, `\"`) && !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// mendSlips reports slips, and returns the source without them.
func mendSlips(src Source, slips []slip, scope *Scope) Source {
	var text strings.Builder
	done := 0
	for i, s := range slips {
		text.WriteString(src.Text[done:s.at] + s.proper)
		if done = s.at + len(s.old); s.check == "" {
			continue
		}
		d := scope.Problems.Errorf(src.Locate(s.at), s.check, "%s", s.reason)
		src.replace(d, s.at, s.old, s.proper)
		switch {
		case s.check == "backslash":
			d.Hintf("Put the text between backticks, where it is taken just as it is written.")
		case s.old == "${{":
			src.unwrap(d, slips[i:])
		}
	}
	return Source{Text: text.String() + src.Text[done:], Spell: src.Spell, Locate: func(offset int) lang.Pos {
		for _, s := range slips {
			if offset < s.at+len(s.proper) {
				return src.Locate(min(offset, s.at))
			}
			offset += len(s.old) - len(s.proper)
		}
		return src.Locate(offset)
	}}
}

var simpleName = lazy.Regexp(`^[\w.]+$`)

// unwrap sets the fix that removes the ${{ }} with which slips start.
func (s Source) unwrap(d *lang.Diagnostic, slips []slip) {
	d.Fix = nil
	if i := slices.IndexFunc(slips, func(s slip) bool { return s.old == "}}" }); i > 0 {
		old := s.Text[slips[0].at : slips[i].at+len("}}")]
		inner := strings.TrimSpace(old[len("${{") : len(old)-len("}}")])
		if !simpleName().MatchString(inner) {
			inner = "(" + inner + ")"
		}
		s.replace(d, slips[0].at, old, inner)
	}
}
