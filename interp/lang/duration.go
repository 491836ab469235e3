package lang

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang/messages"
)

const (
	day = 24 * time.Hour
	// longestDuration is just under what a JavaScript timer can count.
	longestDuration = 24 * day
)

var durationPart = lazy.Regexp(`^(\d*\.?\d+)\s*([a-z]*)\s*`)

// ParseDuration reads a length of time such as "1.5s", "1m30s" or "2 minutes".
func ParseDuration(text string) (time.Duration, error) {
	rest := strings.ToLower(strings.Join(strings.Fields(text), " "))
	if number, err := strconv.ParseFloat(rest, 64); err == nil && number == 0 {
		return 0, nil
	} else if err == nil && number > 0 {
		return 0, fmt.Errorf(messages.NeedsUnit, rest)
	}
	var total float64
	for first := true; first || rest != ""; first = false {
		match := durationPart().FindStringSubmatch(rest)
		if match == nil || unitOf(match[2]) == 0 {
			return 0, fmt.Errorf(messages.NoDuration, text)
		}
		number, _ := strconv.ParseFloat(match[1], 64)
		total += number * float64(unitOf(match[2]))
		rest = rest[len(match[0]):]
	}
	if total > float64(longestDuration) {
		return 0, fmt.Errorf(messages.DurationTooLong, text)
	}
	return time.Duration(total).Round(time.Millisecond), nil
}

func unitOf(name string) time.Duration {
	if unit, ok := prose.TimeUnits[name]; ok {
		return unit
	}
	return prose.TimeUnits[strings.TrimSuffix(name, "s")]
}

// FormatDuration writes a length of time in its two largest units, as in "1m 5s".
func FormatDuration(d time.Duration) string {
	if d < 0 {
		return "-" + FormatDuration(d.Abs())
	}
	if d > 0 && d < time.Second {
		return fmt.Sprintf("%dms", d.Milliseconds())
	}
	d = d.Round(time.Second)
	units, names := []time.Duration{day, time.Hour, time.Minute, time.Second}, "dhms"
	for i, unit := range units[:3] {
		if d >= unit {
			text := fmt.Sprintf("%d%c", d/unit, names[i])
			if rest := d % unit / units[i+1]; rest > 0 {
				text += fmt.Sprintf(" %d%c", rest, names[i+1])
			}
			return text
		}
	}
	return fmt.Sprintf("%ds", d/time.Second)
}
