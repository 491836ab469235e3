package lang

import (
	"errors"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

// A Prefilter rules patterns out by the text of a shell line or a path, which is far quicker than matching them. It has the words that each
// pattern needs, each word in all its spellings: "docker rm" needs {{"docker", "podman"}, {"rm"}}. Nil rules nothing out.
type Prefilter [][][]string

// ErrWronglyRuledOut is the fault of a hook that matches although its prefilter has ruled it out. Only tests look for that.
var ErrWronglyRuledOut = errors.New(messages.WronglyRuledOut)

// HidesWords matches the ways in which a line can run a word that is not written in it: escapes, braces, variables, substitutions,
// the placeholder of xargs, the shells of Windows, and letters from outside ASCII, some of which count as plain ones.
var HidesWords = lazy.Regexp("[\\\\{$`]|[^\\x01-\\x7f]|xargs|pwsh|powershell|cmd(?:\\.exe)? +/")

// A SearchedText is a shell line or a path as a Prefilter reads it. The zero value has no words.
type SearchedText struct {
	text       string
	hidesWords bool
}

var quoteMarks = strings.NewReplacer(`"`, "", `'`, "")

// SearchLine prepares a line, once for all hooks.
func SearchLine(line string) SearchedText {
	if len(line) > limits.MaxSearchedLength || HidesWords().MatchString(line) {
		return SearchedText{hidesWords: true}
	}
	text := quoteMarks.Replace(strings.ToLower(line))
	return SearchedText{text, HidesWords().MatchString(text)}
}

// SearchPowerShell stands for any line of PowerShell, in which each command has several names.
func SearchPowerShell() SearchedText { return SearchedText{hidesWords: true} }

// SearchPath prepares a path, which hides nothing.
func SearchPath(path string) SearchedText { return SearchedText{text: strings.ToLower(path)} }

// RulesOut reports whether a text lacks a word of every pattern.
func (p Prefilter) RulesOut(line SearchedText) bool {
	lacks := func(spellings []string) bool {
		return !slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(line.text, spelling) })
	}
	hasAll := func(words [][]string) bool { return !slices.ContainsFunc(words, lacks) }
	return p != nil && !line.hidesWords && !slices.ContainsFunc(p, hasAll)
}
