package exprs

import (
	"errors"
	"strings"
	"unicode"
)

// A Word is one argument of a command.
type Word struct {
	Template
	// Quoted means that some of it stood in quotes.
	Quoted bool
}

// Literal returns the text of the word around what is filled in.
func (w Word) Literal() string {
	var text strings.Builder
	for _, p := range w.Template {
		text.WriteString(p.text.Text)
	}
	return text.String()
}

// ErrOpenQuote is the error of a command whose quotes do not pair up.
var ErrOpenQuote = errors.New("a quote is never closed")

// Words splits a command into words before anything is filled in, so that a
// value is never split. Quotes group. A backslash escapes only a space, a
// quote or a semicolon, which leaves Windows paths whole.
func (t Template) Words() ([]Word, error) {
	var s splitter
	for _, p := range t {
		if p.expr != nil {
			s.flush()
			s.word.Template = append(s.word.Template, p)
		} else {
			s.split(p.text.Text)
		}
	}
	s.endWord()
	if s.quote != 0 {
		return s.words, ErrOpenQuote
	}
	return s.words, nil
}

// Verbatim returns a template in which nothing is filled in.
func Verbatim(text string) Template { return Template{{text: Source{Text: text}}} }

// SplitWords splits a command that has nothing to fill in.
func SplitWords(command string) ([]string, error) {
	words, err := Verbatim(command).Words()
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Literal()
	}
	return texts, err
}

type splitter struct {
	words   []Word
	word    Word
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
		s.word.Template = append(s.word.Template, part{text: Source{Text: s.literal.String()}})
		s.literal.Reset()
	}
}

func (s *splitter) endWord() {
	s.flush()
	if len(s.word.Template) > 0 || s.word.Quoted {
		s.words = append(s.words, s.word)
	}
	s.word = Word{}
}
