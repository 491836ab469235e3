package replay

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/modctl/modctl/internal/agent/claude/transcript"
	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/internal/text/secrets"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// longestStep is as long as a call may be to stand in its step. A longer one goes into a file of the test.
const longestStep = 400

// A savedTest is a session test that is being put together from examples.
type savedTest struct {
	// head has the lines that name the mods and set their options.
	head  []string
	steps []string
	files []txtar.File
}

// with returns the test with one more example, or says why a test cannot have it.
func (t savedTest) with(rule *Rule, e Example) (savedTest, error) {
	check, ok := map[protocol.Decision]string{protocol.Deny: "it is denied", protocol.Ask: "the person is asked", protocol.Warned: "it is only warned of"}[e.Outcome]
	if !ok || e.item.Kind != transcript.Call && e.Event != lang.PromptSubmit.Title() {
		return t, errors.New("only a refusal, a question or a warning on a tool call or a prompt can be saved")
	}
	t.steps = append(slices.Clip(t.steps), "", fmt.Sprintf("# %s, on %s.", rule.name(), e.Time.Format(time.DateOnly)))
	if branch := e.item.Branch; branch != "" && branch != "HEAD" && rule.hasBranch {
		t.steps = append(t.steps, "the branch is "+script.Word(branch))
	}
	move := "the person says " + script.Word(e.tidy(e.item.Text))
	if e.item.Kind == transcript.Call {
		move = t.call(e)
	}
	// A line number would change with the next edit.
	if rule.hook.ID != "" {
		check += " " + script.Word("rule "+rule.Rule+")")
	}
	t.steps = append(t.steps, move, "then "+check)
	if e.Fault != "" {
		t.steps = append(t.steps, "and the mod faults")
	}
	return t, nil
}

// tidy takes out the keys, the personal data, and the folders of this computer.
func (e Example) tidy(text string) string {
	text = withStandIns(secrets.Mask(text, nil, "card", "iban", "ssn"))
	if len(e.Project) > 1 {
		text = strings.NewReplacer(e.Project+"/", "", e.Project, ".").Replace(text)
	}
	if home, _ := os.UserHomeDir(); len(home) > 1 { // Without one, there is none to hide.
		text = strings.ReplaceAll(text, home, "~")
	}
	return text
}

// withStandIns replaces mail addresses and phone numbers with made-up ones, at which a rule still fires. An address keeps its domain, by which rules go.
func withStandIns(text string) string {
	var out strings.Builder
	done := 0
	for _, f := range secrets.Carried(text, []string{"email", "phone"}) {
		standIn := "+1 202 555 0100"
		if _, domain, isMail := strings.Cut(text[f.From:f.To], "@"); isMail {
			standIn = "someone@" + domain
		}
		out.WriteString(text[done:max(done, f.From)] + standIn)
		done = f.To
	}
	return out.String() + text[done:]
}

func (e Example) tidyAll(value any) any {
	switch v := value.(type) {
	case string:
		return e.tidy(v)
	case []any:
		for i := range v {
			v[i] = e.tidyAll(v[i])
		}
	case fields:
		for key := range v {
			v[key] = e.tidyAll(v[key])
		}
	}
	return value
}

func (t *savedTest) call(e Example) (step string) {
	input, _ := plainjson.ParseObject([]byte(e.item.JSON)) // The transcript's reader has checked it.
	e.tidyAll(input)
	words, isPlain := []string{"claude calls", script.Word(e.Tool)}, true
	for _, key := range slices.Sorted(maps.Keys(input)) {
		text, isText := input[key].(string)
		if e.Tool == "Bash" && key != "command" {
			delete(input, key)
			continue
		}
		words, isPlain = append(words, script.Word(key+"="+text)), isPlain && isText && text == prose.Line(text)
	}
	if e.Tool == "Bash" {
		words = []string{"claude runs", script.Word(lang.Format(input["command"]))}
	}
	if step = strings.Join(words, " "); isPlain && len(step) <= longestStep {
		return step
	}
	name := fmt.Sprintf("call-%d.json", e.Number)
	t.files = append(slices.Clip(t.files), txtar.File{Name: name, Data: plainjson.Indented(fields{"tool": e.Tool, "input": input})})
	return "claude makes the call in " + name
}

// bytes gives the test's file.
func (t savedTest) bytes() []byte {
	lines := slices.Concat([]string{"# Saved from modctl replay."}, t.head, t.steps)
	return txtar.Format(&txtar.Archive{Comment: []byte(strings.Join(lines, "\n") + "\n"), Files: t.files})
}
