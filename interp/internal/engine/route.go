package engine

import (
	"slices"

	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/protocol"
)

// A route is one mod's hooks for one event.
type route struct {
	hooks   []*hook
	beneath handler
	// byTool has the places of the hooks for each tool that has been seen.
	byTool map[string][]int
}

func newRoute(hooks []*hook, beneath handler) handler {
	rt := &route{hooks: hooks, beneath: beneath, byTool: map[string][]int{}}
	return func(r *run) outcome { return rt.follow(r, rt.candidates(r)) }
}

// follow hands the event to the first of these hooks that it concerns, with the rest beneath that.
func (rt *route) follow(r *run, places []int) outcome {
	for n, place := range places {
		h := rt.hooks[place]
		concerned, err := h.concerns(r)
		if r.task.cancelled || !concerned && err == nil {
			h.note(r, protocol.Note{})
			continue
		}
		original := r.input
		return h.handle(r, err, func(r *run) outcome {
			if r.input == original {
				return rt.follow(r, places[n+1:])
			}
			// A rewritten event may concern other hooks.
			anew := rt.candidates(r)
			from, _ := slices.BinarySearch(anew, place+1)
			return rt.follow(r, anew[from:])
		})
	}
	return rt.beneath(r)
}

// candidates lists the places of the hooks that may concern an event, in order.
func (rt *route) candidates(r *run) []int {
	if r.Explains() {
		return rt.where(func(*hook) bool { return true })
	}
	forTool, known := rt.byTool[r.tool()]
	if !known {
		forTool = rt.where(func(h *hook) bool { return h.matchesTool(r) })
		if len(rt.byTool) < limits.MaxToolsKept {
			rt.byTool[r.tool()] = forTool
		}
	}
	return forTool
}

func (rt *route) where(wanted func(*hook) bool) (places []int) {
	for i, h := range rt.hooks {
		if wanted(h) {
			places = append(places, i)
		}
	}
	return places
}
