package filter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/names"
	"github.com/modctl/modctl/interp/internal/toolargs"
	"github.com/modctl/modctl/interp/lang"
)

// Connector finds the calls of an MCP server's tools.
var Connector = &Kind{
	Name: "connector", Label: "it uses the connector", Example: "gmail", About: "a tool",
	Doc:        `Only the tools of connectors, or MCP servers, that have this text anywhere in their name. "*" stands for all of them.`,
	NamesTools: true, ForConnectors: true, IsWhole: true,
	Compile: func(items []string) (Test, error) {
		patterns, err := CompileItems(items, "connector", names.Connector)
		return Test{Holds: func(e Event, _ *Match) (bool, error) {
			tool, _ := e.Call()
			server, _ := lang.SplitTool(tool)
			matched, by := names.List(patterns).Match(lang.Squeezed(server))
			switch {
			case server == "":
				e.Because("connector: %s is no connector's tool", tool)
			case matched:
				found(e, "connector", server, by)
			default:
				e.Because("connector: %s", miss(server, by, "has none of its words"))
			}
			return matched && server != "", nil
		}}, err
	},
}

// Does finds the calls that have an effect.
var Does = &Kind{
	Name: "does", Label: "the tool would", Example: "send", About: "a tool", Choices: lang.Effects,
	Doc:        "Only calls that would read, send, change or delete, which modctl mostly tells from the tool's name. When it cannot tell, as for any shell command, the call counts as change.",
	NamesTools: true, IsWhole: true,
	Compile: func(items []string) (Test, error) {
		patterns, err := CompileItems(items, "effect", names.Choice(lang.Effects))
		isNamed := func(effect string) bool { matched, _ := names.List(patterns).Match(effect); return matched }
		return Test{
			Holds: func(e Event, m *Match) (bool, error) {
				effects, isGuess := effectsOf(e)
				if m.IsGuess = isGuess && !isNamed(lang.Reads); isGuess {
					e.Because("does: the tool's name does not tell, so it counts as %s", prose.And(effects))
				} else {
					e.Because("does: this call would %s", prose.And(effects))
				}
				return slices.ContainsFunc(effects, isNamed), nil
			},
			Covers: func(e Event) bool {
				effects, _ := effectsOf(e)
				return len(slices.DeleteFunc(effects, isNamed)) == 0
			},
		}, err
	},
}

// effectsOf takes the client's word only where the name does not tell, since a server can claim anything.
func effectsOf(e Event) (effects []string, isGuess bool) {
	if effects, isGuess = toolargs.Effects(e.Call()); isGuess && e.IsReadOnly() {
		return []string{lang.Reads}, false
	}
	return effects, isGuess
}

// Recipient finds the people whom a call addresses.
var Recipient = &Kind{
	Name: "recipient", Label: "it goes to", Example: `"!firm.example"`, About: "a tool",
	Doc: "Only a connector's calls that go to somebody at these domains or addresses. Put ! before one to leave it out, so that !firm.example means anybody outside that domain. " +
		"A reply that names nobody counts as going outside.",
	NamesTools: true, ForConnectors: true, IsWhole: true,
	Compile: func(items []string) (Test, error) {
		patterns, err := CompileItems(items, "recipient", names.Recipient)
		return Test{Holds: recipients(patterns).holds, Covers: recipients(patterns).covers}, err
	},
}

type recipients names.List

func (r recipients) holds(e Event, m *Match) (holds bool, _ error) {
	var misses []string
	for _, address := range toolargs.Recipients(e.Call()) {
		matched, by := names.List(r).Match(address)
		who := cmp.Or(address, "somebody whom the call does not name")
		switch {
		case !matched:
			misses = append(misses, miss(who, by, "is none of its recipients"))
		case !holds:
			found(e, "recipient", who, by)
			m.Excerpt = func() string {
				if at := strings.LastIndexByte(address, '@'); at >= 0 {
					return "to somebody at " + address[at+1:]
				}
				return "to " + who
			}
		}
		if holds = holds || matched; matched && address != toolargs.Unnamed {
			m.Names = append(m.Names, address)
		}
	}
	if !holds {
		e.Because("recipient: %s", summary(misses, "the call goes to nobody"))
	}
	return holds, nil
}

func (r recipients) covers(e Event) bool {
	return !slices.ContainsFunc(toolargs.Recipients(e.Call()), func(address string) bool { matched, _ := names.List(r).Match(address); return !matched })
}
