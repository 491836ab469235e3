package plainjson

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// A Reader goes through JSON once, and without reflection. As WebAssembly,
// encoding/json would take longer than the rest of an event. After a mistake,
// all that it reads is empty.
type Reader struct {
	data    []byte
	text    bytes.Buffer
	decoder jsontext.Decoder
	err     error
}

var (
	readers = sync.Pool{New: func() any { return new(Reader) }}
	// JavaScript may send half of a character, which must not cost a guard its event.
	lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
)

// Read calls read, which must take the one value in data.
func Read(data []byte, read func(*Reader)) error {
	r := readers.Get().(*Reader)
	defer func() {
		r.data, r.text = nil, bytes.Buffer{}
		r.decoder.Reset(&r.text)
		readers.Put(r)
	}()
	r.data, r.text, r.err = data, *bytes.NewBuffer(data), nil
	r.decoder.Reset(&r.text, lenient...)
	if read(r); r.err != nil {
		return r.err
	}
	if _, err := r.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return errors.New("there is more after the JSON value")
	}
	return nil
}

// Parse decodes any value, with whole numbers as exact ints. It is nil with an error.
func Parse(data []byte) (value any, err error) {
	if err := Read(data, func(r *Reader) { value = r.Any() }); err != nil {
		return nil, err
	}
	return value, nil
}

// Fail notes a mistake, unless err is nil.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// token reads one of a kind. It reports false for null, and after a mistake.
func (r *Reader) token(kind jsontext.Kind) (jsontext.Token, bool) {
	token, err := r.decoder.ReadToken()
	if r.Fail(err); r.err == nil && token.Kind() != kind && token.Kind() != 'n' {
		r.err = errors.New("a JSON value is of the wrong type")
	}
	return token, r.err == nil && token.Kind() == kind
}

func (r *Reader) hasMore(end jsontext.Kind) bool {
	if r.err == nil && r.decoder.PeekKind() == end {
		r.token(end)
		return false
	}
	return r.err == nil
}

// Object calls member for each, which must take its value. It reports false for null.
func (r *Reader) Object(member func(name string)) bool {
	_, ok := r.token('{')
	for ok && r.hasMore('}') {
		member(r.Text())
	}
	return ok
}

// Text reads a string.
func (r *Reader) Text() string {
	if token, ok := r.token('"'); ok {
		return token.String()
	}
	return ""
}

// Int reads a whole number.
func (r *Reader) Int() (n int64) {
	if token, ok := r.token('0'); ok {
		var err error
		n, err = strconv.ParseInt(token.String(), 10, 64)
		r.Fail(err)
	}
	return n
}

// Raw reads a value of any type, and leaves it as it is. It shares the memory of the data.
func (r *Reader) Raw() []byte {
	value, err := r.decoder.ReadValue()
	r.Fail(err)
	end := r.decoder.InputOffset()
	return r.data[end-int64(len(value)) : end]
}

// Any reads a value of any type. Whole numbers become int.
func (r *Reader) Any() any {
	switch kind := r.decoder.PeekKind(); kind {
	case '{':
		object := map[string]any{}
		r.Object(func(name string) { object[name] = r.Any() })
		return object
	case '[':
		list := []any{}
		for r.token('['); r.hasMore(']'); {
			list = append(list, r.Any())
		}
		return list
	case '"':
		return r.Text()
	case '0':
		token, _ := r.token('0')
		if n, err := strconv.Atoi(token.String()); err == nil {
			return n
		}
		f, _ := strconv.ParseFloat(token.String(), 64) // Out of range, it is an infinity.
		if f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
			return int(f)
		}
		return f
	case 't', 'f':
		r.token(kind)
		return kind == 't'
	default:
		r.token('n')
		return nil
	}
}
