package eval

import (
	"cmp"

	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
)

var (
	patternsParam = lang.Unknown.Field("patterns", "")
	textParam     = lang.Text.Field("text", "")
)

var commandFunctions = []*Function{
	{
		Name: "runs", Doc: "Whether the shell line would run one of these commands, as in a rule's runs key. Given a text, it looks at that in the place of Claude's line.",
		Params: []lang.Field{patternsParam, textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true,
		Run: runs,
	},
	{
		Name: "onlyRuns", Doc: "Whether every command in the shell line is one of these, with no redirect to a file. Use this, and not runs, to decide on an allow. " +
			"Given a text, it looks at that in the place of Claude's line.",
		Params: []lang.Field{patternsParam, textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true,
		Run: onlyRuns,
	},
	{
		Name: "prints", Doc: "Whether the shell line runs one of these commands. A command whose output only goes into a variable, as in TOKEN=$(…), does not count.",
		Params: []lang.Field{patternsParam, textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true,
		Run: prints,
	},
	{
		Name: "opaque", Doc: "Whether modctl cannot tell what the shell line runs. That is so for a program such as $TOOL, for a download that is piped into sh, and for a line with broken syntax.",
		Params: []lang.Field{textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true,
		Run: opaque,
	},
	{
		Name: "runsDownload", Doc: "Whether the shell line saves a download and runs it, or gives one to a program as its script, as in sh -c \"$(curl …)\". A download that is piped into a program does not count.",
		Params: []lang.Field{textParam}, Optional: 1, Result: lang.Switch.Type(), Conceals: true, ReadsLine: true,
		Run: func(c call, args []any) (any, error) {
			line, err := lineOf(c, args, 1)
			return line.RunsDownload(), cmp.Or(err, line.Unread)
		},
	},
	{
		Name: "queries", Doc: "The statements that a shell line or a connector's call gives to a database. They come in small letters, with no comments, and with '' for each quoted text.",
		Params: []lang.Field{textParam}, Optional: 1, Result: lang.ListOf(lang.Text.Type()), ReadsLine: true,
		Run: func(c call, args []any) (any, error) {
			line, err := lineOf(c, args, 1)
			var scripts []string
			if len(args) == 0 {
				scripts = c.SQL()
			}
			items, _ := lang.Items(line.Queries(scripts...))
			return items, cmp.Or(err, line.Unread)
		},
	},
}

// lineOf returns the text that is given, or else the event's line, and pays for matching so many patterns with it.
func lineOf(c call, text []any, patterns int) (*shell.Line, error) {
	var line *shell.Line
	if len(text) == 0 {
		line = c.Line()
	} else {
		given := lang.Format(text[0])
		if err := spend(c.budget, len(given)); err != nil {
			return new(shell.Line), err
		}
		line = shell.Parse(given)
	}
	return line, spend(c.budget, line.Size()*patterns)
}

func runs(c call, args []any) (any, error) {
	patterns, err := compileEach(args[0], "command pattern", compilePattern)
	line, tooLong := lineOf(c, args[1:], len(patterns))
	if err := cmp.Or(err, tooLong); err != nil {
		return nil, err
	}
	if line.FindAll(patterns) != nil {
		return true, nil
	}
	return false, line.Unread
}

func onlyRuns(c call, args []any) (any, error) {
	patterns, err := compileEach(args[0], "command pattern", compilePattern)
	line, tooLong := lineOf(c, args[1:], len(patterns))
	err = cmp.Or(err, tooLong)
	return err == nil && line.Only(patterns), err
}

func prints(c call, args []any) (any, error) {
	patterns, err := compileEach(args[0], "command pattern", compilePattern)
	line, tooLong := lineOf(c, args[1:], len(patterns))
	if err := cmp.Or(err, tooLong, line.Unread); err != nil {
		return nil, err
	}
	return line.Prints(patterns), nil
}

func opaque(c call, args []any) (any, error) {
	line, err := lineOf(c, args, 0)
	return err == nil && line.Opaque, err
}

var (
	compilePattern = cached(shell.Compile)
	compileGlob    = cached(paths.Compile)
)

// compileEach compiles a text, or those of a list that are not empty. what names one of them.
func compileEach[T any](value any, what string, compile func(string) (T, error)) ([]T, error) {
	items, isList := lang.Items(value)
	if !isList {
		items = []any{value}
	}
	var texts []string
	for _, item := range items {
		if text := lang.Format(item); text != "" {
			texts = append(texts, text)
		}
	}
	return filter.CompileItems(texts, what, compile)
}
