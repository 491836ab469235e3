package hookinstall

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// Argv is what the client runs.
func (p Place) Argv() []string {
	return []string{p.Program(), "hook", "--host", p.Client.Name, "--from", p.Dir, "--timeout", lang.FormatDuration(patience)}
}

// Command is Argv for a shell.
func (p Place) Command() string {
	words := p.Argv()
	for i, word := range words {
		words[i] = prose.ShellWord(word)
	}
	return strings.Join(words, " ")
}

type entry struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int64  `json:"timeout"`
}

func (p Place) entryFor(event cmdhook.Event) entry {
	e := entry{Type: "command", Command: p.Command(), Timeout: int64((patience + 10*time.Second) / p.Client.TimeoutUnit)}
	if event.EndsSession() {
		e.Timeout = int64(endPatience / p.Client.TimeoutUnit)
	}
	if p.Client == cmdhook.Gemini {
		e.Name = HookName
	}
	return e
}

// entries returns those of an event that install has written, wherever the folder was then.
func (s *settings) entries(event string) (found []entry) {
	for _, group := range elements(member(member(&s.tree, "hooks"), event)) {
		for _, item := range elements(member(&group, "hooks")) {
			if e, ok := s.ownEntry(item); ok {
				found = append(found, e)
			}
		}
	}
	return found
}

// ownEntry knows one by its program, which lies in the folder that it is told to read.
func (s *settings) ownEntry(item hujson.Value) (e entry, ok bool) {
	ok = decode(item, &e)
	program, rest, _ := strings.Cut(e.Command, " hook --host "+s.Client.Name+" --from ")
	dir, _, _ := strings.Cut(rest, " --timeout ")
	return e, ok && dir != "" && strings.Trim(program, "'") == filepath.Join(strings.Trim(dir, "'"), programName)
}

func (s *settings) removeEntries(event string) {
	removeElements(member(member(&s.tree, "hooks"), event), func(group hujson.Value) bool {
		items := member(&group, "hooks")
		had := len(elements(items))
		removeElements(items, func(item hujson.Value) bool { _, ok := s.ownEntry(item); return ok })
		return had > 0 && len(elements(items)) == 0
	})
}
