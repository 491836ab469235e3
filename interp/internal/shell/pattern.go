package shell

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/pattern"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

// A Pattern is a command as one would type it. It is safe for concurrent use.
type Pattern struct {
	Text string
	// env has the choices for each leading NAME=value.
	env [][]string
	// variants has a list of words for each way to choose among a|b.
	variants [][]string
	// globs holds the compiled form of every glob in them.
	globs map[string]*regexp.Regexp
	// from is the stage that feeds this one, in a pipeline.
	from *Pattern
	// isAnywhere marks an exception's flags and words, which need not start with the subcommand.
	isAnywhere bool
}

// Compile reads a pattern.
func Compile(text string) (p *Pattern, err error) {
	stages, err := splitPattern(text)
	if err != nil {
		return nil, err
	}
	for _, words := range stages {
		p = &Pattern{Text: text, from: p, globs: map[string]*regexp.Regexp{}}
		if err := p.read(words); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// CompileException reads an item of except, which is flags and words, a NAME=value or a whole pattern.
func CompileException(text string) ([]*Pattern, error) {
	words, err := Compile("* " + text)
	if err != nil {
		return nil, err
	}
	words.Text, words.isAnywhere = text, true
	for _, whole := range []string{text, text + " *"} {
		// A program goes by the last part of its path, so dist/* would stand for any.
		if p, err := Compile(whole); err == nil && !slices.ContainsFunc(p.variants, func(words []string) bool { return strings.HasSuffix(words[0], "/*") }) {
			p.Text = text
			return []*Pattern{words, p}, nil
		}
	}
	return []*Pattern{words}, nil
}

// IsPipeline reports whether it has several stages.
func (p *Pattern) IsPipeline() bool { return p.from != nil }

// Program is its first word, and whether the table has a program of that name.
func (p *Pattern) Program() (word string, isKnown bool) {
	_, program := p.programOf(p.variants[0][0])
	return unescape(p.variants[0][0], ""), program != nil && program != unknown
}

func (p *Pattern) read(words [][]string) error {
	for len(words) > 0 && assignment().MatchString(words[0][0]) {
		choices := words[0]
		for i, choice := range choices {
			if !assignment().MatchString(choice) {
				choices[i] = assignment().FindString(choices[0]) + choice
			}
			if err := p.addWord(choices[i], false); err != nil {
				return err
			}
		}
		p.env, words = append(p.env, choices), words[1:]
	}
	if len(words) == 0 {
		return errors.New(messages.NoProgram)
	}
	p.variants = [][]string{nil}
	for i, choices := range words {
		if len(p.variants)*len(choices) > limits.MaxVariants {
			return fmt.Errorf(messages.TooManyVariants, limits.MaxVariants)
		}
		var longer [][]string
		for _, choice := range choices {
			if err := p.addWord(choice, i == 0); err != nil {
				return err
			}
			for _, variant := range p.variants {
				longer = append(longer, append(slices.Clip(variant), choice))
			}
		}
		p.variants = longer
	}
	return nil
}

var regexSyntax = lazy.Regexp(`\\[sbdwSBDW]([+*]|\z)|\\b\w+\\b|^\^|\w\$$|\w\.[*+]\w|^\(|\)$`)

func (p *Pattern) addWord(word string, isProgram bool) error {
	switch {
	case isProgram && (word == "" || word[0] == '-' || assignment().MatchString(word)):
		return errors.New(messages.NoProgramFirst)
	case !pattern.HasMeta(word, 0):
		return nil
	}
	// A flag's value is matched by itself too, wherever in the word it starts.
	globs := []string{word, cleanPath(word)}
	if isProgram {
		globs = []string{programGlob(word)}
	} else if word[0] == '-' {
		_, value, _ := strings.Cut(word, "=")
		globs = append(globs, value, strings.TrimSuffix(word[:len(word)-len(value)], "="))
		for i := 2; i < len(word) && word[1] != '-'; i++ {
			globs = append(globs, word[i:])
		}
	}
	// fitsAnyCase looks a glob up in small letters. Whether it will is only known once there is a command.
	for _, glob := range globs {
		if lower := strings.ToLower(glob); lower != glob {
			globs = append(globs, lower)
		}
	}
	for _, glob := range globs {
		source, err := pattern.Regexp(glob, pattern.EntireString)
		if err == nil {
			p.globs[glob], err = regexp.Compile(source)
		}
		if err != nil && glob == globs[0] {
			return fmt.Errorf(messages.BadWildcard, word)
		}
	}
	return nil
}

func programGlob(word string) string {
	return strings.TrimSuffix(strings.ToLower(word[strings.LastIndex(word, "/")+1:]), ".exe")
}

// splitPattern gives the choices for each word of each stage, as globs in which what was quoted is escaped.
func splitPattern(text string) (stages [][][]string, err error) {
	var words [][]string
	var choices []string
	var word, bare strings.Builder
	var quote rune
	endWord := func() {
		switch unquoted := bare.String(); {
		case unquoted == "|":
			stages, words = append(stages, words), nil
		case strings.ContainsAny(unquoted, ";&<>") || strings.HasPrefix(unquoted, "|") || strings.HasSuffix(unquoted, "|") || strings.Contains(unquoted, "||"):
			err = errors.New(messages.SeveralCommands)
		case regexSyntax().MatchString(unquoted):
			err = errors.New(messages.PatternIsRegexp)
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
			return nil, errors.New(messages.SeveralLines)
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
		err = errors.New(messages.UnclosedPatternQuote)
	}
	return append(stages, words), err
}

// fits reports whether text matches one of the pattern's globs.
func (p *Pattern) fits(glob, text string) bool {
	text = shown(text)
	if re := p.globs[glob]; re != nil {
		return re.MatchString(text)
	}
	return unescape(glob, "") == text
}

// fitsWord is fits for a word that may be a path, in any of its spellings.
func (p *Pattern) fitsWord(glob, text string) bool {
	return p.fits(glob, text) || p.fits(cleanPath(glob), cleanPath(text))
}

// fitsAnyCase is fits for a word such as the name of a git setting.
func (p *Pattern) fitsAnyCase(glob, text string) bool {
	return p.fits(strings.ToLower(glob), strings.ToLower(text))
}

func cleanPath(word string) string {
	if !strings.ContainsAny(word, "/$") {
		return word
	}
	word = withFolder(strings.Replace(shown(word), "${HOME}", "$HOME", 1))
	if clean := path.Clean(word); !strings.HasPrefix(word, "~/..") {
		return clean
	}
	return word
}
