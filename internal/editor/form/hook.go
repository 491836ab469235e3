package form

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
)

// timer stands among the events for a hook that has only every.
const timer = "timer"

func firstSentence(doc string) string {
	sentence, _, _ := strings.Cut(doc, ". ")
	return strings.TrimSuffix(sentence, ".")
}

// eventChoices has those that can be refused first, as most mods are about them.
func eventChoices() (choices []Choice) {
	events := lang.Events()
	rank := func(e *lang.Event) int {
		return slices.Index([]bool{e.Is(lang.AboutTool), e == lang.PromptSubmit || e == lang.ClassicStop, e.Is(lang.Refusable), true}, true)
	}
	slices.SortStableFunc(events, func(a, b *lang.Event) int { return rank(a) - rank(b) })
	for _, event := range events {
		choices = append(choices, Choice{event.Title(), firstSentence(event.Doc)})
	}
	return append(choices, Choice{timer, "Some time has passed"}, Choice{"any", "Anything happens"})
}

// eventNames are those of on, or the one that the hook's other keys imply.
func eventNames(hook *yamltree.Node) (names []string) {
	for _, n := range itemsOf(hook.At("on")) {
		names = append(names, n.Text)
	}
	switch implied := spec.ImpliedEvent(func(key string) bool { return hook.At(key) != nil }); {
	case names != nil:
		return names
	case implied == lang.Timer:
		return []string{timer}
	case implied != nil:
		return []string{implied.Name}
	}
	return []string{""}
}

func (b *Builder) hook(path yamltree.Path, n *yamltree.Node, known interp.HookAnalysis) Hook {
	h := Hook{Place: placeOf(path, n), Title: n.At("id").String(), IsByHand: n.Shared || n.Kind != yamltree.Map && n.Kind != yamltree.Empty}
	if h.IsByHand {
		return h
	}
	names := eventNames(n)
	var events []*lang.Event
	for i, name := range names {
		if event := lang.FindEvent(name); event != nil {
			events = append(events, event)
		}
		f := Field{Label: "Event", Widget: ChoiceWidget, Choices: eventChoices()}.of(path.With("on", i), &yamltree.Node{Kind: yamltree.Scalar, Text: name})
		if given := itemsOf(n.At("on")); i < len(given) {
			f.Place = placeOf(f.Path, given[i])
		}
		h.Events = append(h.Events, f)
	}
	fits := map[string]bool{"every": names[0] == timer}
	for _, filter := range spec.Filters {
		fitsAll := len(events) > 0 && !slices.ContainsFunc(events, func(e *lang.Event) bool { return !filter.Fits(e) })
		fits[filter.Name] = fitsAll && (filter.Name != "except" || n.At("runs") != nil)
	}
	for _, key := range spec.Hook.Keys {
		isMain, isFilter := fits[key.Name]
		if key.Form != lang.EventsForm && key.Form != lang.ConditionsForm && key.Form != lang.StepsForm && (!isFilter || isMain || n.At(key.Name) != nil) {
			f := keyField(path, n, key)
			isRare := key.Name == "branch" || fits["tool"] && slices.Contains([]string{"reads", "writes", "contains", "domain"}, key.Name)
			f.IsExtra = !isFilter || isRare && n.At(key.Name) == nil
			h.Fields = append(h.Fields, f)
		}
	}
	h.Names, h.AfterNames = namesIn(known), namesAfter(known)
	h.Conditions = conditionsOf(path, n)
	h.Do = b.steps(path.With("do"), n.At("do"), actionChoices(known.Do))
	if names[0] != timer || n.At("after") != nil {
		h.After = new(b.steps(path.With("after"), n.At("after"), actionChoices(known.After)))
	}
	return h
}
