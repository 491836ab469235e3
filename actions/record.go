package actions

import (
	"errors"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

// rowFields are in every row, beside event.
var rowFields = []string{"v", "t", "mod", "ver", "session", "project"}

func record() *lang.Action {
	return &lang.Action{
		Name:  "record",
		Title: "Keep a record",
		Can:   "keep records on your computer",
		Doc:   "Adds a row to the records on your computer, which modctl stats sums up. Rows hold kinds, counts and lengths, not what anybody wrote.",
		Example: `on: prompt.submit
do:
  - record:
      event: prompt
      length: ${{ len(e.text) }}`,
		Keys: []lang.Key{
			{Name: "event", Label: "Kind of row", Required: true, Doc: "The kind of row, such as force-push."},
			{Name: "include_text", Label: "Allow private text", Can: "keep text from prompts, commands or tools in its records", Form: lang.SwitchForm, Doc: "true lets the row hold text from prompts, commands, tools or the environment."},
		},
		Rest:  &lang.Key{Form: lang.ValueForm, Doc: "A field of the row."},
		Ops:   []protocol.Op{protocol.Record{}, protocol.Session{}},
		Check: checkRecord,
		Run:   runRecord,
	}
}

func checkRecord(site *lang.Site) {
	for _, field := range site.Given {
		switch {
		case slices.Contains(rowFields, field.Name):
			site.Errorf(field.Pos, checks.NameTaken, "every row already has a field %q", field.Name).Hintf("Choose another name.")
		case field.Type.DeepTaint()&lang.Private != 0 && !site.Known.Switch("include_text"):
			site.Errorf(field.ValuePos, checks.PrivateText, "this would keep text from a prompt, a command, a tool or the environment in the records").
				Hintf("Record its len(…) or hash(…) instead. If you do want the text, add \"include_text: true\" to the record.")
		}
	}
}

func runRecord(step *lang.Step) (any, error) {
	kind := strings.TrimSpace(step.Args.Text("event"))
	if kind == "" {
		return nil, errors.New(messages.EmptyRowKind)
	}
	fields := slices.DeleteFunc(slices.Clone(step.Args), func(arg lang.Arg) bool {
		return arg.Name == "event" || arg.Name == "include_text"
	})
	return nil, step.Mod.Record(step.Task, kind, fields)
}
