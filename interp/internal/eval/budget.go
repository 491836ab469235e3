package eval

import (
	"errors"
	"reflect"

	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

const (
	// spentVar holds what the evaluations so far have used.
	spentVar = "<spent>"

	itemsPerStep = 4
)

var errTooMuchWork = errors.New(messages.TooMuchWork)

// Seconds is about how long all the evaluations with these values have taken.
func (v Vars) Seconds() float64 {
	spent, _ := v[spentVar].(int)
	return float64(spent) / float64(limits.StepBudget)
}

func spend(budget *int, steps int) error {
	if *budget -= steps; *budget < 0 {
		return errTooMuchWork
	}
	return nil
}

func charge(budget *int, value any) (any, error) {
	steps := 1
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		steps += v.Len() / limits.BytesPerStep
	case reflect.Slice, reflect.Map:
		steps += v.Len() / itemsPerStep
	default:
	}
	return value, spend(budget, steps)
}

// weigh charges for all inside a value too, as a list can hold one part many times over.
func weigh(budget *int, value any) (any, error) {
	size, most := 0, *budget*limits.BytesPerStep
	var add func(any)
	add = func(value any) {
		if size += limits.BytesPerStep / itemsPerStep; size > most {
			return
		}
		switch v := value.(type) {
		case string:
			size += len(v)
		case []int:
			size += len(v) * limits.BytesPerStep / itemsPerStep
		case []string:
			for _, item := range v {
				size += len(item) + limits.BytesPerStep/itemsPerStep
			}
		case []any:
			for _, item := range v {
				add(item)
			}
		case map[string]any:
			for _, field := range v {
				add(field)
			}
		}
	}
	add(value)
	return value, spend(budget, 1+size/limits.BytesPerStep)
}

// chargePairs charges for comparing each item of a list with each other.
func chargePairs(budget *int, list any) (any, error) {
	if v := reflect.ValueOf(list); v.Kind() == reflect.Slice {
		return list, spend(budget, v.Len()*v.Len()/32)
	}
	return list, nil
}
