package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/spec"
)

// A phrase is one kind of step.
//
// In its pattern, a word in capitals takes one word or quoted text; with … it
// takes all that is left, and in brackets it may be left out. "a" and "the" are
// optional, and letter case does not matter.
type phrase struct {
	pattern string
	doc     string
	run     stepFunc
}

type stepFunc = func(p *player, args []string) error

// A Topic is a group of steps, for the manual.
type Topic struct {
	Title string
	// Steps pairs each pattern with what it does.
	Steps [][2]string
}

type group struct {
	title   string
	kind    stepKind
	phrases []phrase
}

type stepKind uint8

const (
	// A setting comes before the session starts.
	setting stepKind = iota
	// An arrangement changes what will happen, and makes nothing happen.
	arrangement
	move
	check
)

func vocabulary() []group {
	return []group{
		{"Before the session", setting, settings()},
		{"Arranging things", arrangement, arrangements()},
		{"Making things happen", move, slices.Concat(personMoves(), screenMoves(), agentMoves(), worldMoves())},
		{"Checking", check, slices.Concat(verdictChecks(), effectChecks(), screenChecks(), viewChecks(), modelChecks(), programChecks(), addressChecks())},
	}
}

// Vocabulary lists every step.
func Vocabulary() []Topic {
	var topics []Topic
	for _, g := range vocabulary() {
		topic := Topic{Title: g.title}
		for _, ph := range g.phrases {
			topic.Steps = append(topic.Steps, [2]string{ph.pattern, ph.doc})
		}
		topics = append(topics, topic)
	}
	return topics
}

func isPlaceholder(token string) bool { return token == strings.ToUpper(token) }

// match returns the words that the placeholders take, and reports near when there are too many or too few.
func (ph phrase) match(words []string) (args []string, ok, near bool) {
	tokens := strings.Fields(ph.pattern)
	for i, token := range tokens {
		switch {
		case !isPlaceholder(token) && len(words) > 0 && strings.EqualFold(token, words[0]):
			words = words[1:]
		case token == "a" || token == "the":
		case !isPlaceholder(token):
			return nil, false, false
		case token == "PLACE":
			if len(words) == 0 || !slices.Contains(spec.SiteNames(), strings.ToLower(words[0])) {
				return nil, false, false
			}
			args, words = append(args, strings.ToLower(words[0])), words[1:]
		case len(words) == 0 && token[0] != '[':
			return nil, false, !slices.ContainsFunc(tokens[i:], func(t string) bool { return !isPlaceholder(t) })
		case strings.Contains(token, "…"):
			args, words = append(args, words...), nil
		case len(words) > 0:
			args, words = append(args, words[0]), words[1:]
		}
	}
	return args, len(words) == 0, true
}

// findPhrase returns the first phrase that the words fit.
func findPhrase(words []string) (phrase, stepKind, []string, error) {
	if strings.EqualFold(words[0], "and") {
		words[0] = "then"
	}
	var near, all []string
	for _, g := range vocabulary() {
		for _, ph := range g.phrases {
			args, ok, isNear := ph.match(words)
			if ok {
				return ph, g.kind, args, nil
			}
			all = append(all, ph.pattern)
			if isNear {
				near = append(near, ph.pattern)
			}
		}
	}
	if len(near) > 0 {
		return phrase{}, 0, nil, fmt.Errorf("this step is written: %s\nText with spaces in it needs single quotes around it", near[0])
	}
	closest := slices.MinFunc(all, func(a, b string) int { return distance(words, a) - distance(words, b) })
	return phrase{}, 0, nil, fmt.Errorf("there is no such step; the closest is: %s\n\"modctl test --help\" lists them all", closest)
}

// distance is how far the words are from a pattern, with its placeholders filled in.
func distance(words []string, pattern string) int {
	isArticle := func(word string) bool { return word == "a" || word == "the" }
	tokens := slices.DeleteFunc(strings.Fields(pattern), isArticle)
	words = slices.DeleteFunc(slices.Clone(words), isArticle)
	// A pattern with more of its own words is the likelier of two that fit as well.
	total := 0
	for i, token := range tokens {
		switch {
		case token == "PLACE" && i < len(words) && slices.Contains(spec.SiteNames(), words[i]):
			total -= 4
		case token == "PLACE" && i < len(words):
			total += 2
		case isPlaceholder(token):
		case i < len(words):
			total += 3*min(levenshtein.ComputeDistance(token, strings.ToLower(words[i])), 3) - 4
		default:
			total += 5
		}
	}
	return total
}

// Word writes text as one word of a test, which has no way to write a line break.
func Word(text string) string {
	return "'" + strings.NewReplacer("'", "''", "\n", " ").Replace(prose.Plain(text)) + "'"
}

// named splits words such as exit=1 into a map, and allows only keys if any are given.
func named(words []string, keys ...string) (map[string]string, error) {
	values := map[string]string{}
	for _, word := range words {
		key, value, ok := strings.Cut(word, "=")
		if !ok || len(keys) > 0 && !slices.Contains(keys, key) {
			want := "NAME="
			if len(keys) > 0 {
				want = strings.Join(keys, "=… or ") + "="
			}
			return nil, fmt.Errorf("%q is not of the form %s…\nText with spaces in it needs single quotes around it", word, want)
		}
		values[key] = value
	}
	return values, nil
}
