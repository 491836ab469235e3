// Package shell works out which commands a shell line would run, and matches
// them against command patterns. It runs nothing, and errs towards finding a
// command: it is a guard rail against mistakes, not a sandbox.
package shell

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/modctl/modctl/internal/lazy"
)

// maxParsed bounds the text that is parsed for one line, nested scripts included. WebAssembly is far slower.
var maxParsed = cmp.Or(map[string]int{"wasm": 128 << 10}[runtime.GOARCH], 1<<20)

const (
	maxNesting = 200
	// maxPlainWords bounds the text that is read without being parsed.
	maxPlainWords = 1 << 14
	// unknowable marks the place of text that only running the line would tell.
	unknowable = "\uE000"
)

// A Line is what a shell line would do.
type Line struct {
	Commands []*Command
	// Files are those that it redirects to or from. Relative ones are from the working folder.
	Files []string
	// Opaque means that a program's name cannot be known, or that the text does not parse.
	Opaque bool
	// Unread names the limit past which some of it lies. Not to find a command then means nothing.
	Unread error
	// doesMore means that it does more than run its commands, such as write a file.
	doesMore bool
}

// Size counts the words of its commands.
func (l *Line) Size() (words int) {
	for _, c := range l.Commands {
		words += 1 + len(c.argv)
	}
	return words
}

// A Command is one program with its arguments. A wrapper such as sudo and the
// command behind it are two.
type Command struct {
	// path is the program as written, and name its usual name.
	path, name string
	program    *program
	argv       []string
	// transparent is set for a harmless wrapper whose command is in the line too.
	transparent bool
	parsed      *args
}

// String shows the command after quote removal.
func (c *Command) String() string {
	return strings.ReplaceAll(strings.Join(append([]string{c.path}, c.argv...), " "), unknowable, "")
}

func (c *Command) args() args {
	if c.parsed == nil {
		c.parsed = new((&argReader{args: args{leaf: c.program}, unread: c.argv}).read())
	}
	return *c.parsed
}

func newCommand(words []string) *Command {
	c := &Command{path: words[0], argv: words[1:]}
	c.name, c.program = lookUp(baseName(words[0]))
	return c
}

// baseName folds case, as Windows and macOS do.
func baseName(path string) string {
	name := strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:])
	for _, suffix := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// Parse reads a line of bash.
func Parse(text string) *Line {
	if len(text) > maxParsed {
		return &Line{Opaque: true, Unread: fmt.Errorf("this command is longer than the limit of %d KiB", maxParsed>>10)}
	}
	r := &reader{Line: new(Line), budget: maxParsed, variables: map[string]string{}}
	if r.script(text); r.gaveUp {
		r.plainWords(text)
	}
	return r.Line
}

var (
	// commandPrefix matches the call operator, and an assignment of the output.
	commandPrefix  = lazy.Regexp(`(^|[;|{\n]|&&)\s*(&|\$\w+\s*=(\s*&)?)\s+`)
	powerShellText = strings.NewReplacer("`\r\n", " ", "`\n", " ", `\`, "/", "$null", "/dev/null")
)

// ParsePowerShell reads a line of PowerShell, as far as it looks like bash.
func ParsePowerShell(text string) *Line {
	if len(text) > maxParsed {
		return Parse(text)
	}
	text = powerShellText.Replace(text)
	line := Parse(commandPrefix().ReplaceAllString(text, "$1 "))
	line.doesMore = line.doesMore || strings.ContainsAny(text, "`$@(){}#‘’“”")
	return line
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
	// dir is where cd has led, from the working folder.
	dir string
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
	r.walk(file)
}

// parsers are lent out, as making one takes longer than reading most lines.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func parse(text string) (*syntax.File, error) {
	if len(text) > maxNesting {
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
	const maxFrames = 25 * maxNesting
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
	seen := map[string]bool{}
	for part := range strings.FieldsFuncSeq(quoteMarks.Replace(text), func(c rune) bool { return strings.ContainsRune(";&|()`\n", c) }) {
		if seen[part] {
			continue
		}
		seen[part] = true
		words := strings.Fields(strings.ReplaceAll(part, ">", " > "))
		if len(words) > maxPlainWords {
			words = slices.Compact(words) // Deep nesting is mostly one word, over and over.
		}
		for i, word := range words {
			if r.plainWordsRead++; r.plainWordsRead > maxPlainWords {
				r.Unread = fmt.Errorf("this command does not parse, and is past the limit of %d words for one that does not", maxPlainWords)
				return
			}
			if i > 0 && words[i-1] == ">" {
				r.Files = append(r.Files, word)
			}
			r.Commands = append(r.Commands, newCommand(words[i:min(len(words), i+maxArguments)]))
		}
	}
}
