package eval

import (
	"errors"
	"reflect"
)

const (
	// spentVar holds what the evaluations so far have used.
	spentVar = "<spent>"

	bytesPerStep = 32
	itemsPerStep = 4
)

// stepBudget is about a second's worth.
const stepBudget = 4_000_000

var errTooLong = errors.New("this expression is past the limit of about a second's work")

// Seconds is about how long all the evaluations with these values have taken.
func (v Vars) Seconds() float64 {
	spent, _ := v[spentVar].(int)
	return float64(spent) / float64(stepBudget)
}

func spend(budget *int, steps int) error {
	if *budget -= steps; *budget < 0 {
		return errTooLong
	}
	return nil
}

func charge(budget *int, value any) (any, error) {
	steps := 1
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String:
		steps += v.Len() / bytesPerStep
	case reflect.Slice, reflect.Map:
		steps += v.Len() / itemsPerStep
	default:
	}
	return value, spend(budget, steps)
}

// weigh charges for all inside a value too, as a list can hold one part many times over.
func weigh(budget *int, value any) (any, error) {
	size, most := 0, *budget*bytesPerStep
	var add func(any)
	add = func(value any) {
		if size += bytesPerStep / itemsPerStep; size > most {
			return
		}
		switch v := value.(type) {
		case string:
			size += len(v)
		case []int:
			size += len(v) * bytesPerStep / itemsPerStep
		case []string:
			for _, item := range v {
				size += len(item) + bytesPerStep/itemsPerStep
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
	return value, spend(budget, 1+size/bytesPerStep)
}

// pairs charges for comparing each item of a list with each other.
func pairs(budget *int, list any) (any, error) {
	if v := reflect.ValueOf(list); v.Kind() == reflect.Slice {
		return list, spend(budget, v.Len()*v.Len()/32)
	}
	return list, nil
}
