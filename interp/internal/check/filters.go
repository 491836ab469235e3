package check

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/filter"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/workspace"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

// optionsOnly returns the scope of a key that is filled in once, when the mod starts.
func (c *checker) optionsOnly(key string) *exprs.Scope {
	scope := c.scope.Nested()
	scope.Explain = func(name string) string {
		if strings.HasPrefix(name, "options.") {
			return declareOption
		}
		return key + " can be filled in only from options. Test anything else in when."
	}
	return scope
}

// needsForFilters notes what the host must be able to tell of a call.
func (c *checker) needsForFilters(h *Hook) {
	looksAtFiles := h.IsOnTool() && h.ReadsWorkedOut() || slices.ContainsFunc(h.FilterKeys(), func(key string) bool { return filter.Files[key] != 0 || key == "branch" })
	if looksAtFiles {
		c.needs(protocol.Stat{}, protocol.List{})
	}
	if h.Has("branch") {
		c.needs(workspace.BranchOps...)
	}
	if h.Has("contains") && h.IsOnTool() {
		c.needs(protocol.ReadFile{})
	}
	if looksAtFiles || h.IsOnTool() && (h.Reads["e.path"] || h.Has("contains")) {
		c.reads("session.cwd", "session.root", "session.repo")
	}
}

// filter checks a key such as runs, which is filled in once, when the mod starts.
func (c *checker) filter(h *Hook, key string) {
	n := h.Node.Get(key)
	if n == nil {
		return
	}
	scope := c.optionsOnly(key)
	if n.Kind == yamltree.List && len(n.Items) == 0 {
		c.Problems.Errorf(n.Pos, checks.MissingValue, "%s is empty, so this would never match", key)
	}
	if key == "branch" {
		c.uses(key, h.Node.KeyPos(key))
	}
	f := plan.Filter{Key: key}
	for _, item := range n.Each() {
		switch {
		case !c.expect(item, yamltree.Scalar, key):
		case item.Text == "" || strings.Trim(item.Text, " ,|") == "" && key != "contains":
			c.Problems.Errorf(item.Pos, checks.MissingValue, "%s is empty, so this would never match", key)
		default:
			template := exprs.CheckTemplate(item.Span(), scope)
			f.Items, h.Items = append(f.Items, template), append(h.Items, Item{item, key, template.Constant()})
		}
	}
	h.Filters = append(h.Filters, f)
	if key == "runs" {
		h.Prefilter = prefilterOf(f)
	}
}
