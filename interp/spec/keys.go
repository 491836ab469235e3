package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
)

var (
	keyNames      = strings.Fields("up down left right enter space tab backspace delete home end pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12")
	otherKeyNames = map[string]string{"return": "enter", "control": "ctrl", "option": "alt", "meta": "alt", "esc": "escape"}
	keyForm       = lazy.Regexp(`^((?:\w+ *\+ *)*)(.+)$`)
)

// ParseKey gives a key's name as protocol.Key has it. isText means that it would type or edit text.
func ParseKey(text string) (key string, isText bool, _ error) {
	parts := keyForm().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return "", false, errors.New("this names no key")
	}
	held, name := map[string]bool{}, cmp.Or(otherKeyNames[parts[2]], parts[2])
	for word := range strings.FieldsSeq(strings.ReplaceAll(parts[1], "+", " ")) {
		held[cmp.Or(otherKeyNames[word], word)] = true
	}
	for _, modifier := range []string{"ctrl", "alt", "shift"} {
		if held[modifier] {
			key += modifier + "+"
		}
	}
	isCharacter := utf8.RuneCountInString(name) == 1
	switch key += name; {
	case len(held) != strings.Count(key[:len(key)-len(name)], "+"):
		return "", false, errors.New("a terminal tells only of ctrl, alt and shift being held")
	case name == "escape" || slices.Contains([]string{"ctrl+c", "ctrl+d", "ctrl+z"}, key):
		return "", false, fmt.Errorf("Claude Code keeps %s for itself", key) //nolint:staticcheck // It is a name.
	case isCharacter && held["shift"] && (name < "a" || name > "z"):
		return "", false, errors.New("write the character that this types, such as ?")
	case !isCharacter && !slices.Contains(keyNames, name):
		return "", false, fmt.Errorf("there is no key %q; use a character, or %s", prose.Clip(name, 40), prose.Or(append(keyNames[:13:13], "f1 to f12")))
	}
	return key, !held["ctrl"] && !held["alt"] && (isCharacter || name[0] != 'f'), nil
}
