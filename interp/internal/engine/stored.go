package engine

import (
	"math"
	"time"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
)

// A time or a length of time is stored as a group with just one of these keys.
const (
	timeKey   = "$time"
	lengthKey = "$ms"
	// pairKey holds the key and value of a group that would look like one of these.
	pairKey = "$pair"
)

// encode writes a value so that decode gives it back.
func encode(value any) string { return plainjson.Compact(tagged(value)) }

func tagged(value any) any {
	switch v := value.(type) {
	case nil, string, bool, int, int64:
		return v
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
		return v
	case time.Time:
		return map[string]any{timeKey: v.Format(time.RFC3339Nano)}
	case time.Duration:
		return map[string]any{lengthKey: v.Milliseconds()}
	}
	if entries, _ := lang.Entries(value); len(entries) == 1 {
		for _, key := range []string{timeKey, lengthKey, pairKey} {
			if field, ok := entries[key]; ok {
				return map[string]any{pairKey: []any{key, tagged(field)}}
			}
		}
	}
	if converted, ok := mapParts(value, tagged); ok {
		return converted
	}
	return lang.Format(value)
}

func decode(text string) (any, error) {
	value, err := lang.ParseJSON([]byte(text))
	return untagged(value), err
}

func untagged(value any) any {
	if group, ok := value.(map[string]any); ok && len(group) == 1 {
		if pair, _ := group[pairKey].([]any); len(pair) == 2 {
			return map[string]any{lang.Format(pair[0]): untagged(pair[1])}
		}
		if millis, ok := group[lengthKey].(int); ok {
			return time.Duration(millis) * time.Millisecond
		}
		if t, err := time.Parse(time.RFC3339Nano, lang.Format(group[timeKey])); err == nil {
			return t
		}
	}
	if converted, ok := mapParts(value, untagged); ok {
		return converted
	}
	return value
}

// mapParts copies a list or group, converting each of its parts.
func mapParts(value any, convert func(any) any) (_ any, hasParts bool) {
	if items, ok := lang.Items(value); ok {
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = convert(item)
		}
		return list, true
	}
	entries, ok := lang.Entries(value)
	if !ok {
		return nil, false
	}
	group := make(map[string]any, len(entries))
	for key, field := range entries {
		group[key] = convert(field)
	}
	return group, true
}
