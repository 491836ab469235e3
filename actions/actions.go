// Package actions holds what a step can do, a file for each action.
package actions

import "github.com/modctl/modctl/interp/lang"

// All returns every action, to be handed to package interp.
func All() []*lang.Action {
	return []*lang.Action{deny(), toast(), spawn(), relay(), record()}
}
