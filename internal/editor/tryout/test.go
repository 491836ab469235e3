package tryout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/lang"
)

// placeholder stands for the scratch folder.
const placeholder = "(project)"

// unsteady matches what differs in the next run or in the real client: a path, a time, a date, a cost, a rule's line, or a new line.
var unsteady = lazy.Regexp(`\(project\)|\(mod \S+, rule |~|\d+:\d\d|\d{4}-\d\d|\$\d|\d+(\.\d+)?\s?m?s\b|\n`)

// steady gives the start of a text as a word, or "" when nothing of it can be relied on.
func steady(text string) string {
	if at := unsteady().FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	text = strings.TrimSpace(fmt.Sprintf("%.100s", text))
	if text == "" {
		return ""
	}
	return " " + script.Word(text)
}

// Test writes the session as a test of modFile, or else of the mod.yaml beside it, with a check for each thing that happened.
func (s *Session) Test(modFile string) string {
	lines := []string{"# Saved from modctl edit. Play it with: modctl test -v ."}
	if modFile != "" {
		lines = append(lines, "mod "+script.Word(modFile))
	}
	lines = append(lines, s.arrangements...)
	mark := ""
	for _, t := range s.Turns {
		// The real client cannot be made to wait that long, and all that follows may depend on it.
		if t.move.Kind == "time" && t.move.wait() > time.Minute {
			mark = "[sim] "
		}
		_, steps, _ := t.move.describe() // It has been played.
		lines = append(lines, "")
		for _, step := range steps {
			lines = append(lines, mark+step)
		}
		for i, check := range t.checks() {
			lines = append(lines, mark+[]string{"then ", "and "}[min(i, 1)]+check)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

var textChecks = map[session.Kind]string{
	session.Toast: "a toast shows", session.Fault: "the mod faults", session.Notice: "a notice shows",
	session.Printed: "the transcript shows", session.Draft: "the prompt box gets", session.Output: "the command prints",
}

func (t Turn) checks() (checks []string) {
	switch t.Verdict {
	case "denied":
		checks = append(checks, "it is denied"+steady(t.Reason))
	case "asked":
		checks = append(checks, "the person is asked"+steady(t.Reason))
	case "allowed":
		checks = append(checks, "it is allowed")
		if command := steady(t.rewritten["command"]); command != "" && t.move.Kind == "command" {
			checks = append(checks, "the tool ran"+command)
		} else if text := steady(t.rewritten["text"]); text != "" && t.move.Kind == "prompt" {
			checks = append(checks, "claude is told"+text)
		}
	}
	status := ""
	for _, h := range t.news {
		isOptional := h.Kind == session.Toast || h.Kind == session.Notice
		switch text := steady(h.Text); {
		case h.Kind == session.Fault:
			checks = append(checks, textChecks[h.Kind])
		case len(checks) >= mostShown && h.Kind != session.Status:
		case h.Kind == session.Status && h.Text == "":
			status = "the status line is empty"
		case h.Kind == session.Status && text != "":
			status = "the status line shows" + text
		case h.Kind == session.Status:
			status = ""
		case h.Kind == session.Row:
			row, _ := lang.ParseJSON([]byte(h.Text)) // The engine has written it.
			fields, _ := lang.Entries(row)
			checks = append(checks, "a row is recorded "+script.Word(lang.Format(fields["event"])))
		case h.Kind == session.Started:
			checks = append(checks, "program "+script.Word(h.Launch.Name())+" ran")
		case textChecks[h.Kind] != "" && (text != "" || isOptional):
			checks = append(checks, textChecks[h.Kind]+text)
		}
	}
	if status != "" {
		checks = append(checks, status)
	}
	for _, view := range t.views {
		// Its first word, as the width decides how the rest is laid out.
		if first := firstWord().FindString(view.Text); first != "" {
			checks = append(checks, "the "+view.Site+" shows "+script.Word(first))
		}
	}
	if t.move.Kind != "start" && !slices.ContainsFunc(t.news, func(h *session.Happening) bool { return h.Kind == session.Toast }) {
		checks = append(checks, "no toast shows")
	}
	return checks
}

var firstWord = lazy.Regexp(`\pL+`)
