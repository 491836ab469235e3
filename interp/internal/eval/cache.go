package eval

import "sync"

// cached keeps what a function has compiled, since expressions give it the same few texts again and again.
func cached[T any](compile func(string) (T, error)) func(string) (T, error) {
	const mostKept = 5000
	var lock sync.Mutex
	kept := map[string]T{}
	return func(text string) (T, error) {
		lock.Lock()
		defer lock.Unlock()
		if known, ok := kept[text]; ok {
			return known, nil
		}
		compiled, err := compile(text)
		if len(kept) == mostKept {
			clear(kept)
		}
		if err == nil {
			kept[text] = compiled
		}
		return compiled, err
	}
}
