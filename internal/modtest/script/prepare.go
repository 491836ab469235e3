package script

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/textfile"
)

const (
	// stepCommand is the one testscript command behind every step of the story.
	stepCommand = "step"
	// projectDir holds a script's own files, and is the project's name in records.
	projectDir = "project"
)

var (
	// builtins are testscript's own commands, which stay as they are.
	builtins = []string{
		"cd", "chmod", "cmp", "cmpenv", "cp", "env", "exec", "exists", "grep", "kill", "mkdir", "mv", "rm",
		"skip", "stderr", "stdin", "stdout", "stop", "symlink", "ttyin", "ttyout", "unix2dos", "unquote", "wait",
	}
	stepParts    = lazy.Regexp(`^\s*((?:\[[^\]\s]*\]\s+)*(?:!\s+)?)([^\s#]\S*)`)
	singleQuoted = lazy.Regexp(`'[^']*'`)
)

func readArchive(path string) (*txtar.Archive, error) {
	data, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(data)
	return txtar.Parse([]byte(text)), err
}

// prepare reads a script into result.Lines, and returns it as testscript is to see it.
func prepare(result *Result, side Side) ([]byte, error) {
	archive, err := readArchive(result.Path)
	if err != nil {
		return nil, err
	}
	var script strings.Builder
	for text := range strings.Lines(string(archive.Comment)) {
		text = strings.TrimRight(text, " \t\n")
		line := Line{Number: len(result.Lines) + 1, Text: text}
		prepared, err := prepareLine(&line, side)
		result.Lines = append(result.Lines, line)
		if err != nil {
			return nil, &Failure{Line: line.Number, Message: err.Error()}
		}
		script.WriteString(prepared + "\n")
	}
	archive.Comment = []byte(script.String())
	for i, file := range archive.Files {
		if !filepath.IsLocal(file.Name) || strings.Contains(file.Name, "$") {
			return nil, fmt.Errorf("the file %s would lie outside the test's own folder", file.Name)
		}
		archive.Files[i].Name = projectDir + "/" + file.Name
	}
	return txtar.Format(archive), nil
}

// prepareLine turns a line of the story into a call of stepCommand that knows its number.
func prepareLine(line *Line, side Side) (string, error) {
	at := stepParts().FindStringSubmatchIndex(line.Text)
	if at == nil {
		return line.Text, nil
	}
	marks, word, rest := line.Text[at[2]:at[3]], line.Text[at[4]:at[5]], line.Text[at[4]:]
	other := map[Side]Side{Sim: Live, Live: Sim}[side]
	if strings.Contains(marks, "["+string(other)+"]") || strings.Contains(marks, "[!"+string(side)+"]") {
		line.OnlyOn = other
	}
	if strings.Contains(marks, "short]") {
		return "", fmt.Errorf("a step can be marked [%s] or [%s]", Sim, Live)
	}
	if slices.Contains(builtins, word) {
		return line.Text, nil
	}
	bare, _, _ := strings.Cut(singleQuoted().ReplaceAllString(rest, ""), "#")
	switch {
	case strings.ContainsAny(bare, "\"“”‘’"):
		return "", errors.New("in a test, text stands between plain single quotes, as in 'git status'")
	case strings.Contains(bare, "'"):
		return "", errors.New("a quote is never closed; write an apostrophe twice, as in 'don''t'")
	case strings.Contains(bare, "\u00a0"):
		return "", errors.New("this line has a no-break space, as pasted from a document; type its spaces again")
	}
	return fmt.Sprintf("%s%s %d %s", marks, stepCommand, line.Number, rest), nil
}
