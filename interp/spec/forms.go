package spec

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
)

// Parse reads the text of a key whose value is one word or line. With allowNone, "none" reads as lang.Unlimited.
func Parse(text string, form lang.Form, allowNone bool) (any, error) {
	unlimited := allowNone && strings.EqualFold(strings.TrimSpace(text), "none")
	switch {
	case form == lang.DurationForm && unlimited:
		return time.Duration(lang.Unlimited), nil
	case form == lang.DurationForm:
		return lang.ParseDuration(text)
	case form == lang.CountForm && unlimited:
		return lang.Unlimited, nil
	case form == lang.CountForm:
		return parseCount(text)
	case form == lang.SizeForm:
		return parseSize(text)
	case form == lang.SwitchForm:
		return ParseSwitch(text)
	}
	return text, nil
}

// ParseSwitch reads true or false, or another word for it.
func ParseSwitch(text string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off", "":
		return false, nil
	}
	return false, fmt.Errorf(messages.NoSwitch, text)
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || count < 1 {
		return 0, fmt.Errorf(messages.NoCount, text)
	}
	return count, nil
}

var (
	size      = lazy.Regexp(`^(\d+(?:\.\d+)?)\s*([a-z]*)$`)
	sizeUnits = map[string]float64{"": 1, "b": 1, "bytes": 1, "kb": 1e3, "kib": 1 << 10, "mb": 1e6, "mib": 1 << 20}
)

func parseSize(text string) (int, error) {
	if match := size().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text))); match != nil {
		number, _ := strconv.ParseFloat(match[1], 64)
		if bytes := number * sizeUnits[match[2]]; bytes >= 1 && bytes <= math.MaxInt32 {
			return int(bytes), nil
		}
	}
	return 0, fmt.Errorf(messages.NoSize, text)
}
