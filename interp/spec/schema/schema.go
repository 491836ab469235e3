// Package schema describes manifests in JSON Schema, for editors.
//
// It catches mistakes of structure. What needs the types of expressions, or
// the event that a step is on, only "modctl validate" can catch.
package schema

import (
	"cmp"
	"maps"
	"slices"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
)

type object = map[string]any

const filledIn = `\$\{\{`

// Generate returns the schema of manifests that use these actions.
func Generate(actions []*lang.Action) []byte {
	root := section(spec.Mod)
	maps.Copy(root, object{
		"$schema":     "http://json-schema.org/draft-07/schema#",
		"title":       "A modctl mod",
		"description": "A list of rules for Claude Code.",
		"anyOf":       requiring("hooks", "use", "commands", "tools", "views"),
		"definitions": object{
			// YAML types what looks like a number or a switch, and modctl takes it as it is written.
			"text":       object{"type": []string{"string", "number", "boolean"}},
			"switch":     anyOf(object{"type": "boolean"}, pattern(`^(yes|no|on|off|true|false|Yes|No|On|Off|YES|NO|ON|OFF)$`)),
			"event":      events(),
			"conditions": oneOrMore(ref("text"), 0),
			"hook":       hook(),
			"step":       step(actions),
			"steps":      anyOf(ref("step"), list(anyOf(ref("step"), object{"const": "sound"}), 1), pattern(`^[A-Za-z0-9_-]{1,64}(\([\s\S]*\))?$`)),
			"part":       part(),
			"parts":      oneOrMore(ref("part"), 1),
		},
	})
	return plainjson.Indented(root)
}

func ref(name string) object         { return object{"$ref": "#/definitions/" + name} }
func anyOf(choices ...object) object { return object{"anyOf": choices} }
func pattern(regexp string) object   { return object{"type": "string", "pattern": regexp} }
func list(item object, least int) object {
	return object{"type": "array", "items": item, "minItems": least}
}
func oneOrMore(item object, least int) object { return anyOf(item, list(item, least)) }

func requiring(keys ...string) (choices []object) {
	for _, key := range keys {
		choices = append(choices, object{"required": []string{key}})
	}
	return choices
}

// described adds help. Draft 7 ignores whatever stands beside a $ref.
func described(schema object, doc, example string) object {
	if schema["$ref"] != nil {
		schema = object{"allOf": []object{schema}}
	}
	schema["description"] = doc
	if example != "" {
		schema["examples"] = []string{example}
	}
	return schema
}

func section(s spec.Section) object {
	properties := object{}
	schema := object{"type": "object", "properties": properties, "additionalProperties": false}
	var required []string
	for _, key := range s.Keys {
		properties[key.Name] = described(shape(key), key.Doc, key.Example)
		if key.Required {
			required = append(required, key.Name)
			schema["required"] = required
		}
	}
	return schema
}

func shape(key spec.Key) object {
	switch {
	case key.Choices != nil:
		return object{"enum": key.Choices}
	case key.Form == lang.NamedForm:
		return object{"type": "object", "propertyNames": pattern(cmp.Or(key.Pattern, ".")), "additionalProperties": shape(*key.Entry)}
	case key.Of == &spec.Option:
		return option()
	case key.Of == &spec.Cell:
		return oneOrMore(section(spec.Cell), 1)
	case key.Name == "original":
		return anyOf(ref("switch"), object{"type": "object", "minProperties": 1, "additionalProperties": ref("text")})
	case key.Name == "text":
		return anyOf(ref("text"), object{"type": "null"})
	case key.Name == "name":
		return anyOf(pattern(key.Pattern), object{"type": "integer"})
	case key.Pattern != "":
		return pattern(key.Pattern)
	case key.Form == lang.TextsForm && key.Of != nil:
		return oneOrMore(anyOf(ref("text"), section(*key.Of)), 1)
	case key.Name == "default":
		return anyOf(ref("text"), list(ref("text"), 0), object{"type": "null"})
	}
	switch key.Form {
	// Outside an action, nothing is filled into these.
	case lang.CountForm:
		return object{"type": "integer", "minimum": 1}
	case lang.SwitchForm:
		return ref("switch")
	case lang.ValueForm:
		return object{}
	case lang.KeysForm:
		if short := key.Of.Short(); short != nil && spec.FindPartKind(key.Name) != nil {
			return anyOf(object{"not": object{"type": []string{"object", "null"}}}, section(*key.Of))
		}
		return section(*key.Of)
	case lang.NamedPartsForm:
		return object{"type": "object", "minProperties": 1, "additionalProperties": anyOf(ref("text"), object{"type": "null"}, ref("part"))}
	case lang.ModsForm:
		return oneOrMore(anyOf(form(lang.Key{Form: lang.WordForm}), section(*key.Of)), 1)
	default:
		return form(lang.Key{Form: key.Form})
	}
}

func events() object {
	var choices []object
	for _, ev := range lang.Events() {
		for _, name := range slices.Compact([]string{ev.Title(), ev.Name}) {
			choices = append(choices, object{"const": name, "description": ev.Doc})
		}
	}
	return anyOf(append(choices, object{"const": "any", "description": spec.AnyDoc()})...)
}

func option() object {
	schema := section(spec.Option)
	schema["if"] = object{"required": []string{"default"}, "properties": object{"default": object{"type": "array"}}}
	schema["then"] = object{"required": []string{"type"}, "properties": object{"type": object{"const": "list"}}}
	return schema
}

func hook() object {
	schema := section(spec.Hook)
	eventKeys := []string{"on", "every"}
	for _, filter := range spec.Filters {
		eventKeys = append(eventKeys, filter.Name)
	}
	schema["allOf"] = []object{anyOf(requiring(eventKeys...)...), anyOf(requiring("do", "after")...)}
	return schema
}

func part() object {
	schema := section(spec.Part)
	schema["oneOf"] = requiring(spec.PartKindsWith("")...)
	dependencies := object{"else": anyOf(requiring("when", "unless")...)}
	for _, style := range spec.Part.Names() {
		if kinds := spec.PartKindsWith(style); kinds != nil {
			dependencies[style] = anyOf(requiring(kinds...)...)
		}
	}
	schema["dependencies"] = dependencies
	return schema
}

func step(actions []*lang.Action) object {
	schema, mains, named := section(spec.Step), []string{"do"}, []string(nil)
	for _, a := range actions {
		schema["properties"].(object)[a.Name] = described(action(a), a.Doc+"\n\nFor example:\n"+a.Example, "")
		mains = append(mains, a.Name)
		if a.Result != nil {
			named = append(named, a.Name)
		}
	}
	schema["oneOf"] = requiring(mains...)
	schema["dependencies"] = object{
		"as":   anyOf(requiring(named...)...),
		"else": anyOf(requiring("when", "unless")...),
	}
	return schema
}

func action(a *lang.Action) object {
	if a.Whole {
		return form(a.Keys[0])
	}
	properties, required := object{}, []string{}
	for _, key := range a.Keys {
		properties[key.Name] = described(form(key), key.Doc, "")
		if key.Required {
			required = append(required, key.Name)
		}
	}
	long := object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
	if a.Rest != nil {
		long["additionalProperties"] = described(form(*a.Rest), a.Rest.Doc, "")
		long["propertyNames"] = object{"not": object{"enum": spec.Step.Names()}}
	}
	if a.OneOf != nil {
		long["oneOf"] = requiring(a.OneOf...)
	}
	if len(a.Keys) == 0 || len(required) > 1 {
		long["minProperties"] = 1
		return long
	}
	return anyOf(form(a.Keys[0]), long)
}

func form(key lang.Key) object {
	none := ""
	if key.AllowNone {
		none = "|^none$"
	}
	if key.AllowEmpty {
		return anyOf(ref("text"), object{"type": "null"})
	}
	switch key.Form {
	case lang.HeadersForm:
		return object{"type": "object", "additionalProperties": ref("text")}
	case lang.PlacesForm, lang.CommandForm, lang.TextsForm, lang.WordsForm:
		return oneOrMore(ref("text"), 1)
	case lang.AssignmentsForm:
		return object{"type": "object", "minProperties": 1}
	case lang.ValueForm:
		return object{"not": object{"type": "null"}}
	case lang.ListForm:
		return list(ref("text"), 1)
	case lang.EventsForm:
		return oneOrMore(ref("event"), 1)
	case lang.ConditionsForm:
		return ref("conditions")
	case lang.HooksForm:
		return oneOrMore(ref("hook"), 1)
	case lang.PartsForm:
		return ref("parts")
	case lang.ExpressionForm:
		return object{"type": "string"}
	case lang.LoopForm:
		return pattern(`\sin\s`)
	case lang.SchemaForm:
		return object{"type": "object", "properties": object{"properties": object{"type": "object"}}}
	case lang.VariablesForm:
		return object{"type": "object", "propertyNames": pattern(spec.IdentifierPattern), "additionalProperties": ref("text")}
	case lang.DurationForm:
		return anyOf(object{"const": 0}, pattern(`^([0-9]*\.?[0-9]+ *[A-Za-z]+ *)+$|`+filledIn+none))
	case lang.SizeForm:
		return anyOf(object{"type": "integer", "minimum": 1}, pattern(`^[0-9.]+ *[A-Za-z]*$|`+filledIn))
	case lang.CountForm:
		return anyOf(object{"type": "integer", "minimum": 1}, pattern(`^[0-9]+$|`+filledIn+none))
	case lang.SwitchForm:
		return anyOf(ref("switch"), pattern(filledIn))
	case lang.StepsForm:
		return ref("steps")
	default:
		return ref("text")
	}
}
