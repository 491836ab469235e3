package plainjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strconv"
)

// Parse decodes any value, with whole numbers as exact ints. It is nil with an error.
func Parse(data []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("there is more after the JSON value")
	}
	return WithInts(value), nil
}

// WithInts turns the whole numbers in decoded JSON into int, in place.
func WithInts(value any) any {
	switch v := value.(type) {
	case json.Number:
		if n, err := strconv.Atoi(v.String()); err == nil {
			return n
		}
		f, _ := v.Float64() // Out of range, it is an infinity.
		return WithInts(f)
	case float64:
		if v == math.Trunc(v) && math.Abs(v) <= 1<<53 {
			return int(v)
		}
	case []any:
		for i := range v {
			v[i] = WithInts(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = WithInts(v[key])
		}
	}
	return value
}

// ParseObject is Parse for an object, for which null counts as an empty one.
func ParseObject(data []byte) (map[string]any, error) {
	value, err := Parse(data)
	if object, ok := value.(map[string]any); ok {
		return object, nil
	} else if value != nil {
		err = errors.New("a JSON value is of the wrong type")
	}
	return map[string]any{}, err
}
