package actions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

func call() *lang.Action {
	private := lang.Text.Type().Tainted(lang.Private)
	return &lang.Action{
		Name:  "call",
		Title: "Use one of Claude's tools",
		Doc: "Calls one of Claude's tools, or a connector's, as Claude would. The person's permissions and every other rule hold for the call, and Claude does not see it. " +
			"If the call fails, that is a fault, unless the step names its result with as. Then the rule goes on, and later steps can look at ok.",
		Example: `commands:
  ticket:
    do:
      - call:
          tool: mcp__tickets__get
          input:
            id: ${{ e.args }}
        as: found
      - reply: ${{ found.json.title ?? found.error }}`,
		Keys: []lang.Key{
			{Name: "tool", Can: "call, under your permissions, the tool", Required: true, Doc: "Its name, such as Read or mcp__CONNECTOR__TOOL."},
			{Name: "input", Label: "Arguments", Form: lang.ValueForm, Doc: "Its arguments, each under its name."},
		},
		Result: new(lang.ObjectOf(
			lang.Switch.Field("ok", "It ran and did not fail."),
			private.Named("text", "The result, as Claude would read it."),
			lang.Type{Taint: lang.Private}.Named("json", "text read as JSON; nil when it is not JSON."),
			private.Named("error", "What went wrong, in words."),
		)),
		Ops:   []protocol.Op{protocol.CallTool{}},
		Check: checkCall,
		Run:   runCall,
	}
}

var errNoArguments = errors.New(messages.InputIsNoGroup)

func checkCall(site *lang.Site) {
	warnAtExit(site, "no tool runs any more")
	input := cmp.Or(site.Key("input"), new(lang.Given))
	if kind := input.Type.Kind; kind != lang.Object && kind != lang.Unknown {
		site.Errorf(input.ValuePos, checks.WrongType, "%s", errNoArguments)
	}
	name := site.Known.Text("tool")
	tool, isKnown := lang.FindTool(name)
	switch nearest, isSlip := prose.Nearest(name, lang.ToolNames()); {
	case name == "" || strings.HasPrefix(name, "mcp__") && strings.Count(name, "__") > 1:
	case name == "Glob" || name == "Grep":
		site.Warnf(site.Key("tool").ValuePos, checks.UnknownTool, "most builds of Claude Code have no %s, as they search through the shell", name).
			Hintf("Use files(…) for names, or spawn for grep.")
	case isKnown && tool.Name == name:
		arguments := lang.ObjectOf(tool.Inputs...).FieldNames()
		for _, given := range input.Type.FieldNames() {
			if !slices.Contains(arguments, given) {
				site.Warnf(input.ValuePos, checks.UnknownField, "%s has no argument %s", name, given).Hintf("It has %s.", cmp.Or(prose.And(arguments), "none"))
			}
		}
	case isSlip:
		pos := site.Key("tool").ValuePos
		site.Errorf(pos, checks.UnknownTool, "there is no tool %q", name).Hintf("Did you mean %s?", nearest).Replace(pos, name, nearest)
	default:
		site.Warnf(site.Key("tool").ValuePos, checks.UnknownTool, "modctl knows no tool %q", name).
			Hintf("A connector's tool is named mcp__SERVER__TOOL. To run a program, use spawn.")
	}
}

func runCall(step *lang.Step) (any, error) {
	given, _ := lang.ParseJSON([]byte(step.Mod.HideSecrets(lang.JSON(step.Args.Value("input"))))) // It has just been encoded.
	input, isGroup := given.(map[string]any)
	if !isGroup && given != nil {
		return nil, errNoArguments
	}
	op := protocol.CallTool{Tool: step.Args.Text("tool"), Input: map[string]any{}}
	maps.Copy(op.Input, input)
	defer step.IgnoreOwnCalls(op.Tool)()

	var called protocol.Called
	err := step.Task.Call(op, &called)
	text := step.Mod.HideSecrets(called.Text)
	switch {
	case err != nil:
		err = fmt.Errorf(messages.CallFailed, op.Tool, err)
	case called.Deny != nil:
		err = fmt.Errorf("%s was refused: %s", op.Tool, *called.Deny)
	case called.IsError:
		err = fmt.Errorf("%s failed: %s", op.Tool, prose.Clip(text, 500))
	}
	parsed, _ := lang.ParseJSON([]byte(text)) // Much is not JSON.
	return map[string]any{"ok": err == nil, "text": text, "json": parsed, "error": step.Mod.HideSecrets(errorText(err))}, err
}
