package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/paths"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// Rewrite implements lang.Scene. The hook's own later steps see the change too, so that rewrites add up.
func (f *frame) Rewrite(fields lang.Args) error {
	f.announceRewrite(fields)
	if f.hook.Warns {
		return nil
	} else if f.outcome != nil {
		return f.rewriteResult(fields)
	}
	known := lang.ObjectOf(f.run.event.Fields...)
	tools := lang.Tools()
	if i := slices.IndexFunc(tools, func(t lang.Tool) bool { return t.Name == f.tool() }); i >= 0 {
		known.Fields = tools[i].Inputs
	} else if f.run.event.Is(lang.AboutTool) {
		known = lang.Type{}
	}
	changed := map[string]any{}
	for _, field := range fields {
		name := f.argumentFor(field.Name)
		declared, isKnown := known.Lookup(name)
		if name == "" || known.Kind == lang.Object && !isKnown && f.raw()[name] == nil {
			return fmt.Errorf(messages.NoFieldToRewrite, f.tool(), field.Name)
		}
		value, err := asKind(field, declared.Type)
		if choices := declared.Type.Choices; choices != nil && !slices.Contains(choices, lang.Format(value)) {
			err = fmt.Errorf("%s must be %s", field.Name, prose.Or(choices))
		} else if path, _ := value.(string); path != "" && !paths.IsAbs(path) && (field.Name == "path" || isKnown && slices.Contains(pathArguments, name)) {
			value, err = f.Locate(path)
		}
		if err != nil {
			return err
		}
		changed[name] = value
	}
	f.run.changes.Fields = merged(f.run.changes.Fields, changed)
	f.run.take(merged(f.raw(), changed))
	f.input, f.vars["e"] = f.run.input, f.run.fields
	return f.workOutFields()
}

func (in *input) raw() map[string]any {
	raw, _ := in.fields["raw"].(map[string]any)
	return raw
}

// argumentFor gives the host's name for a field of e, or "" when this tool has no such thing.
func (f *frame) argumentFor(name string) string {
	switch {
	case !f.run.event.Is(lang.AboutTool):
	case name == "written":
		return writtenBy[f.tool()]
	case name == "path":
		if i := slices.IndexFunc(pathArguments, func(name string) bool { return f.raw()[name] != nil }); i >= 0 {
			return pathArguments[i]
		}
	}
	return name
}

// asKind gives a value the shape that the host expects, which would otherwise skip the mod in silence.
func asKind(field lang.Arg, declared lang.Type) (any, error) {
	want := declared.Kind
	value, _ := lang.ParseJSON([]byte(lang.JSON(field.Value))) // It has just been encoded.
	switch got := lang.KindOf(value); {
	case want == lang.Text && got != lang.List && got != lang.Object:
		return lang.Format(field.Value), nil
	case want != lang.Unknown && got != want:
		return nil, fmt.Errorf(messages.WrongRewrite, field.Name, want, got)
	}
	if items, _ := value.([]any); declared.Item != nil {
		if field.Name == "messages" && len(items) == 0 {
			return nil, errors.New(messages.EmptyMessages)
		}
		for _, name := range declared.Item.FieldNames() {
			if slices.ContainsFunc(items, func(item any) bool { fields, _ := item.(map[string]any); return lang.KindOf(fields[name]) != lang.Text }) {
				return nil, fmt.Errorf(messages.ItemNeedsText, field.Name, name)
			}
		}
	}
	return value, nil
}

func merged(base, changes map[string]any) map[string]any {
	all := make(map[string]any, len(base)+len(changes))
	maps.Copy(all, base)
	maps.Copy(all, changes)
	return all
}

func (f *frame) rewriteResult(fields lang.Args) error {
	out, known := f.outcome, lang.ObjectOf(f.run.event.Result...)
	for _, field := range fields {
		declared, _ := known.Lookup(field.Name)
		value, err := asKind(field, declared.Type)
		switch current, _ := f.vars["result"].(map[string]any); {
		case err != nil:
			return err
		case lang.KindOf(value) == lang.Text && value == current[field.Name]:
			// Unchanged, a failed command stays a failure and not a refusal.
		case out.verdict.Decision == protocol.Reply && field.Name != "stderr":
			out.verdict.Reason = lang.Payload(value)
		case out.verdict.Decision.Answers(), out.beneath.Error != "", out.beneath.Result["deny"] != nil:
			// Nothing ran, so there is nothing to change.
		default:
			changed, err := f.changedResult(field.Name, value)
			if err != nil {
				return err
			}
			out.beneath.Result, f.run.changes.Result = merged(out.beneath.Result, changed), merged(f.run.changes.Result, changed)
		}
		f.renewResult()
	}
	return nil
}

// renewResult shows later steps what one has changed.
func (f *frame) renewResult() {
	result := resultFields(f.run, *f.outcome)
	if f.vars["result"] = result; f.changes != nil {
		result["files"] = f.changes
	}
}

// changedResult gives the fields of the host's result that change with one of result.
func (f *frame) changedResult(name string, value any) (map[string]any, error) {
	raw := f.outcome.beneath.Result
	record, _ := raw["result"].(map[string]any)
	file, _ := record["file"].(map[string]any)
	switch failed := raw["isError"] == true; {
	case f.run.event != lang.ToolCall:
		return map[string]any{name: value}, nil
	case failed && (name == "stderr" || name == "content"):
		return nil, nil // The one is part of stdout, and the other was never read.
	case failed:
		text := exitCodeLine().FindString(lang.Format(raw["text"])) + lang.Payload(value)
		return map[string]any{"text": text, "result": text}, nil
	case name == "result" && record != nil && !strings.HasPrefix(f.tool(), "mcp__") && lang.KindOf(value) != lang.Object:
		return nil, fmt.Errorf(messages.ResultIsGroup, f.tool())
	case name == "content" && file["content"] != nil:
		return map[string]any{"text": value, "result": merged(record, map[string]any{"file": merged(file, map[string]any{name: value})})}, nil
	case name == "content" && f.tool() == "Grep" && record["content"] != nil:
		return map[string]any{"text": value, "result": merged(record, map[string]any{name: value})}, nil
	case name == "content" && (f.tool() == "Read" || f.tool() == "Grep"):
		return nil, nil // It is an image, a file that Claude has read already, or only names of files.
	case name == "result":
		return map[string]any{"text": lang.Payload(value), "result": value}, nil
	case record["stdout"] == nil || name == "content":
		return nil, fmt.Errorf(messages.NoResultToRewrite, cmp.Or(f.tool(), "this tool"), name)
	}
	record = merged(record, map[string]any{name: value})
	return map[string]any{"text": strings.TrimSpace(lang.Format(record["stdout"]) + "\n" + lang.Format(record["stderr"])), "result": record}, nil
}
