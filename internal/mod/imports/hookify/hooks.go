package hookify

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/yamltree"
)

// A target is an event on which a rule can fire.
type target struct {
	on, tool string
	// fields has the expression for each of hookify's fields. With takesAny, any other field is an argument of the tool.
	fields   map[string]string
	takesAny bool
	// usual is the field of a rule that has just a pattern.
	usual string
}

var (
	editFields = map[string]string{
		"file_path": "e.path", "content": "e.written", "new_text": "e.written", "new_string": "e.written",
		"old_text": "e.old_string", "old_string": "e.old_string",
	}
	bash    = target{tool: "Bash", fields: map[string]string{"command": "e.command"}, takesAny: true, usual: "command"}
	file    = target{tool: "Edit, Write", fields: editFields, takesAny: true, usual: "new_text"}
	anyTool = target{on: lang.ToolCall.Name, takesAny: true}
	// anyText is for a lone pattern on all events.
	anyText = target{
		on: "[" + lang.ToolCall.Name + ", " + lang.PromptSubmit.Name + "]", takesAny: true, usual: "any-text",
		fields: map[string]string{"any-text": `string(e.raw.command) + e.written + (e.raw.tool == nil ? string(e.raw.text) : "")`},
	}
	prompt = target{on: lang.PromptSubmit.Name, fields: map[string]string{"user_prompt": "e.text", "prompt": "e.text"}, usual: "user_prompt"}
	stop   = target{on: "stop", fields: map[string]string{"transcript": "file(e.transcript_path)", "reason": "string(e.raw.reason)"}, usual: "transcript"}

	eventTargets = map[string]target{"bash": bash, "file": file, "prompt": prompt, "stop": stop}
	operators    = map[string]string{
		"regex_match": "matches", "not_regex_match": "not matches", "contains": "contains", "not_contains": "not contains", "equals": "==", "starts_with": "startsWith", "ends_with": "endsWith",
	}
	identifier = lazy.Regexp(`^[A-Za-z_]\w*$`)
)

// A hook is the outline of one in the mod.
type hook struct {
	target
	when []string
}

func (r *rule) hook() (*hook, error) {
	event := r.keys["event"]
	t, isKnown := eventTargets[event.word()]
	if !isKnown && event.word() != "all" && event.text != "" {
		return nil, lost(event.line, "hookify has no event %q, only bash, file, prompt, stop and all", event.text)
	}
	conditions, err := r.allConditions(cmp.Or(t.usual, anyText.usual))
	if err != nil {
		return nil, err
	}
	if !isKnown {
		t = targetForAll(conditions, r.keys["tool_matcher"].text)
	}
	if matcher := r.keys["tool_matcher"]; matcher.text != "" && matcher.text != "*" {
		if t, err = t.limitedTo(matcher); err != nil {
			return nil, err
		}
	}
	h := &hook{target: t}
	for _, condition := range conditions {
		tests, err := r.tests(t, condition)
		if err != nil {
			return nil, err
		}
		h.when = append(h.when, tests...)
	}
	return h, nil
}

func (r *rule) allConditions(usual string) ([]group, error) {
	pattern, event := r.keys["pattern"], r.keys["event"].word()
	switch {
	case len(r.conditions) > 0 && pattern.text != "":
		r.note(pattern.line, "beside conditions, hookify ignores this pattern, and so does the mod")
		fallthrough
	case len(r.conditions) > 0:
		return r.conditions, nil
	case pattern.text == "":
		return nil, lost(1, "it has neither a pattern nor conditions, so it never fired")
	case r.keys["field"].text != "":
		usual = r.keys["field"].text
	case event == "stop" || event == "prompt":
		r.note(pattern.line, "the mod looks for this in the %s; hookify may never have fired, as it looked in a tool's content", strings.TrimPrefix(usual, "user_"))
	case usual == anyText.usual:
		r.note(pattern.line, "the mod looks for this in commands, in what is written to files and in prompts; hookify looked only in what is written")
	}
	return []group{{"field": {usual, pattern.line}, "pattern": pattern}}, nil
}

// targetForAll picks the event by the fields, as each belongs to just one.
func targetForAll(conditions []group, tools string) target {
	has := func(names ...string) bool {
		return slices.ContainsFunc(conditions, func(c group) bool { return slices.Contains(names, c["field"].word()) })
	}
	switch {
	case has(anyText.usual):
		return anyText
	case has("user_prompt") || has("prompt") && (tools == "" || tools == "*"):
		return prompt
	case has("transcript", "reason"):
		return stop
	case has("content", "new_text", "new_string", "old_text", "old_string"):
		return file
	}
	return anyTool
}

func (t target) limitedTo(matcher value) (target, error) {
	if !t.takesAny {
		return t, lost(matcher.line, "the event %s has no tool, so with a tool_matcher it never fired", t.on)
	}
	// MultiEdit has become Edit.
	names := strings.Split(strings.ReplaceAll(matcher.text, "MultiEdit", "Edit"), "|")
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if t.tool != "" && !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(strings.Split(t.tool, ", "), name) }) {
		t.fields = nil
	}
	if t.usual == anyText.usual {
		t.fields = map[string]string{t.usual: `string(e.raw.command) + string(e.raw.content ?? e.raw.new_string)`}
	}
	t.on, t.tool = "", strings.Join(names, ", ")
	return t, nil
}

// tests gives the expressions that must all hold for a condition to.
func (r *rule) tests(t target, condition group) (tests []string, err error) {
	field, pattern, given := condition["field"], condition["pattern"], condition["operator"]
	line := max(field.line, pattern.line)
	operator := operators[cmp.Or(given.word(), "regex_match")]
	if operator == "" {
		return nil, lost(given.line, "hookify has no operator %q, only %s", given.text, prose.And(slices.Sorted(maps.Keys(operators))))
	}
	name := field.word()
	subject, isArgument := t.fields[name], false
	switch {
	case name == "":
		return nil, lost(line, "this condition names no field")
	case subject != "":
	case name == "transcript":
		return nil, lost(field.line, "a mod can read the transcript's file only on stop; session.messages has the conversation anywhere")
	case !t.takesAny || !identifier().MatchString(name) || prompt.fields[name] != "" && name != "prompt" || name == "reason":
		return nil, lost(field.line, "there is no field %s on this event", name)
	default:
		name, _, _ = strings.Cut(field.text, " ")
		subject, isArgument = "e.raw."+name, true
		r.noteUnknownArgument(t, name, field.line)
	}
	r.noteField(t, name, line)

	text, holdsForNothing := pattern.text, (pattern.text == "") != (operator == "not contains")
	if operator == "not matches" {
		r.note(given.line, "the mod fires when the pattern is not found; a hookify that lacks not_regex_match never fired")
	}
	if strings.HasSuffix(operator, "matches") {
		if text, err = translateRegex(text, subject != "e.path"); err != nil {
			return nil, lost(pattern.line, "%v", err)
		}
		holdsForNothing = regexp.MustCompile(text).MatchString("") == (operator == "matches")
	} else if choices := alternatives(text); choices != nil && operator != "==" && (name != "command" || operator == "not contains") {
		r.note(pattern.line, "the mod takes | for \"or\", as the file means it; hookify looked for the very text, with its |")
		text, operator = anyOf(operator, choices)
	}
	if isArgument {
		// To hookify, a tool that lacks the argument fails every test.
		if holdsForNothing {
			tests = append(tests, subject+" != nil")
		}
		subject = "string(" + subject + ")"
	} else if name == "old_text" || name == "old_string" {
		subject = "string(" + subject + ")"
	}
	if operator == "matches" && (pattern.text == ".*" || pattern.text == "") {
		return tests, nil
	}
	return append(tests, subject+" "+operator+" "+yamltree.FormatLiteral(text)), nil
}

// alternatives splits a plain text such as "npm test|pytest". It gives nil for one whose | is a pipe or an operator, as in "curl | sh", "|sh" or "a||b".
func alternatives(text string) []string {
	choices := strings.Split(text, "|")
	if len(choices) == 1 || slices.Contains(choices, "") || strings.Contains(text, " |") || strings.Contains(text, "| ") {
		return nil
	}
	return choices
}

// anyOf gives the regular expression, and its operator, that applies a plain operator to any of some texts.
func anyOf(operator string, choices []string) (pattern, matches string) {
	for i, choice := range choices {
		choices[i] = regexp.QuoteMeta(choice)
	}
	switch pattern = strings.Join(choices, "|"); operator {
	case "not contains":
		return pattern, "not matches"
	case "startsWith":
		return "^(" + pattern + ")", "matches"
	case "endsWith":
		return "(" + pattern + ")$", "matches"
	}
	return pattern, "matches"
}

func (r *rule) noteUnknownArgument(t target, name string, line int) {
	var known []string
	for _, tool := range lang.Tools() {
		if t.tool == "" || slices.Contains(strings.Split(t.tool, ", "), tool.Name) {
			known = append(known, lang.ObjectOf(tool.Inputs...).FieldNames()...)
		}
	}
	if known == nil || slices.Contains(known, name) {
		return
	}
	hint := ""
	if nearest, ok := prose.Nearest(name, known); ok {
		hint = "; did you mean " + nearest + "?"
	}
	r.note(line, "modctl knows no field %s of such a call, so this may never fire, there or here%s", name, hint)
}

func (r *rule) noteField(t target, name string, line int) {
	switch {
	case name == "reason":
		r.note(line, "Claude Code gives no reason for stopping, so this tests empty text, as it did in hookify")
	case name == "transcript" && r.keys["pattern"].text != ".*":
		r.note(line, "a mod reads no file past 4 MiB, so in a longer session this rule is skipped, with a message")
	case (name == "new_text" || name == "new_string") && strings.Contains(t.tool, "Write"):
		r.note(line, "the mod also sees the text of a new file here, which some versions of hookify miss")
	}
}
