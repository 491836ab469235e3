package eval

import (
	"errors"
	"strings"
	"unicode"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang/messages"
)

// Words splits a command into words before anything is filled in, so that a
// value is never split. Quotes group. A backslash escapes only a space, a
// quote or a semicolon, which leaves Windows paths whole.
func Words(t plan.Template) (plan.Command, error) {
	var s splitter
	for _, p := range t {
		if p.Expr != nil {
			s.flush()
			s.word.Template = append(s.word.Template, p)
		} else {
			s.split(p.Text)
		}
	}
	s.endWord()
	if s.quote != 0 {
		return s.words, errors.New(messages.UnclosedQuote)
	}
	return s.words, nil
}

type splitter struct {
	words   plan.Command
	word    plan.Word
	literal strings.Builder
	quote   rune
}

func (s *splitter) split(text string) {
	runes := []rune(text)
	for i := 0; i < len(runes); i++ {
		switch r := runes[i]; {
		case r == '\\' && i+1 < len(runes) && s.escapes(runes[i+1]):
			if i++; runes[i] != '\n' {
				s.literal.WriteRune(runes[i])
				s.word.Quoted = true
			}
		case s.quote != 0 && r == s.quote:
			s.quote = 0
		case s.quote == 0 && (r == '"' || r == '\''):
			s.quote, s.word.Quoted = r, true
		case s.quote == 0 && unicode.IsSpace(r):
			s.endWord()
		default:
			s.literal.WriteRune(r)
		}
	}
}

func (s *splitter) escapes(next rune) bool {
	if s.quote == 0 {
		return strings.ContainsRune(" \n\"';", next)
	}
	return s.quote == '"' && next == '"'
}

func (s *splitter) flush() {
	if s.literal.Len() > 0 {
		s.word.Template = append(s.word.Template, plan.Piece{Text: s.literal.String()})
		s.literal.Reset()
	}
}

func (s *splitter) endWord() {
	s.flush()
	if len(s.word.Template) > 0 || s.word.Quoted {
		s.words = append(s.words, s.word)
	}
	s.word = plan.Word{}
}
