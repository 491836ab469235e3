package spec

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang/messages"
)

var threshold = lazy.Regexp(`^(-?\d+(?:\.\d+)?)(%?)$`)

// Scale gives the value of the highest threshold that n has reached, or nil. One such as 70% is that share of whole.
func Scale(n, whole float64, thresholds map[string]any) (value any, _ error) {
	highest := math.Inf(-1)
	for _, key := range slices.Sorted(maps.Keys(thresholds)) {
		parts := threshold().FindStringSubmatch(key)
		if parts == nil {
			return nil, fmt.Errorf(messages.NoThreshold, prose.Clip(key, 40))
		}
		from, _ := strconv.ParseFloat(parts[1], 64) // At worst it is infinite.
		if parts[2] != "" {
			from = from * whole / 100
		}
		if n >= from && from >= highest {
			highest, value = from, thresholds[key]
		}
	}
	return value, nil
}
