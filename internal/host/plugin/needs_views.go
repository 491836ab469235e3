package plugin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
)

// hooking is the need for a hook that hands an event to a function of the runtime, with more arguments after the usual ones.
func hooking(event, matcher, function string, more ...string) need {
	args := strings.Join(append([]string{"bridge, host($), e, next"}, more...), ", ")
	return need{hooks: []string{fmt.Sprintf("on(%q, %s, ($, e, next) => %s(%s))", event, matcher, function, args)}, imports: []string{function}}
}

func component(name string) string { return fmt.Sprintf("{ component: %q }", name) }

// viewNeeds are those for drawing, and for what the person does in a view.
func viewNeeds(pack *modfile.Pack) (all []need) {
	has := func(names ...string) bool { return pack.Uses(nil, names...) }
	hasLayout := has("layout", "part: original")
	for _, site := range spec.Sites {
		switch {
		case !has("in: " + site.Name):
		case site.IsOwn():
			all = append(all, hooking(lang.Draw.Name, component(site.Component), "drawSite"))
			if has("keys") {
				all = append(all, hooking(lang.KeyPress.Name, component(site.Component), "takeKey", "workForKey"), need{imports: []string{"workForKey"}})
			}
		default:
			all = append(all, hooking(lang.Draw.Name, component(site.Component), "drawAtSite", strconv.Quote(site.Name)))
		}
	}
	if has("in: " + spec.ToolCall) {
		all = append(all, hooking(lang.Draw.Name, component(spec.FindSite(spec.ToolGroup).Component), "unfoldCalls"))
	}
	if has("ask") {
		all = append(all, hooking(lang.Draw.Name, component(spec.FindSite(spec.Permission).Component), "drawReason"), calling(elementsCall))
	}
	for drawer := range strings.FieldsSeq("linkElement buttonElement inputElement selectElement markdownElement codeElement diffElement imageElement originalElement") {
		if kind := strings.TrimSuffix(drawer, "Element"); has("part: " + kind) {
			all = append(all, need{drawers: []string{kind + ": " + drawer}, imports: []string{drawer}})
		}
	}
	if slices.ContainsFunc(triggers(pack), func(t lang.Trigger) bool { return t.Event == lang.ClassicSessionStart.Name }) && has("views") {
		// A company withholds the classic events that tell of these changes to the session.
		all = append(all, hooking(sessionLoad, "{}", "redrawAfter"), hooking(lang.CommandRun.Name, `{ command: ["compact", "model"] }`, "redrawAfter"))
	}
	if hasLayout {
		all = append(all, need{extras: []string{"layOut: layOutElement"}, imports: []string{"layOutElement"}})
	}
	return slices.Concat(all, paneNeeds(pack), draftNeeds(pack), shortcutNeeds(pack))
}

// draftNeeds keep a view of the prompt box up to date.
func draftNeeds(pack *modfile.Pack) []need {
	if !pack.Has(func(m *lang.Manifest) bool {
		return m.ReadsField("session", "draft") && slices.Contains(m.Ops, protocol.Redraw{}.Op())
	}) {
		return nil
	}
	return []need{
		hooking("prompt.change", "{}", "followDraft"),
		hooking("prompt.fill", "{}", "followDraft"), // The desktop app raises no prompt.change.
		{calls: []string{sleepCall}, observers: []string{"Edits"}},
	}
}

func paneNeeds(pack *modfile.Pack) (all []need) {
	var ids []string
	for _, member := range pack.Members() {
		for _, pane := range member.Manifest.Panes {
			ids = append(ids, lang.PaneID(member.Name, pane))
		}
	}
	matcher := "{ id: " + plainjson.Compact(ids) + " }"
	if ids != nil && followsPanes(pack) {
		all = append(all, hooking(lang.PaneClosed.Name, matcher, "followPane"), opNeeds[protocol.Panes{}.Op()])
	}
	return all
}

func followsPanes(pack *modfile.Pack) bool { return pack.Uses(nil, "on_close", "panes") }

// shortcutNeeds name the keys, so that Claude Code keeps all the others that are typed from the plugin.
func shortcutNeeds(pack *modfile.Pack) []need {
	names := pack.Gather(func(m *lang.Manifest) (names []string) {
		for key := range m.Shortcuts {
			name := strings.NewReplacer("ctrl+", "", "alt+", "", "shift+", "", "enter", "return").Replace(key)
			names = append(names, name)
			if strings.Contains(key, "shift+") {
				names = append(names, strings.ToUpper(name))
			}
		}
		return names
	})
	if len(names) == 0 {
		return nil
	}
	matcher := `{ component: "Prompt", key: ` + plainjson.Compact(slices.Compact(slices.Sorted(slices.Values(names)))) + " }"
	return []need{hooking(lang.KeyPress.Name, matcher, "takeKey", "workForShortcut"), {imports: []string{"workForShortcut"}}}
}
