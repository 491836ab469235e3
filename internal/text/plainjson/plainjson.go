// Package plainjson writes JSON in which <, > and & stand as they are.
package plainjson

import (
	"bytes"
	"encoding/json"
)

// Compact writes plain data, which always encodes, on one line.
func Compact(value any) string { return string(bytes.TrimSuffix(encode(value, ""), []byte("\n"))) }

// Indented writes plain data as a file holds it.
func Indented(value any) []byte { return encode(value, "  ") }

func encode(value any, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	_ = encoder.Encode(value)
	return out.Bytes()
}
