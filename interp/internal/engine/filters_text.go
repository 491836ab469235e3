package engine

import (
	"strings"

	"github.com/modctl/modctl/interp/internal/toolargs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func (h *hook) matchesText(r *run, m *match) (bool, error) {
	if !h.Has("contains") {
		return true, nil
	}
	text, what := h.textOf(r)
	text = strings.ToLower(text)
	var replaced *string
	for _, wanted := range h.Texts {
		lower := strings.ToLower(wanted)
		if !strings.Contains(text, lower) {
			continue
		}
		if replaced == nil {
			replaced = new(strings.ToLower(r.replacedText()))
		}
		if !strings.Contains(*replaced, lower) {
			r.because("contains: %q is in %s", wanted, what)
			return true, nil
		}
		r.because("contains: %q was there before", wanted)
	}
	if r.explains() && replaced == nil {
		r.because("contains: it wants %s, and that is not in %s", quoted(h.Texts), what)
	}
	m.lacksText = true
	return false, nil
}

// textOf gives the text in which contains looks, and what to call it.
func (h *hook) textOf(r *run) (text, what string) {
	switch {
	case !r.event.Is(lang.AboutTool):
		return lang.Format(r.fields["text"]), "the prompt"
	case r.isShell():
		return lang.Format(r.fields["command"]), "the command"
	case writtenBy[r.tool()] != "":
		return lang.Format(r.fields["written"]), "the new text"
	case h.tools != nil: // Otherwise a search for the text would count.
		return strings.Join(toolargs.Texts(arguments(r.event, r.raw())), "\n"), "the tool's arguments"
	}
	return "", "a command or an edit"
}

// replacedText is what an edit takes away.
func (r *run) replacedText() (text string) {
	switch r.tool() {
	case "Edit":
		return lang.Format(r.fields["old_string"])
	case "Write":
		_ = r.task.Call(protocol.ReadFile{Path: lang.Format(r.fields["path"])}, &text) // What cannot be read excuses nothing.
	}
	return text
}
