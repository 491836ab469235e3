package eval

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/spec"
)

// Option turns a setting, as a host holds it, into the value that
// expressions read. Claude Code gives "" for an unset option of any type.
func Option(option lang.Option, setting any) (any, error) {
	if setting == nil && !option.Extends {
		setting = option.Default
	}
	text := lang.Format(setting)
	switch option.Type {
	case lang.NumberOption:
		if text == "" {
			return nil, nil
		}
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return nil, fmt.Errorf(messages.NotANumber, text)
		}
		return lang.Normalize(number), nil
	case lang.SwitchOption:
		return spec.ParseSwitch(text)
	case lang.ListOption:
		if option.Extends {
			return lang.Extend(option.Default, setting), nil
		}
		return lang.AsList(setting), nil
	case lang.CommandOption:
		words, err := Words(plan.Template{{Text: text}})
		texts := make([]any, len(words))
		for i, word := range words {
			texts[i] = word.Literal()
		}
		return texts, err
	default:
		return text, nil
	}
}

// Schema reads the JSON Schema of a tool's input.
func Schema(data []byte) (*jsonschema.Resolved, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(data, &schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
}
