package eval

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
)

var timeFunctions = []*Function{
	{
		Name: "now", ReadsClock: true, Doc: "The present time. now().Hour() is the local hour, now().Weekday() a day such as \"Friday\", and now().Month() a number.",
		Run: func(host call, _ []any) (any, error) { return host.Now(), nil },
	},
	{
		Name: "today", ReadsClock: true, Doc: "The local date, as in 2026-01-31.", Result: lang.Text.Type(),
		Run: func(host call, _ []any) (any, error) { return host.Now().Format(time.DateOnly), nil },
	},
	ofTime("clock", "A time on the local clock, as in 14:05.", lang.Text, func(t, now time.Time) any { return t.In(now.Location()).Format("15:04") }),
	ofTime("since", "How long ago a time was, to compare with minutes(…) or to show.", lang.Unknown, func(t, now time.Time) any { return now.Sub(t) }),
	ofTime("until", "How long it is until a time. It is no time at all once that has passed.", lang.Unknown, func(t, now time.Time) any {
		return fromMillis(max(float64(t.UnixMilli()-now.UnixMilli()), 0))
	}),
	lengthOfTime("seconds", time.Second), lengthOfTime("minutes", time.Minute), lengthOfTime("hours", time.Hour),
	{
		Name: "elapsed", Doc: "A length of time, or a number of milliseconds, in words: 1m 5s.",
		Params: []lang.Field{lang.Unknown.Field("length", "")}, Result: lang.Text.Type(),
		Run: func(_ call, args []any) (any, error) {
			switch millis := inMillis(args[0]); lang.KindOf(millis) {
			case lang.Nothing:
				return "", nil
			case lang.Number:
				return lang.FormatDuration(fromMillis(number(millis))), nil
			default:
				return nil, fmt.Errorf(messages.ElapsedNeedsLength, lang.KindOf(millis))
			}
		},
	},
}

func lengthOfTime(name string, unit time.Duration) *Function {
	return &Function{
		Name: name, Doc: "A length of time of n " + name + ", as in since(state.checked) > " + name + "(5).", Params: []lang.Field{numberParam},
		Run: func(_ call, args []any) (any, error) {
			return fromMillis(number(args[0]) * float64(unit.Milliseconds())), nil
		},
	}
}

// ofTime declares a function of a time, which may also come as milliseconds
// since 1970 or as ISO 8601 text. Of an absent time, it gives nil.
func ofTime(name, doc string, result lang.Kind, of func(t, now time.Time) any) *Function {
	return &Function{
		Name: name, Doc: doc, Params: []lang.Field{lang.Unknown.Field("time", "")}, Result: result.Type(), Conceals: true, ReadsClock: name != "clock",
		Run: func(host call, args []any) (any, error) {
			switch given := args[0].(type) {
			case nil:
				return nil, nil
			case time.Time:
				return of(given, host.Now()), nil
			case int, float64:
				return of(time.UnixMilli(int64(number(given))), host.Now()), nil
			}
			text := lang.Format(args[0])
			if text == "" {
				return nil, nil
			}
			t, err := time.Parse(time.RFC3339, text)
			if err != nil {
				return nil, fmt.Errorf(messages.NeedsTime, name, prose.Clip(text, 40))
			}
			return of(t, host.Now()), nil
		},
	}
}

// inMillis turns a length of time into a number, which is how events give one.
func inMillis(value any) any {
	if d, ok := value.(time.Duration); ok {
		return float64(d) / float64(time.Millisecond)
	}
	return value
}

func fromMillis(millis float64) time.Duration {
	const longest = math.MaxInt64 / 2e6
	return time.Duration(min(max(millis, -longest), longest) * float64(time.Millisecond))
}

// Methods names the methods that an expression can call on a time or a length of time.
var Methods = strings.Fields(`Abs Add AddDate After Before Clock Compare Date Day Equal Format Hour Hours ISOWeek In IsDST IsZero Local Location
	Microseconds Milliseconds Minute Minutes Month Nanosecond Nanoseconds Round Second Seconds String Sub Truncate
	UTC Unix UnixMicro UnixMilli UnixNano Weekday Year YearDay Zone`)

// methodResult turns Go's own types, which are equal to no text and no number, into the language's.
func methodResult(value any) any {
	switch v := value.(type) {
	case time.Weekday:
		return v.String()
	case time.Month:
		return int(v)
	case int64:
		return int(v)
	}
	return value
}
