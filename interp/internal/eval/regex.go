package eval

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
)

const (
	// shortText is the length up to which a search is quicker than looking for the clues first.
	shortText = 1 << 10
	// regexWorkPerStep is in bytes of text times instructions, which bounds a search that never backtracks.
	regexWorkPerStep = 64
)

// A regex knows what a search can cost.
type regex struct {
	*regexp.Regexp
	instructions int
	// clues are texts of which every match contains one.
	clues []string
}

var compileRegex = cached(func(pattern string) (*regex, error) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	tree, _ := syntax.Parse(pattern, syntax.Perl) // It has just been compiled.
	program, _ := syntax.Compile(tree.Simplify()) // Likewise.
	return &regex{compiled, len(program.Inst), requiredTexts(tree)}, nil
})

// search returns the pattern, once a search of the text has been paid for. It is nil when it can find nothing there.
func search(budget *int, text, pattern string) (*regex, error) {
	re, err := compileRegex(pattern)
	if err != nil {
		return nil, err
	}
	// To (?i), a long s is an s.
	if len(text) > shortText && !strings.Contains(text, "ſ") {
		lower := strings.ToLower(text)
		if !slices.ContainsFunc(re.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			return nil, nil
		}
	}
	return re, spend(budget, (len(text)+len(pattern))*re.instructions/regexWorkPerStep)
}

func matches(budget *int, text, pattern any) (bool, error) {
	for _, side := range []any{text, pattern} {
		if kind := lang.KindOf(side); kind != lang.Text {
			return false, fmt.Errorf(messages.MatchesNeedsText, kind)
		}
	}
	re, err := search(budget, lang.Format(text), lang.Format(pattern))
	return err == nil && re != nil && re.MatchString(lang.Format(text)), err
}

func capture(c call, args []any) (any, error) {
	text := lang.Format(args[0])
	re, err := search(c.budget, text, lang.Format(args[1]))
	if re == nil || err != nil {
		return nil, err
	}
	if found := re.FindStringSubmatch(text); found != nil {
		return found[min(len(found)-1, 1)], nil
	}
	return nil, nil
}

func captureAll(c call, args []any) (any, error) {
	text, all := lang.Format(args[0]), []any{}
	re, err := search(c.budget, text, lang.Format(args[1]))
	if re == nil || err != nil {
		return all, err
	}
	for _, found := range re.FindAllStringSubmatch(text, limits.MaxCaptures+1) {
		all = append(all, found[min(len(found)-1, 1)])
	}
	if len(all) > limits.MaxCaptures {
		return nil, fmt.Errorf(messages.TooManyCaptures, limits.MaxCaptures)
	}
	return all, nil
}

func replacePattern(c call, args []any) (any, error) {
	text, replacement, added := lang.Format(args[0]), lang.Format(args[2]), 0
	re, err := search(c.budget, text, lang.Format(args[1]))
	if re == nil || err != nil {
		return text, err
	}
	text = re.ReplaceAllStringFunc(text, func(string) string {
		if added += len(replacement); added > limits.MaxTextBytes {
			return ""
		}
		return replacement
	})
	if added > limits.MaxTextBytes {
		return nil, errTextTooLong
	}
	return text, nil
}
