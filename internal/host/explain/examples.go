package explain

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Examples are those of one rule that may refuse or ask about a tool call.
type Examples struct {
	// Rule is its name in decisions. Mod is set for one of a mod that is used.
	Rule string `json:"rule"`
	Mod  string `json:"mod,omitempty"`
	Line int    `json:"line"`
	// Entry is the line under use that brings that mod in.
	Entry int `json:"entry,omitempty"`
	// Verb says what it does to those calls: stops, asks about or warns of.
	Verb string `json:"verb"`
	// Stops has calls that it is about, and Everyday the ordinary ones that it would stop too.
	Stops    []string `json:"stops"`
	Everyday []string `json:"everyday"`
	// Misses has other ways to the same ends, which no rule of the mod stops.
	Misses []Miss `json:"misses"`
	// Branch is the git branch that the calls are taken to be made on, if the rule names one.
	Branch string `json:"branch,omitempty"`
}

// A Miss has the calls that get through to one Goal.
type Miss struct {
	Goal  string   `json:"goal"`
	Calls []string `json:"calls"`
}

// A Survey has the Examples of each of a mod's rules.
type Survey []*Examples

// A surveyor puts made-up calls before one engine, and notes which rules stop each.
type surveyor struct {
	explainer
	// rules has those of the hooks that count, by their place in Hooks.
	rules    map[int]*Examples
	stoppers []*Examples
	known    map[string][]*Examples
	// told has the misses that some rule lists already.
	told map[string]bool
	// branch is the one that is taken to be checked out. Without one, the working folder is as it is.
	branch string
}

// TakeSurvey works out examples for a valid mod, with options written as NAME=VALUE. Nothing is run.
func TakeSurvey(mod *modfile.Mod, options []string) (Survey, error) {
	settings, err := modfile.Settings([]*modfile.Mod{mod}, options)
	if err != nil {
		return nil, err
	}
	s := &surveyor{rules: map[int]*Examples{}, known: map[string][]*Examples{}, told: map[string]bool{}}
	hello := modfile.Alone(mod).Hello(settings)
	if err := cmp.Or(modfile.Alone(mod).CheckSettings(settings), s.listHooks(hello.Mods)); err != nil {
		return nil, err
	}
	survey := Survey{}
	for i, h := range s.Hooks {
		if h.outline.Refuses && slices.ContainsFunc(h.outline.Events, func(e *lang.Event) bool { return e == lang.ToolCall || e == lang.ToolCheck }) {
			s.rules[i] = &Examples{Rule: h.outline.Rule(h.Mod, h.Mod), Mod: h.Mod, Line: h.Line, Verb: verbs[protocol.Deny], Stops: []string{}, Everyday: []string{}, Misses: []Miss{}}
			survey = append(survey, s.rules[i])
		}
	}
	if len(survey) == 0 {
		return survey, nil
	}
	hello.Traces, hello.IsPast, hello.Zone = true, true, time.Local
	s.driver = host.Driver{Actions: actions.All(), Handlers: append(s.repository(), s.handlers()...), Now: time.Now, Kept: map[string]string{}, OnNote: s.noteDecision}
	s.ownTools = lang.ToolName(hello.Plugin, "")
	s.driver.Start(*hello)
	common := goalsWith(nil)
	for i, member := range hello.Mods {
		outline, _ := interp.NewEngine(actions.All()).Outline(hello.Plugin, member) // It has just been described.
		filters := map[int]map[string][]string{}
		for _, h := range outline.Hooks {
			filters[h.Line] = h.Filters
		}
		for at := s.firstHooks[i]; at < append(s.firstHooks, len(s.Hooks))[i+1]; at++ {
			if rule := s.rules[at]; rule != nil {
				rule.Entry = mod.Members()[i].Entry.Line
				s.examine(rule, filters[rule.Line], common)
			}
		}
	}
	everyday := everydayCalls()
	for _, rule := range survey {
		s.branch = rule.Branch
		for _, call := range everyday {
			if slices.Contains(s.judge(call), rule) && !slices.Contains(rule.Stops, describe(call)) {
				rule.Everyday = append(rule.Everyday, describe(call))
			}
		}
	}
	return survey, s.driver.Err
}

// repository makes the working folder one that has the branch checked out.
func (s *surveyor) repository() host.Handlers {
	cwd, _ := os.Getwd() // Without one, no path is in it.
	gitDir := path.Join(filepath.ToSlash(disk.RealPath(cwd)), ".git")
	return host.Handlers{
		host.Give(func(op protocol.Stat) *protocol.FileInfo {
			if s.branch != "" && op.Path == gitDir {
				return &protocol.FileInfo{RealPath: gitDir, Kind: protocol.Folder}
			}
			return host.Stat(op.Path)
		}),
		host.Handle(func(op protocol.ReadFile) (any, error) {
			if s.branch != "" && op.Path == gitDir+"/HEAD" {
				return "ref: refs/heads/" + s.branch, nil
			}
			return host.ReadFile(op.Path)
		}),
	}
}

var verbs = map[protocol.Decision]string{protocol.Deny: "stops", protocol.Ask: "asks about", protocol.Warned: "warns of"}

func (s *surveyor) noteDecision(note protocol.Note) {
	rule := s.rules[s.firstHooks[note.Mod]+note.Hook]
	if rule == nil || verbs[note.Decision] == "" || slices.Contains(s.stoppers, rule) {
		return
	}
	s.stoppers = append(s.stoppers, rule)
	if len(rule.Stops) == 0 || note.Decision == protocol.Deny {
		rule.Verb = verbs[note.Decision]
	}
}

// judge gives the rules that would refuse a call or ask about it, also if they only warn.
func (s *surveyor) judge(call fields) []*Examples {
	key := s.branch + plainjson.Compact(call)
	if _, isKnown := s.known[key]; !isKnown {
		s.stoppers = nil
		_, _ = s.raise(Event{lang.ToolCall.Name, maps.Clone(call)}, nil) // The driver keeps an error of the engine's.
		s.known[key] = s.stoppers
	}
	return s.known[key]
}

// examine tries the goals that a rule's filters name, or failing those the common ones, or last its own patterns.
func (s *surveyor) examine(rule *Examples, filters map[string][]string, common []goal) {
	if branches := firstItems(filters, "branch"); len(branches) > 0 {
		rule.Branch = instanceOf(branches[0], "example")
	}
	s.branch = rule.Branch
	for _, goals := range [][]goal{goalsFor(filters), common, instancesOf(filters)} {
		for _, g := range goals {
			s.tryGoal(rule, g)
		}
		if len(rule.Stops) > 0 {
			return
		}
	}
}

// tryGoal counts a goal as the rule's if that stops the usual way to it, or two others.
func (s *surveyor) tryGoal(rule *Examples, g goal) {
	var stopped, missed []string
	for _, call := range g.calls {
		if rules := s.judge(call); len(rules) == 0 {
			missed = append(missed, describe(call))
		} else if slices.Contains(rules, rule) {
			stopped = append(stopped, describe(call))
		}
	}
	if g.isNamed && len(stopped) < 2 && !slices.Contains(s.judge(g.calls[0]), rule) || stopped == nil {
		return
	}
	rule.Stops = append(rule.Stops, slices.DeleteFunc(stopped, func(text string) bool { return slices.Contains(rule.Stops, text) })...)
	if key := fmt.Sprint(missed); missed != nil && !s.told[key] && !slices.ContainsFunc(rule.Misses, func(m Miss) bool { return m.Goal == prose.Line(g.title) }) {
		s.told[key] = true
		rule.Misses = append(rule.Misses, Miss{prose.Line(g.title), missed})
	}
}

// Format writes the survey for a person, with the first few of each list.
func (s Survey) Format(style report.Style) string {
	const most = 5
	if len(s) == 0 {
		return "This mod has no rule about tool calls. To see what it makes of a prompt or another event, give --prompt or --event.\n"
	}
	var out strings.Builder
	list := func(heading string, calls []string) {
		if len(calls) > 0 {
			fmt.Fprintf(&out, "  %s\n    %s\n", heading, strings.Join(calls[:min(len(calls), most)], "\n    "))
		}
		if len(calls) > most {
			fmt.Fprintln(&out, style.Dim(fmt.Sprintf("    and %d more", len(calls)-most)))
		}
	}
	for _, rule := range s {
		fmt.Fprintln(&out, style.Bold("The rule "+prose.Line(strings.Replace(rule.Rule, "line ", "on line ", 1))))
		if len(rule.Stops)+len(rule.Everyday) == 0 {
			fmt.Fprintln(&out, style.Doubtful("  It stops none of the calls that modctl has tried, as things stand at the start of a session. Try one of your own, with --bash or --event."))
		}
		if rule.Branch == "" {
			list("It "+rule.Verb+":", rule.Stops)
		} else {
			list("On the branch "+prose.Line(rule.Branch)+", it "+rule.Verb+":", rule.Stops)
		}
		for _, miss := range rule.Misses[:min(len(rule.Misses), most)] {
			list(style.Doubtful("These other ways to "+miss.Goal+" get through:"), miss.Calls)
		}
		list(style.Doubtful("It "+rule.Verb+" this everyday work too:"), rule.Everyday)
		fmt.Fprintln(&out)
	}
	return out.String() + "These calls are made up, and are judged as in this folder. No filter sees inside a script that Claude writes and then runs.\n" +
		"A mask or a restore acts after a call, and is not counted here.\n"
}
