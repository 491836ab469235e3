// Package shell works out which commands a shell line would run, and matches
// them against command patterns. It runs nothing, and errs towards finding a
// command: it is a guard rail against mistakes, not a sandbox.
package shell

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

// unknowable marks the place of text that only running the line would tell.
const unknowable = "\uE000"

var errTooManyVariables = fmt.Errorf(messages.TooManyVariables, limits.MaxVariables)

// A Line is what a shell line would do.
type Line struct {
	Commands []*Command
	// Opaque means that a program's name cannot be known, or that the text does not parse.
	Opaque bool
	// Unread names a limit that kept part of the line from being read. A command that is not found may then still be there.
	Unread error
	// doesMore means that the line does more than run its commands, such as write a file.
	doesMore bool
	// redirects are the files that the shell itself opens.
	redirects []paths.File
	// looped has the variables of the loops whose every round has been guessed, each with its $.
	looped []string

	text         string
	carelessness *carelessness
}

// Size counts the words of its commands.
func (l *Line) Size() (words int) {
	for _, c := range l.Commands {
		if words++; !c.IsGuess {
			words += len(c.argv)
		}
	}
	return words
}

// HasSeveralCommands reports whether the line has more than one command that is no guess.
func (l *Line) HasSeveralCommands() bool {
	return len(l.Commands) > 1 && slices.ContainsFunc(l.Commands[1:], func(c *Command) bool { return !c.IsGuess })
}

// Parse reads a line of bash.
func Parse(text string) *Line { return read(text, (*reader).script) }

// ParsePowerShell reads a line of PowerShell.
func ParsePowerShell(text string) *Line { return read(text, (*reader).powerShell) }

func read(text string, as func(*reader, string)) *Line {
	if len(text) > limits.MaxParsedBytes {
		return &Line{Opaque: true, Unread: fmt.Errorf(messages.CommandTooLong, limits.MaxParsedBytes>>10)}
	}
	r := &reader{Line: &Line{text: text}, budget: limits.MaxParsedBytes, variables: map[string]string{}}
	if as(r, text); r.gaveUp {
		r.plainWords(text)
	}
	return r.Line
}

// A reader collects a Line.
type reader struct {
	*Line
	nesting, budget int
	// wrapped and plainWordsRead count words.
	wrapped, plainWordsRead int
	// gaveUp means that some of the line lies past a limit.
	gaveUp bool
	// variables holds the values that were last assigned in plain text.
	variables map[string]string
	scope
	// guessing is set while the commands that are found are guesses, and searching while those come from a program's arguments.
	guessing, searching bool
}

func (r *reader) add(words []string) *Command {
	c := &Command{Index: len(r.Commands), IsGuess: r.guessing, path: words[0], argv: words[1:], scope: r.scope}
	c.name, c.program = lookUp(baseName(c.path))
	r.Commands = append(r.Commands, c)
	return c
}

// script reads text that a shell would run.
func (r *reader) script(text string) {
	r.doesMore = r.doesMore || strings.Contains(text, unknowable)
	if r.budget -= len(text); r.budget < 0 {
		r.gaveUp = true
		return
	}
	file, err := parse(text)
	if err != nil {
		r.plainWords(text)
		return
	}
	defer func(was bool) { r.searching = was }(r.searching)
	r.searching = false
	r.walk(file)
}

// parsers are lent out, as making one takes longer than reading most lines.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func parseAsItIs(text string) (*syntax.File, error) {
	if len(text) > limits.MaxNesting {
		return syntax.NewParser().Parse(&shallowReader{strings.NewReader(text)}, "")
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	return parser.Parse(strings.NewReader(text), "")
}

// A shallowReader stops the parser, which has no limit of its own, before deep
// nesting overflows the stack.
type shallowReader struct{ text *strings.Reader }

func (s *shallowReader) Read(p []byte) (int, error) {
	const maxFrames = 25 * limits.MaxNesting
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errors.New("nested too deeply")
	}
	return s.text.Read(p)
}

var quoteMarks = strings.NewReplacer(`"`, "", `'`, "", "\\\n", " ")

// plainWords reads text that does not parse: any word may start a command.
func (r *reader) plainWords(text string) {
	const maxArguments = 64
	r.Opaque = true
	// A backslash joins two lines, unless it ends a comment, so both are read.
	if strings.Contains(text, "\\\n") {
		text += "\n\n" + strings.ReplaceAll(text, "\\\n", "")
	}
	seen := map[string]bool{}
	for part := range strings.FieldsFuncSeq(quoteMarks.Replace(text), func(c rune) bool { return strings.ContainsRune(";&|()`\n", c) }) {
		if seen[part] {
			continue
		}
		seen[part] = true
		words := strings.Fields(strings.ReplaceAll(part, ">", " > "))
		if len(words) > limits.MaxPlainWords {
			words = slices.Compact(words) // Deep nesting is mostly one word, over and over.
		}
		start := len(r.Commands)
		for i, word := range words {
			if r.plainWordsRead++; r.plainWordsRead > limits.MaxPlainWords {
				r.Unread = fmt.Errorf(messages.TooManyPlainWords, limits.MaxPlainWords)
				return
			}
			if i > 0 && words[i-1] == ">" {
				r.redirects = append(r.redirects, paths.File{Path: word, Access: paths.Write, Index: len(r.Commands)})
			}
			r.add(words[i:min(len(words), i+maxArguments)]).from = span{0, start}
		}
	}
}
