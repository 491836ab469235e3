package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/protocol"
)

// The colours that a part can have.
var (
	PlainColors = strings.Fields("black red green yellow blue magenta cyan white gray")
	ThemeColors = strings.Fields(`text inverseText inactive subtle suggestion remember success error warning merged claude permission
		planMode autoAccept promptBorder bashBorder ide diffAdded diffRemoved`)
	// otherColor takes in the theme's many other names, such as those of session.breakdown.
	otherColor = lazy.Regexp(`^(#([0-9A-Fa-f]{3}){1,2}|[a-z]+(Bright|_[A-Z_]+)|)$`)
	// CommonColors are those that people expect and a terminal has no name for.
	CommonColors = map[string]string{"grey": "gray", "orange": "#ff8700", "purple": "#af5fff", "pink": "#ff87d7", "brown": "#af5f00"}

	hotkey  = lazy.Regexp(`^[a-z0-9]?$`)
	address = lazy.Regexp(`^(?i)(https?://|mailto:)\S+$`)
)

func setText(n *protocol.Node, text string) error { n.Text = text; return nil }

func setBold(n *protocol.Node, text string) (err error) { n.Bold, err = ParseSwitch(text); return err }

func setDim(n *protocol.Node, text string) (err error) { n.Dim, err = ParseSwitch(text); return err }

func setWrap(n *protocol.Node, text string) (err error) {
	n.Wrap, err = switchOr(text, "wrap", "truncate-end", "truncate", "truncate-start", "truncate-middle")
	return err
}

func setBorder(n *protocol.Node, text string) (err error) {
	n.Border, err = switchOr(text, "round", "", "single", "double", "bold")
	return err
}

func setGap(n *protocol.Node, text string) (err error) {
	n.Gap, err = strconv.Atoi(text)
	if err != nil || n.Gap < 0 || n.Gap > 20 {
		return fmt.Errorf("%q is not a whole number from 0 to 20", text)
	}
	return nil
}

func setHotkey(n *protocol.Node, text string) error {
	n.Key = strings.ToLower(text)
	if !hotkey().MatchString(n.Key) {
		return fmt.Errorf("%q is not one letter or digit", text)
	}
	return nil
}

func setURL(n *protocol.Node, text string) error {
	n.URL = text
	if !address().MatchString(text) || len(text) > 2048 || prose.Plain(text) != text {
		return fmt.Errorf("%q is no web address; one starts with https://", prose.Clip(text, 80))
	}
	return nil
}

func setColor(n *protocol.Node, text string) error {
	known := slices.Concat(PlainColors, ThemeColors)
	if i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, text) }); i >= 0 {
		text = known[i]
	}
	n.Color = cmp.Or(CommonColors[strings.ToLower(text)], text)
	if slices.Contains(known, n.Color) || otherColor().MatchString(n.Color) {
		return nil
	}
	if nearest, ok := prose.Nearest(text, known); ok {
		return fmt.Errorf("there is no colour %q; did you mean %s?", text, nearest)
	}
	return fmt.Errorf("there is no colour %q; use %s, or one such as \"#ff8800\"", prose.Clip(text, 40), strings.Join(PlainColors, ", "))
}

// switchOr reads true as on and false as off, and takes those and the others as they are.
func switchOr(text, on, off string, others ...string) (string, error) {
	switch isOn, err := ParseSwitch(text); {
	case err == nil && isOn:
		return on, nil
	case err == nil:
		return off, nil
	case text == on || text == off || slices.Contains(others, text):
		return text, nil
	}
	return "", fmt.Errorf("%q is not true, false, %s", text, prose.Or(others))
}
