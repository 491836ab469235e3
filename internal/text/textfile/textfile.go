// Package textfile reads text the way editors really save it.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// An EncodingError is the first place at which a file is not text in a
// Unicode encoding.
type EncodingError struct {
	Line, Col int
}

func (e *EncodingError) Error() string {
	return fmt.Sprintf("line %d has a character in an old Windows or Mac encoding; save the file as UTF-8", e.Line)
}

var lineBreaks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode turns UTF-8 or UTF-16, with or without a byte order mark and with any
// line endings, into UTF-8 with "\n". On an *EncodingError the text is still
// returned, with U+FFFD in place of what could not be read.
func Decode(data []byte) (string, error) {
	if order, ok := utf16Order(data); ok {
		decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
		if err != nil {
			return "", err
		}
		data = decoded
	}
	text := lineBreaks.Replace(strings.TrimLeft(string(data), "\uFEFF"))
	if utf8.ValidString(text) {
		return text, nil
	}
	return strings.ToValidUTF8(text, "\uFFFD"), firstInvalid(text)
}

func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}

func firstInvalid(text string) *EncodingError {
	at := &EncodingError{Line: 1, Col: 1}
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			return at
		case r == '\n':
			at.Line, at.Col = at.Line+1, 1
		default:
			at.Col++
		}
	}
	return at
}

// EncodeLike turns decoded text back into the encoding and line endings of original.
func EncodeLike(original []byte, text string) ([]byte, error) {
	order, isUTF16 := utf16Order(original)
	encoding := unicode.UTF16(order, unicode.IgnoreBOM)
	if isUTF16 {
		var err error
		if original, err = encoding.NewDecoder().Bytes(original); err != nil {
			return nil, err
		}
	}
	text = endLinesLike(strings.TrimLeft(string(original), "\uFEFF"), text)
	if bytes.HasPrefix(original, []byte("\uFEFF")) {
		text = "\uFEFF" + text
	}
	if isUTF16 {
		return encoding.NewEncoder().Bytes([]byte(text))
	}
	return []byte(text), nil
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
