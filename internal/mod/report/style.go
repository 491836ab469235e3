// Package report prints findings for people.
package report

import (
	"io"
	"os"

	"golang.org/x/term"
)

// A Style colours text, or leaves it plain.
type Style bool

// StyleFor applies the color setting, which is always, never or auto, to a writer.
func StyleFor(w io.Writer, color string) Style {
	file, isFile := w.(*os.File)
	onTerminal := isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	return Style(os.Getenv("NO_COLOR") == "" && (color == "always" || color == "auto" && onTerminal))
}

func (s Style) paint(code, text string) string {
	if !s || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Bold marks the thing to read first.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Dim marks what can be skipped.
func (s Style) Dim(text string) string { return s.paint("2", text) }

// Bad marks a failure.
func (s Style) Bad(text string) string { return s.paint("31", text) }

// Good marks a success.
func (s Style) Good(text string) string { return s.paint("32", text) }

// Doubtful marks a warning.
func (s Style) Doubtful(text string) string { return s.paint("33", text) }
