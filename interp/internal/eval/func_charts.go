package eval

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

var chartFunctions = []*Function{
	{
		Name: "bar", Doc: "A bar of so many cells, filled to a percentage: ████░░░░░░.",
		Params: []lang.Field{lang.Number.Field("percent", ""), lang.Number.Field("cells", "")}, Result: lang.Text.Type(), Conceals: true,
		Run: func(_ call, args []any) (any, error) {
			width := whole(args[1], 0, limits.Widest)
			filled := whole(number(args[0])*float64(width)/100, 0, width)
			return strings.Repeat("█", filled) + strings.Repeat("░", width-filled), nil
		},
	},
	{
		Name: "sparkline", Doc: "A small chart of a list of numbers: ▁▂▄█. A full cell stands for max, or else for the largest.",
		Params: []lang.Field{lang.List.Field("list", ""), lang.Number.Field("max", "")}, Optional: 1, Result: lang.Text.Type(), Conceals: true,
		Run: sparkline,
	},
	{
		Name: "cells", Doc: "For a stacked bar: how many of width cells each of the parts takes, when total takes them all.",
		Params: []lang.Field{lang.List.Field("parts", ""), lang.Number.Field("total", ""), lang.Number.Field("width", "")},
		Result: lang.ListOf(lang.Number.Type()), Conceals: true,
		Run: cells,
	},
}

// amounts reads a list of numbers, in which what is absent or negative counts as 0.
func amounts(function string, list any) ([]float64, error) {
	items, _ := lang.Items(list)
	numbers := make([]float64, len(items))
	for i, item := range items {
		if kind := lang.KindOf(item); kind != lang.Number && kind != lang.Nothing {
			return nil, fmt.Errorf(messages.NeedsNumbers, function, kind)
		}
		numbers[i] = min(max(number(item), 0), math.MaxFloat32)
	}
	return numbers, nil
}

func sparkline(_ call, args []any) (any, error) {
	values, err := amounts("sparkline", args[0])
	if len(values) == 0 {
		return "", err
	}
	top := number(append(args, nil)[1])
	if top <= 0 {
		top = slices.Max(values)
	}
	levels := []rune("▁▂▃▄▅▆▇█")
	line := make([]rune, len(values))
	for i, value := range values {
		line[i] = levels[whole(value/top*7, 0, 7)]
	}
	return string(line), nil
}

// cells rounds where each part ends, not its length, so that the errors do not add up.
func cells(_ call, args []any) (any, error) {
	parts, err := amounts("cells", args[0])
	sum := 0.0
	for _, part := range parts {
		sum += part
	}
	total, width := max(number(args[1]), sum), whole(args[2], 0, limits.Widest)
	counts, reached, filled := make([]any, len(parts)), 0.0, 0
	for i, part := range parts {
		reached += part
		end := whole(reached/total*float64(width), 0, width)
		counts[i], filled = end-filled, end
	}
	return counts, err
}
