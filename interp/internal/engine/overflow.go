package engine

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// An overflow is a tool's result that is too large for Claude to be sent. Claude Code
// has saved it to a file, whose path Claude gets, so what hooks do to the result must be done there too.
type overflow struct {
	path string
	// sent is the result as it came.
	sent map[string]any
	// isUnread means that the file is too large for the hooks to be shown.
	isUnread bool
}

var savedTo = lazy.Regexp(`\A(?:<persisted-output>\n|Error: result \()[^\n]{0,200}? saved to:? ([^\n]+[\\/]tool-results[\\/][\w-]+\.\w+)\.?(?:\n|\z)`)

// readOverflow puts the whole result in the place of its beginning, if a hook that waits may hide some of it.
func (r *run) readOverflow(beneath *protocol.Outcome) {
	sent := beneath.Result
	record, _ := sent["result"].(map[string]any)
	path := lang.Format(record["persistedOutputPath"])
	switch match := savedTo().FindStringSubmatch(lang.Format(sent["text"])); {
	case beneath.SavedTo != "":
		path = beneath.SavedTo
	case match != nil:
		path = match[1]
	case !r.isShell():
		return
	}
	if path == "" || !slices.ContainsFunc(r.waiting, func(f *frame) bool { return f.hook.ChangesResult }) {
		return
	}
	var whole *string
	err := r.task.Call(protocol.ReadFile{Path: path}, &whole)
	if r.overflow = (&overflow{path, sent, err != nil}); whole == nil {
		return
	}
	beneath.Result = merged(sent, map[string]any{"text": *whole})
	if record["stdout"] != nil {
		beneath.Result["result"] = merged(record, map[string]any{"stdout": *whole})
	} else if lang.KindOf(sent["result"]) == lang.Text {
		beneath.Result["result"] = *whole
	}
}

// writeOverflow brings the file into line with the verdict. If it cannot, Claude does not learn its path.
func (r *run) writeOverflow(done *protocol.Done) {
	o := r.overflow
	if o == nil || !done.Decision.Answers() && done.Result == nil && !o.isUnread {
		return
	}
	result := merged(o.sent, done.Result)
	record, _ := result["result"].(map[string]any)
	text := lang.Format(result["text"])
	if o.isUnread && record["stdout"] != nil {
		text = lang.Format(record["stdout"])
	}
	switch {
	case done.Decision.Answers():
		text = ""
	case o.isUnread:
		text += messages.ResultCut
	}
	if err := r.task.Call(protocol.WriteFile{Path: o.path, Text: text}, nil); err != nil && !done.Decision.Answers() {
		done.Verdict = protocol.Verdict{Decision: protocol.Deny, Reason: messages.ResultFileFailed}
	}
	// Claude gets as much as it would have.
	switch sent, _ := o.sent["result"].(map[string]any); {
	case done.Result == nil:
	case sent["stdout"] != nil && record != nil:
		head := prose.Clip(lang.Format(record["stdout"]), max(len(lang.Format(sent["stdout"])), 1))
		done.Result = map[string]any{"text": head, "result": merged(record, map[string]any{"stdout": head})}
	case strings.HasPrefix(lang.Format(o.sent["result"]), "Error: result ("):
		done.Result = nil
	}
}
