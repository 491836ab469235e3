package engine

import "github.com/modctl/modctl/interp/protocol"

// newRoute gives a handler that hands an event to the first of some hooks that it concerns, with the rest of them beneath that.
func newRoute(hooks []*hook, beneath handler) handler {
	return func(r *run) outcome {
		for i, h := range hooks {
			if concerned, err := h.concerns(r); !r.task.cancelled && (concerned || err != nil) {
				return h.handle(r, err, newRoute(hooks[i+1:], beneath))
			}
			h.note(r, protocol.Note{})
		}
		return beneath(r)
	}
}
