package textfile_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/modctl/modctl/internal/text/textfile"
)

func TestAnEditKeepsTheEncoding(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"plain":                 strings.Clone,
		"BOM":                   func(text string) string { return "\uFEFF" + text },
		"CRLF":                  strings.NewReplacer("\n", "\r\n").Replace,
		"mixed endings":         func(text string) string { return strings.Replace(text, "\n", "\r\n", 1) },
		"UTF-16":                utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, big end first": utf16(unicode.BigEndian, unicode.UseBOM),
	} {
		const before, after = "a: café 🚫\nb: 1\n", "a: café 🚫\nb: 2\n"
		if text, err := textfile.Decode([]byte(save(before))); text != before || err != nil {
			t.Errorf("%s reads as %q, %v", name, text, err)
		}
		if data, err := textfile.EncodeLike([]byte(save(before)), after); !bytes.Equal(data, []byte(save(after))) || err != nil {
			t.Errorf("%s is written as %q, %v", name, data, err)
		}
	}
}

func TestWhatIsNotTextIsNamedAtItsPlace(t *testing.T) {
	for data, want := range map[string]textfile.EncodingError{
		"a: 1\nb: caf\xe9": {Line: 2, Col: 7},
		"a\x00:\x00":       {Line: 1, Col: 2, IsBinary: true},
	} {
		_, err := textfile.Decode([]byte(data))
		if got, ok := errors.AsType[*textfile.EncodingError](err); !ok || *got != want {
			t.Errorf("%q gives %#v, want %+v", data, err, want)
		}
	}
}
