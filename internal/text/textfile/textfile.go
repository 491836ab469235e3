// Package textfile reads text the way editors really save it.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An EncodingError is the first place at which a file is not text.
type EncodingError struct {
	Line, Col int
	// IsBinary means that a zero byte stands there, and not a character in another encoding.
	IsBinary bool
}

func (e *EncodingError) Error() string {
	if e.IsBinary {
		return fmt.Sprintf("line %d is not plain text; save the file as UTF-8", e.Line)
	}
	return fmt.Sprintf("line %d has a character in an old Windows or Mac encoding; save the file as UTF-8", e.Line)
}

var lineBreaks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// decode reads UTF-8, or what a byte order mark says.
func decode(data []byte) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data)) // It replaces what it cannot read.
	return strings.TrimLeft(text, "\uFEFF")
}

// Decode gives text in UTF-8 with "\n". On an *EncodingError the text is still returned, with U+FFFD for what could not be read.
func Decode(data []byte) (string, error) {
	text := lineBreaks.Replace(decode(data))
	at := &EncodingError{Line: 1, Col: 1}
	for i, r := range text {
		switch {
		case r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			at.IsBinary = r == 0
			return strings.ToValidUTF8(text, "\uFFFD"), at
		case r == '\n':
			at.Line, at.Col = at.Line+1, 1
		default:
			at.Col++
		}
	}
	return text, nil
}

var marked = map[string]encoding.Encoding{
	"\xEF\xBB\xBF": unicode.UTF8BOM,
	"\xFF\xFE":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xFE\xFF":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// EncodeLike turns decoded text back into the encoding and line endings of original.
func EncodeLike(original []byte, text string) ([]byte, error) {
	data := []byte(endLinesLike(decode(original), text))
	for mark, enc := range marked {
		if bytes.HasPrefix(original, []byte(mark)) {
			return enc.NewEncoder().Bytes(data)
		}
	}
	return data, nil
}

// endLinesLike leaves the lines before and after a change as they were, and gives the others the commonest ending.
func endLinesLike(original, text string) string {
	old, lines := strings.SplitAfter(original, "\n"), strings.SplitAfter(text, "\n")
	head, tail := 0, 0
	for head < min(len(old), len(lines)) && lineBreaks.Replace(old[head]) == lines[head] {
		head++
	}
	for head+tail < min(len(old), len(lines)) && lineBreaks.Replace(old[len(old)-1-tail]) == lines[len(lines)-1-tail] {
		tail++
	}
	changed := strings.Join(lines[head:len(lines)-tail], "")
	if 2*strings.Count(original, "\r\n") > strings.Count(original, "\n") {
		changed = strings.ReplaceAll(changed, "\n", "\r\n")
	}
	return strings.Join(old[:head], "") + changed + strings.Join(old[len(old)-tail:], "")
}
