package check

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
)

// rewrittenPrefix starts the entries of keptTypes for the fields that a rewrite fills with private text.
const rewrittenPrefix = "rewrite."

// laterNames lists the other names under which later events show a field that has been rewritten.
var laterNames = map[string][]string{
	"subagentType": {"type", "agent_type", "agent"}, "subagent_type": {"subagentType", "type", "agent_type", "agent"},
	"model": {"parentModel"},
}

func (c *checker) noteRewrite(field string, value lang.Type) {
	if value.DeepTaint()&lang.Private != 0 {
		c.kept.assigned[rewrittenPrefix+field] = lang.Type{Taint: lang.Private}
	}
}

func (k *keptTypes) rewritten() (fields []string) {
	for name := range k.learnt {
		if field, ok := strings.CutPrefix(name, rewrittenPrefix); ok {
			fields = slices.Concat(fields, []string{field}, laterNames[field])
		}
	}
	return fields
}

// afterRewrites marks as private each field of t, at any depth, that some rewrite fills with private text.
func (k *keptTypes) afterRewrites(t lang.Type) lang.Type { return withPrivate(t, k.rewritten()) }

func withPrivate(t lang.Type, names []string) lang.Type {
	if names == nil {
		return t
	}
	if t.Item != nil {
		t.Item = new(withPrivate(*t.Item, names))
	}
	t.Fields = slices.Clone(t.Fields)
	for i, f := range t.Fields {
		t.Fields[i].Type = withPrivate(f.Type, names)
		if slices.Contains(names, f.Name) {
			t.Fields[i].Type.Taint |= lang.Private
		}
	}
	return t
}
