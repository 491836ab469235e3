package eval

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/spec"
)

var numberFunctions = []*Function{
	{
		Name: "round", Doc: "The number rounded to a whole one, or to so many places after the point.",
		Params: []lang.Field{numberParam, lang.Number.Field("places", "")}, Optional: 1, Result: lang.Number.Type(),
		Run: func(_ call, args []any) (any, error) {
			n, factor := number(args[0]), math.Pow10(whole(args[1], 0, 15))
			if math.Abs(n) >= 1e15 {
				return n, nil
			}
			return math.Round(n*factor) / factor, nil
		},
	},
	{
		Name: "scale", Doc: `The value of the highest threshold that n has reached, as in scale(n, {70: "yellow", 90: "red"}); nil below them all.`,
		Params: []lang.Field{numberParam, lang.Object.Field("thresholds", "")},
		Run: func(_ call, args []any) (any, error) {
			thresholds, _ := lang.Entries(args[1])
			return spec.Scale(number(args[0]), 100, thresholds)
		},
	},
	{
		Name: "random", Doc: "Something picked by chance. Given a list, it is one of the items. Given a number, it is a whole number from 0 to just below that one. " +
			"Given nothing, it is a fraction from 0 to just below 1.",
		Params: []lang.Field{lang.Unknown.Field("among", "")}, Optional: 1, Result: lang.Number.Type(), Varies: true, Run: random,
		ResultOf: func(among lang.Type) lang.Type {
			if among.Kind == lang.Number {
				return lang.Number.Type()
			}
			return ItemOf(among)
		},
	},
}

// Dice start from the clock, so that a test on the simulator's clock always goes the same way.
type Dice struct{ state uint32 }

// roll is Mulberry32, which JavaScript's numbers can follow exactly.
func (d *Dice) roll(now time.Time) float64 {
	d.state = cmp.Or(d.state, uint32(now.UnixMilli())) + 0x6d2b79f5
	n := (d.state ^ d.state>>15) * (d.state | 1)
	n ^= n + (n^n>>7)*(n|61)
	return float64(n^n>>14) / (1 << 32)
}

func random(host call, args []any) (any, error) {
	chance := host.Dice().roll(host.Now())
	if len(args) == 0 {
		return chance, nil
	}
	items, _ := lang.Items(args[0])
	switch kind := lang.KindOf(args[0]); {
	case kind == lang.Number:
		return int(chance * float64(whole(args[0], 0, math.MaxInt32))), nil
	case kind != lang.List && kind != lang.Nothing:
		return nil, fmt.Errorf(messages.RandomNeedsNumber, kind)
	case len(items) == 0:
		return nil, nil
	}
	return items[int(chance*float64(len(items)))], nil
}
