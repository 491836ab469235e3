package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/modctl/modctl/interp/internal/check/exprs"
	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/interp/spec/checks"
	"github.com/modctl/modctl/interp/yamltree"
)

func (c *checker) views(root *yamltree.Node) {
	for _, pair := range c.entries(root, "views") {
		c.label(pair.Key, "a view's name")
		if c.group(pair.Value, spec.View, misplacedInView) {
			c.view(pair.Key, pair.Value)
		} else {
			c.define(lang.Pane, pair.Key.Text)
		}
	}
}

func misplacedInView(key string) string {
	if spec.FindPartKind(key) != nil {
		return key + ` belongs in a part, under "show:".`
	}
	return ""
}

var viewType = lang.ObjectOf(lang.Number.Field("width", "How many columns it has."), lang.Number.Field("height", "How many lines it has room for."))

func (c *checker) view(name, n *yamltree.Node) {
	site := spec.FindSite(c.choice(n, spec.View, "in"))
	v := &plan.View{
		Hook:    &plan.Hook{Hook: lang.Hook{ID: name.Text, Pos: name.Pos}},
		Site:    site.Name,
		Refresh: c.period(n, "refresh", shortestPeriod),
		Reads:   map[string]bool{},
		Keys:    map[string][]*plan.Step{},
	}
	c.noteUse("views", name.Pos)
	c.noteUse("in: "+site.Name, name.Pos)
	at := c.topOfHook(&Hook{Hook: v.Hook})
	v.Title = c.shownText(n, "title", plan.Const{Value: name.Text}, at.scope)
	outside := at.snapshot()
	at.scope.Reads, at.viewSite = v.Reads, site
	at.scope.Declare("view", viewType)
	if !site.IsOwn() {
		at.scope.Declare("e", c.kept.afterRewrites(siteType(site)))
		c.can("see and redraw", siteSubjects[site.Name])
	}
	c.keepSpot(n, false, at)
	v.Conditions = c.inProjects(c.conditions(n, at.scope), at.scope)
	v.RestsWhenHidden = v.Refresh != nil && !v.ReadsSession() && !slices.ContainsFunc(slices.Concat(v.When, v.Unless), readsClockOrHost)
	v.Show = c.parts(n.Get("show"), "show", false, at)
	v.HasOptional = hasOptional(v.Show)
	if width := c.get(n, "width", yamltree.Scalar); width != nil {
		var err error
		if v.Width, err = strconv.Atoi(width.Text); err != nil || v.Width < 1 || v.Width > 255 {
			c.wrongValue(width.Pos, "width", fmt.Errorf(messages.OutOfRange, width.Text, 1, 255))
		}
	}
	c.viewKeys(v, n, outside)
	if steps := n.Get("on_close"); steps != nil {
		v.OnClose = c.viewSteps(steps, "on_close", lang.PaneClosed, outside)
		c.noteUse("on_close", steps.Pos)
	}
	c.checkSite(v, n, site)
	maps.Copy(c.scope.Reads, v.Reads)
	c.Plan.Views = append(c.Plan.Views, v)

	c.needs(protocol.Redraw{})
	for _, event := range lang.Events() {
		if event.Is(lang.ChangesSession) && v.ReadsSession() {
			c.listen(event.Name)
		}
	}
	if v.Reads["session.draft"] {
		c.listen(lang.PromptEdit.Name, lang.PromptSubmit.Name)
	}
	if v.Reads[plan.PanesRead] {
		c.noteUse(plan.PanesRead, name.Pos)
	}
	c.Plan.HasBand = c.Plan.HasBand || site.Name == spec.Band
	if site.Name == spec.Pane {
		c.Plan.Panes = append(c.Plan.Panes, v.ID)
		c.define(lang.Pane, v.ID)
	}
}

// siteSubjects name the sites under "It can".
var siteSubjects = map[string]string{
	"user-message": "your prompts", "assistant-message": "Claude's answers", spec.ToolCall: "Claude's tool calls", spec.ToolGroup: "Claude's tool calls",
	spec.ToolResult: "the results of Claude's tool calls", spec.CommandOutput: "what slash commands print", "mode": "the labels of the session's modes",
	"turn-end": "the line that closes a turn", "spinner": "the spinner", "footer": "the hints beneath the prompt", spec.Permission: "what stands above a permission dialog",
}

// siteType is that of e in a view.
func siteType(site spec.Site) lang.Type {
	e := lang.ObjectOf(rawField)
	if site.IsAboutTool {
		e, _ = eventTypes([]*lang.Event{lang.ToolCall}, Tools{})
		e.Fields = slices.DeleteFunc(e.Fields, func(f lang.Field) bool { return f.Name == "agentId" || slices.Contains(lang.WorkedOutFields(), f.Name) })
	}
	return lang.ObjectOf(site.Fields...).Or(e)
}

// checkSite reports what Claude Code would ignore where the view stands.
func (c *checker) checkSite(v *plan.View, n *yamltree.Node, site spec.Site) {
	for key, fits := range map[string]bool{"keys": site.IsOwn(), "on_close": site.Name == spec.Pane, "width": site.Name == spec.Pane, "title": site.IsOwn()} {
		if !fits && n.Get(key) != nil {
			c.Problems.Errorf(n.KeyPos(key), checks.MisplacedKey, "%s would do nothing in a view in %s", key, site.Name).Hintf("It works in a pane.")
		}
	}
	hides := func(earlier *plan.View) bool {
		return earlier.Site == v.Site && earlier.IsEmpty() && hidesOthers(earlier.Show)
	}
	if i := slices.IndexFunc(c.Plan.Views, hides); i >= 0 && !site.IsOwn() && site.Name != spec.Permission {
		c.Problems.Warnf(v.Pos, checks.Unreachable, "this never shows, as the view %s always takes its place", c.Plan.Views[i].ID).Hintf(`Give that one a when, or the part "original: true".`)
	}
	if site.Name != spec.Permission || len(v.Show) == 0 {
		return
	}
	// The dialog always stands beneath the view.
	if last := v.Show[len(v.Show)-1]; last.Kind == "original" {
		v.Show = v.Show[:len(v.Show)-1]
	}
	if hasPart(v.Show, "original") {
		c.Problems.Errorf(n.KeyPos("show"), checks.MisplacedKey, "Claude Code draws nothing beside or beneath the permission dialog").Hintf("Make original the last part, or leave it out.")
	}
}

func hasOptional(parts []*plan.Part) bool {
	return slices.ContainsFunc(parts, func(p *plan.Part) bool {
		return hasOptional(p.Children) || hasOptional(p.Else) || slices.ContainsFunc(p.Args, func(arg plan.Arg) bool { return arg.Name == "optional" })
	})
}

func hidesOthers(parts []*plan.Part) bool {
	return !hasPart(parts, "original") && slices.ContainsFunc(parts, func(p *plan.Part) bool { return p.IsEmpty() && p.Loop == nil })
}

// viewSteps checks the steps that run when the person uses a view, as by pressing a button.
func (c *checker) viewSteps(n *yamltree.Node, key string, event *lang.Event, at place) []*plan.Step {
	inner := place{hook: &Hook{Hook: &plan.Hook{Hook: lang.Hook{Events: []*lang.Event{event}}}}, scope: at.scope.Nested(), conditional: true}
	inner.scope.Reads = c.scope.Reads
	return c.steps(n, key, inner)
}

// shownText checks a key whose text a person or Claude gets to see.
func (c *checker) shownText(group *yamltree.Node, key string, whenAbsent plan.Value, scope *exprs.Scope) plan.Value {
	n := group.Get(key)
	if n == nil {
		return whenAbsent
	}
	value, _ := c.value(n, &lang.Key{Form: lang.TextForm}, key, scope)
	return value
}

// readsClockOrHost reports whether an expression calls a function that reads the clock or asks the host.
func readsClockOrHost(e *plan.Expr) bool {
	return slices.ContainsFunc(eval.Functions(), func(f *eval.Function) bool { return e.Uses[f.Name] && (f.ReadsClock || f.Ops != nil) })
}
