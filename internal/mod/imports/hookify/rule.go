// Package hookify turns the rule files of the hookify plugin into a mod.
package hookify

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/mod/imports"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/textfile"
)

// A value is the text of one setting of a rule, with its line.
type value struct {
	text string
	line int
}

// word reads a value that is one of a few keywords, and so drops its quotes, capitals and comment.
func (v value) word() string {
	text, _, _ := strings.Cut(v.text, " #")
	return strings.ToLower(strings.Trim(text, `"' `))
}

type group map[string]value

// A rule is one file.
type rule struct {
	file, source string
	keys         group
	conditions   []group
	message      string
	notes        []imports.Note
}

func (r *rule) note(line int, format string, args ...any) {
	note := imports.Note{File: r.file, Line: max(line, 1), Text: fmt.Sprintf(format, args...)}
	if !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}

// A loss is why a rule cannot carry over.
type loss struct {
	line int
	why  string
}

func (l *loss) Error() string { return l.why }

func lost(line int, format string, args ...any) error {
	return &loss{max(line, 1), fmt.Sprintf(format, args...)}
}

var (
	ruleKeys      = []string{"name", "enabled", "event", "action", "pattern", "field", "conditions", "tool_matcher"}
	conditionKeys = []string{"field", "operator", "pattern"}
)

// read goes line by line, as much of what hookify takes would be a mistake in YAML.
func (r *rule) read(data []byte) (err error) {
	if r.source, err = textfile.Decode(data); err != nil {
		line := 1
		if at, ok := errors.AsType[*textfile.EncodingError](err); ok {
			line = at.Line
		}
		return lost(line, "%v", err)
	}
	lines := strings.Split(r.source, "\n")
	isFence := func(line string) bool { return strings.TrimSpace(line) == "---" }
	start := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if start < 0 || !isFence(lines[start]) || !slices.ContainsFunc(lines[start+1:], isFence) {
		return lost(1, "it does not start with its settings between two lines of ---")
	}
	end := start + 1 + slices.IndexFunc(lines[start+1:], isFence)
	r.keys, r.message = group{}, strings.TrimSpace(strings.Join(lines[end+1:], "\n"))
	inConditions := false
	for i := start + 1; i < end; i++ {
		line, text := i+1, strings.TrimSpace(lines[i])
		item, isItem := strings.CutPrefix(text, "-")
		switch {
		case text == "" || text[0] == '#':
		case isItem && inConditions:
			r.conditions = append(r.conditions, group{})
			for _, part := range splitInline(item) {
				err = errors.Join(err, r.set(r.conditions[len(r.conditions)-1], conditionKeys, part, line))
			}
		case strings.HasPrefix(lines[i], text):
			err = r.set(r.keys, ruleKeys, text, line)
			inConditions = strings.HasPrefix(text, "conditions:")
		case inConditions && len(r.conditions) > 0:
			err = r.set(r.conditions[len(r.conditions)-1], conditionKeys, text, line)
		default:
			err = lost(line, "this indented line belongs to no condition")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var nextInlineKey = lazy.Regexp(`,\s*(field|operator|pattern)\s*:`)

// splitInline splits "field: a, operator: b" into its parts.
func splitInline(item string) []string {
	item = strings.TrimSpace(item)
	if strings.HasPrefix(item, "{") && strings.HasSuffix(item, "}") {
		item = item[1 : len(item)-1]
	}
	return slices.DeleteFunc(strings.Split(nextInlineKey().ReplaceAllString(item, "\n$1:"), "\n"), func(part string) bool { return part == "" })
}

func (r *rule) set(into group, known []string, text string, line int) error {
	key, written, ok := strings.Cut(text, ":")
	if !ok {
		return lost(line, "this line is no setting: it has no colon")
	}
	key, written = strings.TrimSpace(key), strings.TrimSpace(written)
	if !slices.Contains(known, key) {
		r.note(line, "%s means nothing to hookify, and is left out", key)
		return nil
	}
	if first, isRepeat := into[key]; isRepeat {
		r.note(first.line, "%s is given again on line %d, which is the one that counts", key, line)
	}
	if blockMark().MatchString(written) {
		return lost(line, "hookify reads no value of several lines, so it took this one for just %s", written)
	}
	// The others are words, which have their own reading.
	if key == "pattern" || key == "name" || key == "tool_matcher" || key == "field" {
		written = r.unquote(written, line)
	}
	into[key] = value{written, line}
	return nil
}

var (
	blockMark        = lazy.Regexp(`^[|>][-+]?$`)
	quotedAndComment = lazy.Regexp(`^("[^"]*"|'[^']*')\s+#`)
	lastComment      = lazy.Regexp(`\s#\s`)
)

// unquote takes a value as it was meant, and says where hookify did not.
func (r *rule) unquote(text string, line int) string {
	if strings.Contains(text, "\u00a0") {
		text = strings.ReplaceAll(text, "\u00a0", " ")
		r.note(line, "the mod takes each no-break space here for a plain one; hookify did not")
	}
	if match := quotedAndComment().FindStringSubmatch(text); match != nil {
		text = match[1]
		r.note(line, "the mod leaves out the comment; to hookify it was part of the value")
	}
	between := func(open, end string) (string, bool) {
		inner, opens := strings.CutPrefix(text, open)
		inner, ends := strings.CutSuffix(inner, end)
		return inner, opens && ends
	}
	if inner, ok := between(`"`, `"`); ok && strings.Contains(inner, `\\`) {
		r.note(line, `between these quotes each \\ is taken for one backslash, as in YAML; hookify looked for both`)
		return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(inner)
	} else if ok {
		return inner
	}
	if inner, ok := between("'", "'"); ok {
		if strings.Contains(inner, "''") {
			r.note(line, "between these quotes each '' is taken for one ', as in YAML; hookify looked for both")
		}
		return strings.ReplaceAll(inner, "''", "'")
	}
	for _, curly := range [][2]string{{"“", "”"}, {"‘", "’"}} {
		if inner, ok := between(curly[0], curly[1]); ok {
			r.note(line, "the mod leaves out the curly quotes; hookify looked for them too")
			return inner
		}
	}
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		r.note(line, "hookify drops the quote at the start, which has none at the end to go with it, and so does the mod")
		return text[1:]
	}
	if lastComment().MatchString(text) {
		r.note(line, "as in hookify, the # and what follows are part of the value; if that is a comment, take it out, or this never fires")
	}
	return text
}
