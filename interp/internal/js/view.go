package js

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec"
)

func (s scope) view(v *plan.View) string {
	pane, site, title := "", quote(v.Site), ""
	switch v.Site {
	case spec.Pane:
		pane, site, title = quote(lang.PaneID(s.Name, v.ID)), "", s.formulaOf(v.Title, s.asText)
	case spec.Band:
		pane, site = `""`, ""
	}
	var reads []string
	for name := range v.Reads {
		if strings.HasPrefix(name, "state") || strings.HasPrefix(name, "saved") || name == plan.PanesRead || name == "session.draft" {
			reads = append(reads, name)
		}
	}
	slices.Sort(reads)
	s.demand.widths = s.demand.widths || v.HasOptional
	return underLine(v.Pos, object(
		"id", text(v.ID), "line", line(v.Pos), "pane", pane, "site", site, "title", title, "refresh", s.formulaOf(v.Refresh, s.value),
		"restsWhenHidden", flag(v.RestsWhenHidden), "width", strings.TrimPrefix(strconv.Itoa(v.Width), "0"), "fit", s.useIf(v.HasOptional, "fitted"),
		"reads", cmp.Or(texts(reads), "[]"), "readsSession", flag(v.ReadsSession()), "when", s.conditions(v.Conditions), "show", list(each(v.Show, s.part)),
		"keys", unlessEmpty(objectOf(v.Keys, func(steps []*plan.Step) string { return listOf(steps, s.step) })), "onClose", listOf(v.OnClose, s.step),
	))
}

// builtParts are those that have a function in parts.js.
var builtParts = []string{"input", "select", "code", "diff", "image", "meter", "chart", "table", "grid", "original"}

func (s scope) part(p *plan.Part) string {
	var id, styles string
	if p.Do != nil {
		id = fmt.Sprintf("%s-%d-%d", s.Name, p.Pos.Line, p.Pos.Col)
	}
	if len(p.Args) > 0 {
		styles = s.formula(func() string {
			return block("{", each(p.Args, func(arg plan.Arg) string {
				s.demand.widths = s.demand.widths || p.Kind == spec.CellKind && arg.Name == "text"
				return "..." + s.call("readKey", line(arg.Pos), quote(arg.Name), s.use(cmp.Or(spec.KeyOf(p.Kind, arg.Name).Twin, arg.Name+"Style")), s.value(arg.Value))
			}), "}", " ")
		})
	}
	return object("line", line(p.Pos), "for", s.loop(p.Loop), "when", s.conditions(p.Conditions), "kind", quote(p.Kind),
		"styles", styles, "children", listOf(p.Children, s.part), "else", listOf(p.Else, s.part), "id", text(id), "do", listOf(p.Do, s.step),
		"build", s.useIf(slices.Contains(builtParts, p.Kind), p.Kind+"Part"))
}
