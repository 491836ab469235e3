package js

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
)

// longestLine is where a list or an object gets a line for each of its parts.
const longestLine = 100

var plainName = lazy.Regexp(spec.IdentifierPattern)

// quote writes text. What cannot be seen is escaped, so that a reviewer reads what runs.
func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return `"` + out.String() + `"`
}

// text, flag and texts give empty code for an empty value, which leaves its field out of an object.
func text(value string) string {
	if value == "" {
		return ""
	}
	return quote(value)
}

func flag(isSet bool) string {
	if !isSet {
		return ""
	}
	return "true"
}

func texts(values []string) string { return listOf(values, quote) }

func unlessEmpty(object string) string { return strings.TrimPrefix(object, "{}") }

// listOf writes each item, or gives empty code when there are none.
func listOf[T any](items []T, write func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	return list(each(items, write))
}

func each[T any](items []T, write func(T) string) []string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(item)
	}
	return parts
}

func list(items []string) string { return block("[", items, "]", "") }

// object takes names and their code in turns. It leaves out those whose code is empty.
func object(fields ...string) string {
	var parts []string
	for i := 0; i < len(fields); i += 2 {
		name, code := fields[i], fields[i+1]
		switch {
		case code == "":
			continue
		case name == "__proto__": // Written plainly, it would be no field.
			name = "[" + quote(name) + "]"
		case !plainName().MatchString(name):
			name = quote(name)
		}
		parts = append(parts, name+": "+code)
	}
	return block("{", parts, "}", " ")
}

func objectOf[T any](fields map[string]T, write func(T) string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, name, write(fields[name]))
	}
	return object(parts...)
}

func block(open string, parts []string, end, padding string) string {
	switch line := strings.Join(parts, ", "); {
	case len(parts) == 0:
		return open + end
	case len(line) <= longestLine && !strings.Contains(line, "\n"):
		return open + padding + line + padding + end
	}
	return open + strings.ReplaceAll("\n"+strings.Join(parts, ",\n"), "\n", "\n\t") + ",\n" + end
}

// literal writes a value that is known beforehand. A length of time is that of a key, and becomes milliseconds.
func (m *module) literal(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case string:
		return quote(v)
	case time.Duration:
		if v == lang.Unlimited {
			return m.use("UNLIMITED")
		}
		return fmt.Sprint(v.Milliseconds())
	case int:
		if v >= 1<<53 || v <= -1<<53 {
			return fmt.Sprint(v, "n")
		}
	case float64:
		if v == math.Trunc(v) {
			return m.call("fraction", strconv.FormatFloat(v, 'g', -1, 64))
		}
	}
	if items, ok := lang.Items(value); ok {
		return list(each(items, m.literal))
	}
	if entries, ok := lang.Entries(value); ok {
		return objectOf(entries, m.literal)
	}
	return fmt.Sprint(value)
}
