package engine

import (
	"fmt"
	"strings"

	"github.com/modctl/modctl/interp/internal/eval"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// offer declares the mod's commands and tools whose conditions hold.
func (m *mod) offer(t *task) {
	for _, h := range m.hooks {
		if h.Offer == nil {
			continue
		}
		f := newFrame(h, runWithoutEvent(t, h.Events[0]))
		offered, err := f.declare()
		if h.withdrawn = !offered; err != nil {
			f.recover(err, false)
		}
	}
}

func (f *frame) declare() (offered bool, err error) {
	offer := f.hook.Offer
	if failing, err := eval.Failing(offer.Conditions, f.vars); failing != nil {
		return false, err
	}
	text, err := eval.Value(offer.Description, f.vars)
	if err != nil {
		return false, err
	}
	description := strings.TrimSpace(f.hook.mod.Mask(lang.Format(text)))
	var hint any
	if offer.Hint != nil {
		if hint, err = eval.Value(offer.Hint, f.vars); err != nil {
			return false, err
		}
	}
	var op protocol.Op = protocol.Command{
		Name: offer.Name, Description: strings.Join(strings.Fields(description), " "), Immediate: offer.Immediate,
		Hint: strings.Join(strings.Fields(f.hook.mod.Mask(lang.Format(hint))), " "),
	}
	if offer.Input != nil {
		op = protocol.Tool{Name: offer.Name, Description: description, Input: offer.Input}
	}
	if err := f.Call(op, nil); err != nil {
		return false, &fault{f.hook.Pos, op.Op(), fmt.Errorf(messages.OfferFailed, op.Op(), err)}
	}
	return true, nil
}

// isCalled reports whether an event is for the hook's command or tool.
func (h *hook) isCalled(r *run) bool {
	given, wanted := r.fields["command"], h.Offer.Name
	if h.Offer.Input != nil {
		given, wanted = r.tool(), lang.ToolName(h.mod.engine.plugin, wanted)
	}
	if given != wanted && r.Explains() {
		r.Because("it is %s, and this is %s", wanted, given)
	}
	return given == wanted && !h.withdrawn
}

// allowOwnTool spares the person a dialog for a tool that they have installed. Their rules still hold.
func (m *mod) allowOwnTool(r *run) {
	for _, name := range m.Tools {
		if r.event == lang.ToolCheck && r.tool() == lang.ToolName(m.engine.plugin, name) {
			r.advise(protocol.Verdict{Decision: protocol.Allow, Reason: fmt.Sprintf(messages.OwnToolAllowed, m.Name)})
		}
	}
}

// serve runs a command or tool, which always ends in an answer.
func (f *frame) serve() (*protocol.Verdict, error) {
	silence := ""
	if schema := f.hook.input; schema != nil {
		input, _ := f.fields["input"].(map[string]any)
		_ = schema.ApplyDefaults(&input) // Validate names whatever is wrong with it.
		if err := schema.Validate(lang.Normalize(input)); err != nil {
			why := strings.NewReplacer("validating root: ", "", "validating /properties/", "").Replace(err.Error())
			return &protocol.Verdict{Decision: protocol.Deny, Reason: f.hook.mod.Mask(fmt.Sprintf(messages.InputMisfits, why))}, nil
		}
		silence = "Done."
	}
	verdict, err := f.steps(f.hook.Do)
	if verdict == nil && err == nil {
		verdict = &protocol.Verdict{Decision: protocol.Reply, Reason: silence}
	}
	return verdict, err
}
