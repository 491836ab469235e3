// Package replay plays past Claude Code sessions through mods, and counts what each rule would have done.
// It runs, fetches and writes nothing.
package replay

import (
	"context"
	"errors"
	"hash/maphash"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/modctl/modctl/internal/agent/claude/transcript"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/interp/protocol"
)

// A Request says what to play, and through what.
type Request struct {
	Mods []*modfile.Mod
	// Settings are the options, by their names.
	Settings  map[string]any
	ConfigDir string
	// Since is the first moment that counts. Folder, if set, takes only the sessions that began in it.
	Since  time.Time
	Folder string
	// Examples is how many to keep of each rule.
	Examples int
	// Progress, if set, hears how many bytes have been read, and of how many.
	Progress func(done, total int64)
}

// A Report is what the mods would have done.
type Report struct {
	// Folder has the transcripts, and From is the first day.
	Folder   string `json:"folder"`
	From     string `json:"from"`
	Sessions int    `json:"sessions"`
	Prompts  int    `json:"prompts"`
	Calls    int    `json:"calls"`
	// Rules has those that fire most first.
	Rules []*Rule `json:"rules"`
	// Skipped lines are damaged, and Unread says why a file could not be read.
	Skipped int      `json:"skipped"`
	Unread  []string `json:"unread"`

	// only is the folder whose sessions count, or empty.
	only string
}

// A replay is shared by the players of all the sessions.
type replay struct {
	Request
	hello protocol.Hello
	// rules has those of each of the engine's mods.
	rules [][]*Rule
	// listens has the events that concern any of the mods.
	listens map[string]bool

	mu sync.Mutex
	Report
	// seen has the session that each prompt and call was first found in.
	seen        map[uint64]int32
	seed        maphash.Seed
	done, total int64
}

// Run plays the sessions, several at a time.
func Run(ctx context.Context, request Request) (*Report, error) {
	r := &replay{Request: request, listens: map[string]bool{}, seen: map[uint64]int32{}, seed: maphash.MakeSeed()}
	r.Report = Report{Folder: transcript.Dir(r.ConfigDir), From: r.Since.Format(time.DateOnly), Rules: []*Rule{}, Unread: []string{}, only: r.Request.Folder}
	if err := r.load(); err != nil {
		return nil, err
	}
	sessions, err := transcript.Sessions(r.ConfigDir, r.Since)
	r.noteTrouble(err)
	for _, s := range sessions {
		r.total += size(s)
	}
	// Each may hold a long line several times over, so their number bounds the memory.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 3))
	for i, s := range sessions {
		group.Go(func() error {
			defer r.advance(size(s))
			return (&player{replay: r, session: s, index: int32(i)}).play(ctx)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(r.Rules, func(a, b *Rule) int { return b.Fired - a.Fired })
	number := 0
	for _, rule := range r.Rules {
		for i := range rule.Examples {
			number++
			rule.Examples[i].Number = number
		}
	}
	return &r.Report, nil
}

func (r *replay) load() error {
	r.hello = protocol.Hello{IsPast: true, Plugin: "replay", Zone: r.Since.Location(), Traces: true}
	for _, mod := range r.Mods {
		if err := modfile.Alone(mod).CheckSettings(r.Settings); err != nil {
			return err
		}
		for _, member := range mod.Members() {
			for _, t := range member.Manifest.Triggers {
				r.listens[t.Event] = true
			}
		}
		r.hello.Mods = append(r.hello.Mods, modfile.Alone(mod).Hello(r.Settings).Mods...)
	}
	if len(r.Mods) == 1 {
		r.hello.Plugin = r.Mods[0].Manifest.Name
	}
	for _, mod := range r.hello.Mods {
		rules, err := rulesOf(mod)
		if err != nil {
			return err
		}
		r.rules, r.Rules = append(r.rules, rules), append(r.Rules, rules...)
	}
	return nil
}

func size(s transcript.Session) (bytes int64) {
	for _, file := range s.Files {
		bytes += file.Size
	}
	return bytes
}

func (r *replay) advance(bytes int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done += bytes
	if r.Progress != nil {
		r.Progress(r.done, r.total)
	}
}

func (r *replay) noteTrouble(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if errors.Is(err, transcript.ErrDamaged) {
		r.Skipped++
	} else if err != nil {
		r.Unread = append(r.Unread, err.Error())
	}
}

// count adds an item to the totals, and its session too if isFirst. It reports false for a copy of another session's item, which it leaves out.
func (r *replay) count(item transcript.Item, session int32, isFirst bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if key := maphash.Comparable(r.seed, [3]any{item.Row, item.ID, item.Time.UnixMilli()}); item.Row != "" {
		if first, isSeen := r.seen[key]; isSeen && first != session {
			return false
		}
		r.seen[key] = session
	}
	if isFirst {
		r.Sessions++
	}
	switch item.Kind {
	case transcript.Prompt:
		r.Prompts++
	case transcript.Call:
		r.Calls++
	default:
	}
	return true
}
