package lang

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
)

// An Option is a setting chosen by whoever installs the mod.
type Option struct {
	Name, Description string
	Type              OptionType
	// Format narrows a text option, and is empty for any text.
	Format OptionFormat `json:"-"`
	// Default is a string, number, bool or list of text, or nil when there is none.
	Default any
	Choices []string
	Secret  bool
	// Required means that the mod does not run until it is set.
	Required bool
	// Extends means that what is set is added to the Default, and does not replace it.
	Extends bool
}

// An OptionType is the sort of value that an option takes.
type OptionType string

// The option types.
const (
	TextOption    OptionType = "text"
	NumberOption  OptionType = "number"
	SwitchOption  OptionType = "switch"
	ListOption    OptionType = "list"
	CommandOption OptionType = "command"
)

// An OptionFormat says what a text option names. A mod writes it as the option's type, and install checks it.
type OptionFormat string

// The option formats.
const (
	FileFormat OptionFormat = "file"
	URLFormat  OptionFormat = "url"
)

// Help is the option's description for whoever sets it. For one that Extends or is Required, it says so.
func (o Option) Help() string {
	if o.Required {
		return strings.TrimSpace(o.Description + " It must be set.")
	} else if !o.Extends {
		return o.Description
	}
	return strings.TrimSpace(o.Description + " What you set is added to the default, and !x takes x out of that.")
}

// listItem is text up to a comma, other than one in a glob's {a,b}.
var listItem = lazy.Regexp(`(?:\{[^{}]*\}|[^,])+`)

// AsList splits text at its commas, which is how Claude Code's own form stores a list.
func AsList(value any) []any {
	items, isList := Items(value)
	if isList {
		return items
	}
	items = []any{}
	for _, item := range listItem().FindAllString(Format(value), -1) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Extend adds the items of a setting to those of a default. An item !x takes the default x out, and if there is none is added like any other.
func Extend(defaults, setting any) []any {
	base := AsList(defaults)
	list := slices.Clone(base)
	for _, item := range AsList(setting) {
		text := Format(item)
		if name, isNegated := strings.CutPrefix(text, "!"); isNegated && slices.Contains(base, any(name)) {
			list = slices.DeleteFunc(list, func(old any) bool { return old == name })
		} else if isNegated {
			// Among globs the last one decides, so this goes to the end even if the default has it too.
			list = append(slices.DeleteFunc(list, func(old any) bool { return old == text }), text)
		} else if !slices.Contains(list, any(text)) {
			list = append(list, text)
		}
	}
	return list
}
