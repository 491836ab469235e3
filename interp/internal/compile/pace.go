package compile

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/yamltree"
	"github.com/modctl/modctl/interp/internal/exprs"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// shortestPeriod keeps a timer from spinning.
const shortestPeriod = 100 * time.Millisecond

// pace compiles how often a hook runs. keys counts the Keys given out so far.
func (c *compiler) pace(h *Hook, n *yamltree.Node, keys map[string]int) {
	h.Every, h.Cooldown = c.period(n, "every", shortestPeriod), c.period(n, "cooldown", 0)
	h.Once = Once(c.choice(n, spec.Hook, "once"))
	switch {
	case h.Once == OncePerTurn:
		c.listen("turn.complete")
	case h.Once == OnceWhileTrue && len(h.When)+len(h.Unless) == 0:
		c.problems.Errorf(n.Get("once").Pos, "keys-conflict", "while-true waits for the hook's when to be false, and this hook has none").
			Hintf(`Add a when, or write "once: session".`)
	}
	if h.Cooldown != nil && onTools(h.Events) && slices.ContainsFunc(h.Do, func(s *Step) bool { return s.Action != nil && s.Action.Decides == protocol.Deny }) {
		c.problems.Warnf(keyPos(n, "cooldown"), "keys-conflict", "during its cooldown this hook denies nothing, so a second try gets through").
			Hintf("Keep the deny in a hook without cooldown, and the steps that should rest in another one above it.")
	}
	if h.Once == "" && h.Cooldown == nil {
		return
	}
	// Without an id, a hook is the same for as long as it says the same, wherever it moves.
	if h.Key = h.ID; h.ID == "" {
		sum := sha256.New()
		digest(sum, n)
		h.Key = fmt.Sprintf("%.8x", sum.Sum(nil))
	}
	keys[h.Key]++
	h.Key, c.mod.Keeps = fmt.Sprintf("%s/%d", h.Key, keys[h.Key]), true
}

func digest(w io.Writer, n *yamltree.Node) {
	fmt.Fprintf(w, "%q %d %d ", n.Text, len(n.Items), len(n.Pairs))
	for _, item := range n.Items {
		digest(w, item)
	}
	for _, pair := range n.Pairs {
		digest(w, pair.Key)
		digest(w, pair.Value)
	}
}

// period compiles a length of time that only options can fill in. It is nil when not given.
func (c *compiler) period(group *yamltree.Node, key string, least time.Duration) Value {
	n := group.Get(key)
	if n == nil {
		return nil
	}
	if least > 0 {
		c.needs(protocol.Sleep{})
	}
	before := len(*c.problems)
	given, _ := c.value(n, &lang.Key{Form: lang.DurationForm}, key, c.optionsOnly(key))
	value := func(vars exprs.Vars) (any, error) {
		d, err := given(vars)
		if err == nil && d.(time.Duration) < least {
			err = fmt.Errorf("%s must be at least %s", key, least)
		}
		return d, err
	}
	if (*c.problems)[before:].FirstError() == nil {
		c.known(n, lang.DurationForm, value)
	}
	return value
}
