package check

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

var (
	schemaKinds = map[string]lang.Kind{
		"string": lang.Text, "number": lang.Number, "integer": lang.Number, "boolean": lang.Switch,
		"array": lang.List, "object": lang.Object, "null": lang.Nothing,
	}
	// schemaNames maps words for types, such as those of options, to the ones of JSON Schema.
	schemaNames = map[string]string{"text": "string", "switch": "boolean", "bool": "boolean", "list": "array", "int": "integer"}

	schemaKeywords = strings.Fields(`type description properties required enum items default const title examples format pattern
		minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems prefixItems
		contains minContains maxContains additionalProperties patternProperties propertyNames minProperties maxProperties
		dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties allOf anyOf oneOf not if then else
		deprecated readOnly writeOnly contentEncoding contentMediaType definitions $schema $id $ref $defs $comment $anchor`)
)

// inputSchema checks a tool's input, which may be nil, and returns the type of e.input.
func (c *checker) inputSchema(n *yamltree.Node) (json.RawMessage, lang.Type) {
	schema, t := new(jsonschema.Schema), lang.ObjectOf()
	if n != nil {
		before := len(*c.Problems)
		if !c.expect(n, yamltree.Map, "input") {
			return nil, lang.Type{}
		}
		t = c.schemaType(n)
		if !isConstant(n) {
			c.Problems.Errorf(n.Pos, checks.NotFilledIn, "${{ }} is not filled in inside a tool's input")
		}
		for _, name := range t.FieldNames() {
			if slices.Contains(lang.HostArguments(), name) {
				c.Problems.Errorf(n.Get("properties").KeyPos(name), checks.NameTaken, "Claude Code uses the name %q itself", name).Hintf("Choose another name.")
			}
		}
		if (*c.Problems)[before:].FirstError() != nil {
			return nil, lang.Type{}
		}
		value, _ := c.data(n, c.scope)
		data, _ := eval.Value(value, nil) // A constant cannot fail.
		if err := json.Unmarshal([]byte(lang.JSON(data)), schema); err != nil {
			c.Problems.Errorf(n.Pos, checks.BadInput, "this is no JSON Schema: %s", strings.TrimPrefix(err.Error(), "json: "))
			return nil, t
		}
	}
	if schema.Type != "" && schema.Type != "object" || schema.Types != nil {
		c.Problems.Errorf(n.Get("type").Pos, checks.BadInput, "a tool's input is always an object").Hintf("List the arguments by name under properties.")
		return nil, lang.Type{}
	}
	schema.Type = "object"
	if _, err := schema.Resolve(nil); err != nil {
		c.Problems.Errorf(n.Pos, checks.BadInput, "this is no JSON Schema: %s", err)
	}
	data, _ := json.Marshal(schema) // It was read from JSON.
	return data, t
}

// schemaType returns the type of what a schema describes, and reports what JSON Schema would pass over in silence.
func (c *checker) schemaType(n *yamltree.Node) (t lang.Type) {
	for _, pair := range n.Pairs {
		if !slices.Contains(schemaKeywords, pair.Key.Text) && !strings.HasPrefix(pair.Key.Text, "x-") {
			d := c.Problems.Errorf(pair.Key.Pos, checks.BadInput, "JSON Schema has no key %q", pair.Key.Text)
			if suggest(d, pair.Key, schemaKeywords) == "" {
				d.Hintf("The names of the arguments go under properties.")
			}
		}
	}
	for _, name := range n.Get("type").Each() {
		if _, ok := schemaKinds[name.Text]; !ok {
			d := c.Problems.Errorf(name.Pos, checks.BadInput, "JSON Schema has no type %q", name.Text).Hintf("Use string, number, integer, boolean, array or object.")
			if proper := schemaNames[name.Text]; proper != "" {
				d.Replace(name.Locate(0), name.Text, proper)
			}
		}
	}
	t.Kind = schemaKinds[n.Get("type").String()]
	if choices := n.Get("enum"); choices != nil && t.Kind == lang.Text {
		t.Choices = c.texts(choices, "a choice")
	}
	if items := n.Get("items"); items != nil && t.Kind == lang.List {
		t.Item = new(c.schemaType(items))
	}
	properties := c.entries(n, "properties")
	for _, pair := range properties {
		if pair.Value.Kind == yamltree.Scalar && pair.Value.Text != "true" {
			c.Problems.Errorf(pair.Value.Pos, checks.BadInput, "an argument is described by keys of its own").Hintf(`Write "type: string" on the line beneath its name, indented further.`)
		}
		t.Fields = append(t.Fields, lang.Field{Name: pair.Key.Text, Type: c.schemaType(pair.Value), NilWhenAbsent: true})
	}
	if more := n.Get("additionalProperties"); properties != nil && t.Kind == lang.Unknown && n.Get("type") == nil || t.Kind == lang.Object {
		t.Kind = lang.Object
		if properties == nil || more != nil && more.Text != "false" {
			t.Item = &lang.Type{}
		}
	}
	c.checkRequired(n.Get("required"), t)
	return t
}

func (c *checker) checkRequired(n *yamltree.Node, t lang.Type) {
	if n != nil && n.Kind != yamltree.List {
		c.Problems.Errorf(n.Pos, checks.BadInput, "required is a list of names").Hintf("It stands beside properties, and lists the arguments that must be given.")
	} else if n != nil && t.Item == nil && t.Fields != nil {
		for _, name := range n.Items {
			if _, ok := t.Lookup(name.Text); !ok {
				suggest(c.Problems.Errorf(name.Pos, checks.BadInput, "%q is required, but is not among the properties", name.Text), name, t.FieldNames())
			}
		}
	}
}
