// Package jsonedit changes JSON that other people have written, comments and all. Removing what was added gives back the same bytes.
package jsonedit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/textfile"
)

// Decode reads a value into a Go one, and reports whether it fits.
func Decode(v hujson.Value, into any) bool {
	v = v.Clone()
	v.Standardize()
	return json.Unmarshal(v.Pack(), into) == nil
}

func members(v *hujson.Value) []hujson.ObjectMember {
	if v != nil && v.Value.Kind() == '{' {
		return v.Value.(*hujson.Object).Members
	}
	return nil
}

// Names lists those of an object's members, each once.
func Names(v *hujson.Value) (names []string) {
	for _, member := range members(v) {
		if name := Text(&member.Name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Elements returns those of an array, and nil for anything else.
func Elements(v *hujson.Value) []hujson.Value {
	if v != nil && v.Value.Kind() == '[' {
		return v.Value.(*hujson.Array).Elements
	}
	return nil
}

// IsEmpty reports whether a value is there, and holds nothing.
func IsEmpty(v *hujson.Value) bool { return v != nil && len(members(v))+len(Elements(v)) == 0 }

// memberIndex finds the last of a name, which is the one that counts.
func memberIndex(v *hujson.Value, name string) int {
	for i, m := range slices.Backward(members(v)) {
		if m.Name.Value.(hujson.Literal).String() == name {
			return i
		}
	}
	return -1
}

// Member returns the value of one, or nil.
func Member(v *hujson.Value, name string) *hujson.Value {
	if i := memberIndex(v, name); i >= 0 {
		return &members(v)[i].Value
	}
	return nil
}

// IndentOf is that of the first member, or the usual one.
func IndentOf(root hujson.Value) string {
	for _, m := range members(&root) {
		if at := bytes.LastIndexByte(m.Name.BeforeExtra, '\n'); at >= 0 {
			if rest := string(m.Name.BeforeExtra[at+1:]); strings.Trim(rest, " \t") == "" {
				return rest
			}
		}
	}
	return "  "
}

// makeRoom returns what goes before a new last item, and leaves in end what goes after it.
func makeRoom(end *hujson.Extra, isFirst bool, indent string, depth int) hujson.Extra {
	comments := bytes.TrimRight(*end, " \t\n")
	before := slices.Concat(comments, []byte("\n"+strings.Repeat(indent, depth)))
	if *end = (*end)[len(comments):]; isFirst && len(*end) == 0 {
		*end = hujson.Extra("\n" + strings.Repeat(indent, depth-1))
	}
	return before
}

// closeGap gives the comments before a removed item to whatever follows it.
func closeGap(before hujson.Extra, following *hujson.Extra, isOnly bool) {
	comments := bytes.TrimRight(before, " \t\n")
	switch {
	case isOnly && len(comments) == 0 && len(bytes.TrimSpace(*following)) == 0:
		*following = nil
	case bytes.Contains(comments, []byte("//")) && !bytes.HasPrefix(*following, []byte("\n")):
		*following = slices.Concat(comments, []byte("\n"), *following)
	default:
		*following = slices.Concat(comments, *following)
	}
}

// keepEnding gives the new last item a comma only if the old one had it. In the tree, that is a matter of AfterExtra being nil.
func keepEnding(last *hujson.Value, old hujson.Value, end *hujson.Extra) {
	if old.AfterExtra == nil {
		*end, last.AfterExtra = slices.Concat(last.AfterExtra, *end), nil
	} else if last.AfterExtra == nil {
		last.AfterExtra = hujson.Extra{}
	}
}

func parsed(text string) hujson.Value {
	v, _ := hujson.Parse([]byte(text)) // It has just been encoded.
	return v
}

// AddMember adds one at the end, given as JSON text. depth counts the levels above it.
func AddMember(v *hujson.Value, name, text, indent string, depth int) {
	object := v.Value.(*hujson.Object)
	m := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(name)}, Value: parsed(" " + text)}
	m.Name.BeforeExtra = makeRoom(&object.AfterExtra, len(object.Members) == 0, indent, depth)
	if n := len(object.Members); n > 0 && object.Members[n-1].Value.AfterExtra != nil {
		m.Value.AfterExtra = hujson.Extra{} // It keeps the comma at the end.
	}
	object.Members = append(object.Members, m)
}

// AddElement adds one at the end. depth counts the levels above it.
func AddElement(v *hujson.Value, value any, indent string, depth int) {
	array := v.Value.(*hujson.Array)
	var text bytes.Buffer
	_ = json.Indent(&text, []byte(plainjson.Compact(value)), strings.Repeat(indent, depth), indent) // It has just been encoded.
	element := parsed(text.String())
	element.BeforeExtra = makeRoom(&array.AfterExtra, len(array.Elements) == 0, indent, depth)
	if n := len(array.Elements); n > 0 && array.Elements[n-1].AfterExtra != nil {
		element.AfterExtra = hujson.Extra{}
	}
	array.Elements = append(array.Elements, element)
}

// RemoveMember removes one that is there.
func RemoveMember(v *hujson.Value, name string) {
	object, i := v.Value.(*hujson.Object), memberIndex(v, name)
	following := &object.AfterExtra
	if i+1 < len(object.Members) {
		following = &object.Members[i+1].Name.BeforeExtra
	}
	closeGap(object.Members[i].Name.BeforeExtra, following, len(object.Members) == 1)
	if i > 0 && i == len(object.Members)-1 {
		keepEnding(&object.Members[i-1].Value, object.Members[i].Value, following)
	}
	object.Members = slices.Delete(object.Members, i, i+1)
}

// RemoveElements removes the unwanted ones.
func RemoveElements(v *hujson.Value, unwanted func(hujson.Value) bool) {
	for i := range slices.Backward(Elements(v)) {
		array := v.Value.(*hujson.Array)
		if !unwanted(array.Elements[i]) {
			continue
		}
		following := &array.AfterExtra
		if i+1 < len(array.Elements) {
			following = &array.Elements[i+1].BeforeExtra
		}
		closeGap(array.Elements[i].BeforeExtra, following, len(array.Elements) == 1)
		if i > 0 && i == len(array.Elements)-1 {
			keepEnding(&array.Elements[i-1], array.Elements[i], following)
		}
		array.Elements = slices.Delete(array.Elements, i, i+1)
	}
}

// Set puts a value at a path of members of an object, and makes the objects on the way. depth counts the levels above the first.
func Set(v *hujson.Value, value any, indent string, depth int, path ...string) {
	for i, name := range path {
		text, old := "{}", Member(v, name)
		if i == len(path)-1 {
			text = plainjson.Compact(value)
		}
		if old == nil {
			AddMember(v, name, text, indent, depth+i)
		} else if i == len(path)-1 || old.Value.Kind() != '{' {
			old.Value = parsed(text).Value
		}
		v = Member(v, name)
	}
}

// Text returns the text at a path of members, or "".
func Text(v *hujson.Value, path ...string) (text string) {
	for _, name := range path {
		v = Member(v, name)
	}
	if v != nil {
		Decode(*v, &text)
	}
	return text
}

// ParseFile reads settings, which may have comments.
func ParseFile(path string) (hujson.Value, error) {
	data, err := textfile.ReadFile(path)
	text, decodeErr := textfile.Decode(data)
	tree, parseErr := hujson.Parse([]byte(text))
	return tree, cmp.Or(err, decodeErr, parseErr)
}

// ReadFile decodes such a file. If it cannot, value stays as it is.
func ReadFile(path string, value any) {
	if tree, err := ParseFile(path); err == nil {
		Decode(tree, value)
	}
}
