package lang

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/plainjson"
)

// ParseJSON decodes a value for use in expressions. Whole numbers become int.
func ParseJSON(data []byte) (any, error) { return plainjson.Parse(data) }

// Normalize turns the whole numbers in decoded JSON into int, in place.
func Normalize(value any) any { return plainjson.WithInts(value) }

// Items returns the items of any sort of list.
func Items(value any) ([]any, bool) {
	if items, ok := value.([]any); ok {
		return items, true
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice && list.Kind() != reflect.Array {
		return nil, false
	}
	items := make([]any, list.Len())
	for i := range items {
		items[i] = list.Index(i).Interface()
	}
	return items, true
}

// Entries returns the fields of any sort of object.
func Entries(value any) (map[string]any, bool) {
	if entries, ok := value.(map[string]any); ok {
		return entries, true
	}
	object := reflect.ValueOf(value)
	if object.Kind() != reflect.Map {
		return nil, false
	}
	entries := make(map[string]any, object.Len())
	for key, field := range object.Seq2() {
		entries[Format(key.Interface())] = field.Interface()
	}
	return entries, true
}

// KindOf returns the kind of a value.
func KindOf(value any) Kind {
	switch reflect.ValueOf(value).Kind() {
	case reflect.Invalid:
		return Nothing
	case reflect.String:
		return Text
	case reflect.Bool:
		return Switch
	case reflect.Int, reflect.Float64:
		return Number
	case reflect.Slice, reflect.Array:
		return List
	case reflect.Map:
		return Object
	default:
		return Unknown
	}
}

// Format writes a value as a person would: nil as nothing, numbers without
// exponents, lists with commas, and objects as JSON.
func Format(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case float64:
		// Fifteen digits hide the error in sums such as 0.1 + 0.2.
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 15, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	case time.Time:
		return v.Format(time.RFC3339)
	case time.Duration:
		return FormatDuration(v)
	}
	if items, ok := Items(value); ok {
		words := make([]string, len(items))
		for i, item := range items {
			words[i] = Format(item)
		}
		return strings.Join(words, ", ")
	}
	if KindOf(value) == Object {
		return JSON(value)
	}
	return fmt.Sprint(value)
}

// Payload writes a value for a program or a service: a list or an object as JSON, all else as text.
func Payload(value any) string {
	if kind := KindOf(value); kind == List || kind == Object {
		return JSON(value)
	}
	return Format(value)
}

// JSON writes a value compactly, with sorted keys and without the nil ones.
func JSON(value any) string { return plainjson.Compact(encodable(value)) }

func encodable(value any) any {
	switch v := value.(type) {
	case nil, string, bool, int, int64:
		return v
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		return json.Number(Format(v))
	}
	if items, ok := Items(value); ok {
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = encodable(item)
		}
		return list
	}
	if entries, ok := Entries(value); ok {
		object := make(map[string]any, len(entries))
		for key, field := range entries {
			if field = encodable(field); field != nil {
				object[key] = field
			}
		}
		return object
	}
	return Format(value)
}
