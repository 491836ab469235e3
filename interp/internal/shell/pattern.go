package shell

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/pattern"

	"github.com/modctl/modctl/internal/lazy"
)

const maxVariants = 256

// A Pattern is a command as one would type it. It is safe for concurrent use.
type Pattern struct {
	Text string
	// variants has a list of words for each way to choose among a|b.
	variants [][]string
	// globs holds the compiled form of every glob in them.
	globs map[string]*regexp.Regexp
}

// Compile reads a pattern.
func Compile(text string) (*Pattern, error) {
	words, err := splitPattern(text)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, errors.New("it names no program")
	}
	p := &Pattern{Text: text, variants: [][]string{nil}, globs: map[string]*regexp.Regexp{}}
	for i, choices := range words {
		if len(p.variants)*len(choices) > maxVariants {
			return nil, fmt.Errorf("its choices combine in more than %d ways; write several patterns", maxVariants)
		}
		var longer [][]string
		for _, choice := range choices {
			if err := p.addWord(choice, i == 0); err != nil {
				return nil, err
			}
			for _, variant := range p.variants {
				longer = append(longer, append(slices.Clip(variant), choice))
			}
		}
		p.variants = longer
	}
	return p, nil
}

var regexSyntax = lazy.Regexp(`\\[sbdwSBDW]([+*]|\z)|\\b\w+\\b|^\^|\w\$$|\w\.[*+]\w|^\(|\)$`)

func (p *Pattern) addWord(word string, isProgram bool) error {
	switch {
	case isProgram && (word == "" || word[0] == '-' || assignment().MatchString(word)):
		return errors.New("it must start with the name of a program")
	case !pattern.HasMeta(word, 0):
		return nil
	}
	// A flag's value is matched by itself too, wherever in the word it starts.
	globs := []string{word}
	if isProgram {
		globs = []string{programGlob(word)}
	} else if word[0] == '-' {
		_, value, _ := strings.Cut(word, "=")
		globs = append(globs, value, word[2:], word[:len(word)-len(value)])
	}
	for _, glob := range globs {
		source, err := pattern.Regexp(glob, pattern.EntireString)
		if err == nil {
			p.globs[glob], err = regexp.Compile(source)
		}
		if err != nil && glob == globs[0] {
			return fmt.Errorf("%s is not a valid wildcard; put it in quotes to take it as it is", word)
		}
	}
	return nil
}

func programGlob(word string) string {
	return strings.TrimSuffix(strings.ToLower(word[strings.LastIndex(word, "/")+1:]), ".exe")
}

// splitPattern gives the choices for each word, as globs in which what was quoted is escaped.
func splitPattern(text string) (words [][]string, err error) {
	var choices []string
	var word, bare strings.Builder
	var quote rune
	endWord := func() {
		switch unquoted := bare.String(); {
		case strings.ContainsAny(unquoted, ";&<>") || strings.HasPrefix(unquoted, "|") || strings.HasSuffix(unquoted, "|") || strings.Contains(unquoted, "||"):
			err = errors.New("it is one command, with no pipe, redirect or ; in it; list each command by itself")
		case regexSyntax().MatchString(unquoted):
			err = errors.New("it is a command as you would type it, not a regular expression; use * for any text and a|b for either")
		case unquoted != "":
			words = append(words, append(choices, word.String()))
		}
		choices, word, bare = nil, strings.Builder{}, strings.Builder{}
	}
	for _, r := range strings.TrimSpace(text) {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteString(pattern.QuoteMeta(string(r), 0))
		case r == '"' || r == '\'':
			quote = r
			bare.WriteRune('"')
		case r == '\n':
			return nil, errors.New("it is one command on one line; list each command by itself, starting with a dash")
		case unicode.IsSpace(r):
			endWord()
		case r == '|':
			choices, word = append(choices, word.String()), strings.Builder{}
			bare.WriteRune(r)
		default:
			word.WriteString(strings.ReplaceAll(string(r), `\`, `\\`))
			bare.WriteRune(r)
		}
	}
	if endWord(); quote != 0 {
		err = errors.New("a quote in it is never closed")
	}
	return words, err
}

// fits reports whether text matches one of the pattern's globs.
func (p *Pattern) fits(glob, text string) bool {
	text = strings.ReplaceAll(text, unknowable, "")
	if re := p.globs[glob]; re != nil {
		return re.MatchString(text)
	}
	return unescape(glob, "") == text
}
