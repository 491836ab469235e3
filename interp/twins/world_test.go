//go:build unix

package twins

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

var (
	long = flag.Duration("long", 0, "how long each test goes on")
	seed = flag.Uint64("seed", 1, "the seed of the first round")
)

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		fmt.Println("The back ends are not compared under -short.")
		return
	}
	enginetest.Main(m)
}

type fields = map[string]any

// dice make up a round's input.
type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) word(choices string) string { return pick(d, strings.Fields(choices)...) }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) several(least, most int, glue string, item func() string) string {
	items := make([]string, least+d.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, glue)
}

// rounds calls round with one seed after another, and logs how many cases they say that they have compared.
func rounds(t *testing.T, quick uint64, round func(dice, *enginetest.Node) int) {
	t.Parallel()
	const roundsPerNode = 100 // Node.js unloads no module.
	cases, next := 0, *seed
	goesOn := func(end time.Time) bool {
		return (!t.Failed() || *long > 0) && (next < *seed+quick || time.Now().Before(end))
	}
	for end := time.Now().Add(*long); goesOn(end); {
		node, err := enginetest.StartNode()
		if err != nil {
			t.Fatal(err)
		}
		for i := 0; i < roundsPerNode && goesOn(end); i, next = i+1, next+1 {
			cases += round(dice{rand.New(rand.NewPCG(next, 0))}, node)
		}
		if err := node.Close(); err != nil {
			t.Error(err)
		}
	}
	t.Logf("%d cases, with the seeds %d to %d", cases, *seed, next-1)
}

func startNode(t *testing.T) *enginetest.Node {
	t.Helper()
	node, err := enginetest.StartNode()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = node.Close() })
	return node
}

func isValid(manifest string) bool {
	return interp.Load([]byte(manifest), "test", actions.All()).Manifest != nil
}

// A world is a host in which the same requests always get the same answers. It notes all that has an effect.
type world struct {
	host.Driver
	now     int64
	folders fields
	// seen has what the disk has shown during a move. Both worlds share it, since folders such as /tmp change by themselves.
	seen    map[protocol.Op]any
	effects []string
	// waiting has the answers to effects. They come once all that only looks has had its own.
	waiting []func()
	timers  []timer
	store   map[string]protocol.Stored
	output  map[string][]protocol.Piece
	// paused are the events that wait for the result beneath, and handles those of the buttons drawn.
	events  []*host.Event
	handles []int
	advice  *protocol.Verdict
}

type timer struct {
	at      int64
	request *host.Request
}

// cause is that of a fault. The Go engine quotes its libraries there, so only the place has to be the same.
var cause = regexp.MustCompile(`(failed at \S+ \([^)]*\): |input schema: )(?:[^"\\]|\\.)*`)

func (w *world) note(what string, value any) {
	w.effects = append(w.effects, what+" "+plainjson.Compact(value))
}

func effect[O protocol.Op](w *world, answer func(O) (any, error)) host.Handler {
	return host.Defer(func(op O, r *host.Request) {
		w.note(r.Op, op)
		if answer != nil {
			w.waiting = append(w.waiting, func() { r.Answer(answer(op)) })
		}
	})
}

func done[O protocol.Op](O) (any, error) { return nil, nil } //nolint:nilnil // Such an op has no answer.

func look[O protocol.Op](w *world, atDisk func(O) any) host.Handler {
	return host.Give(func(op O) any {
		if _, isSeen := w.seen[op]; !isSeen {
			w.seen[op] = atDisk(op)
		}
		return w.seen[op]
	})
}

func newWorld(newEngine func() host.Engine, folders fields, seen map[protocol.Op]any) *world {
	w := &world{now: 1_790_000_000_000, folders: folders, seen: seen, store: map[string]protocol.Stored{}, output: map[string][]protocol.Piece{}}
	w.Driver = host.Driver{Actions: actions.All(), NewEngine: newEngine, Kept: map[string]string{}, OnDone: w.onDone}
	w.Now = func() time.Time { return time.UnixMilli(w.now) }
	w.Handlers = slices.Concat(host.Handlers{
		host.Give(w.session), host.Give(func(op protocol.Env) string { return "value of " + op.Name }),
		host.Give(func(op protocol.Load) protocol.Stored { return w.store[op.Key] }),
		look(w, func(op protocol.Stat) any { return host.Stat(op.Path) }), look(w, func(op protocol.List) any { return host.List(op.Path) }),
		host.Defer(w.sleep), host.Defer(w.next), host.Defer(w.read), host.Defer(func(protocol.Hold, *host.Request) {}),
		effect[protocol.Toast](w, nil), effect[protocol.Print](w, nil), effect[protocol.Notify](w, nil), effect[protocol.Status](w, nil),
		effect[protocol.Fill](w, nil), effect[protocol.Redraw](w, nil), effect[protocol.Stop](w, nil), effect[protocol.Log](w, nil),
		effect(w, done[protocol.Record]), effect(w, done[protocol.Idle]), effect(w, done[protocol.Submit]), effect(w, done[protocol.Open]),
		effect(w, done[protocol.Close]), effect(w, done[protocol.Command]), effect(w, func(op protocol.Number) (any, error) { return op.After + 1, nil }), effect(w, done[protocol.WriteFile]),
		host.Do(func(op protocol.Tool) {
			schema, _ := lang.ParseJSON(op.Input)
			w.note("tool", []any{op.Name, op.Description, schema})
		}),
		effect[protocol.Refill](w, nil), effect(w, done[protocol.Slash]), effect(w, done[protocol.Copy]), effect(w, done[protocol.Sound]),
		effect(w, answerQuestion), effect(w, answerCall), effect(w, func(protocol.Fork) (any, error) { return "a", nil }),
		host.Give(func(protocol.Panes) []string { return []string{"mod0_pane"}[:w.now/500%2] }),
		host.Give(func(op protocol.Picture) protocol.Size { return protocol.Size{Width: 30, Height: len(op.Path)} }),
		effect(w, answerWatch), effect(w, answerCompare), effect(w, answerRestore), effect(w, done[protocol.Backup]), effect(w, done[protocol.Unwatch]),
		host.Give(func(protocol.Environment) map[string]string {
			return map[string]string{"A_TOKEN": "only-in-env-7", "USER": "somebody"}
		}),
		host.Give(func(op protocol.Backups) []protocol.BackupInfo {
			return []protocol.BackupInfo{{ID: "b1", Millis: 1_789_000_000_000, Label: "Old", Files: []protocol.FileChange{{Path: op.Root + "/a.txt", Change: "deleted"}}}}
		}),
		effect(w, w.save), effect(w, w.start), effect(w, answerFetch),
		effect(w, func(op protocol.Model) (any, error) { return " " + append(op.Choices, "an answer")[0], nil }),
	}, host.Looking)
	return w
}

func (w *world) session(op protocol.Session) fields {
	known := fields{"id": "s1", "model": "m", "interactive": true, "draft": "Hi", "usage": fields{"context": fields{"percent": 42.5}}}
	asked := fields{}
	for _, name := range op.Fields {
		if asked[name] = known[name]; w.folders[name] != nil {
			asked[name] = w.folders[name]
		}
	}
	return asked
}

func (w *world) sleep(op protocol.Sleep, r *host.Request) {
	w.timers = append(w.timers, timer{w.now + op.Millis, r})
}

func (w *world) next(op protocol.Next, r *host.Request) {
	if op.Carry != nil {
		w.advice = new(*op.Carry)
		op.Carry.Subject = "" // Each back end has its own.
	}
	w.note("next", op)
	for _, event := range w.events {
		if event.ID == r.Event {
			event.Next = r
		}
	}
}

func (w *world) save(op protocol.Save) (any, error) {
	if w.store[op.Key].Version != op.Version {
		return false, nil
	}
	w.store[op.Key] = protocol.Stored{Value: op.Value, Version: op.Version + 1}
	return true, nil
}

// start runs nothing. The program's name says how it behaves.
func (w *world) start(op protocol.Start) (any, error) {
	process, said := fmt.Sprint(len(w.output)), strings.Join(op.Argv[1:], "\n")+op.Stdin
	switch w.output[process] = nil; op.Argv[0] {
	case "missing":
		return protocol.Started{Missing: "program"}, nil
	case "fails":
		w.output[process] = []protocol.Piece{{Stderr: "first\n" + said}, {Exit: &protocol.Exit{Code: 3}}}
	case "hangs":
		w.output[process] = []protocol.Piece{{Stdout: said + "\n"}}
	default:
		w.output[process] = []protocol.Piece{{Stdout: said}, {Stdout: "\r\né😀 more"}, {Exit: &protocol.Exit{}}}
	}
	return protocol.Started{Process: process}, nil
}

func (w *world) read(op protocol.Read, r *host.Request) {
	if pieces := w.output[op.Process]; len(pieces) > 0 {
		w.output[op.Process], w.waiting = pieces[1:], append(w.waiting, func() { r.Answer(pieces[0], nil) })
	}
}

func answerFetch(op protocol.Fetch) (any, error) {
	if strings.Contains(op.URL, "down") {
		return nil, errors.New("no route to " + op.URL)
	}
	return protocol.WholeResponse{Response: protocol.Response{Status: 200 + 100*(len(op.URL)%3), Text: op.Body}, Headers: map[string]string{"etag": op.URL}}, nil
}

// answerWatch names a watch after its first place, from which the other answers follow.
func answerWatch(op protocol.Watch) (any, error) {
	id := op.Places[0].As
	if len(id)%7 == 0 {
		return nil, errors.New("the disk is full")
	}
	return protocol.Watching{ID: id, Gaps: []string{"Too large."}[:len(id)%5/4]}, nil
}

func answerCompare(op protocol.Compare) (any, error) {
	return []protocol.FileChange{{Path: op.Watch, Change: "modified"}, {Path: "/none/new.txt", Change: "created"}}[:len(op.Watch)%3], nil
}

func answerRestore(op protocol.Restore) (any, error) {
	restored := protocol.Restored{Back: []string{"/none/a.txt", "/elsewhere/b"}, Removed: []string{"/none/new"}, Failed: []string{"/none/c"}[:len(op.Watch)%2], Replaced: "b2"}
	if op.Watch == "" && op.Backup != "b1" {
		return nil, errors.New("no such backup")
	} else if op.Watch == "" && !op.Overwrites {
		restored.Newer = []string{"/none/d"}
	}
	return restored, nil
}

func answerQuestion(op protocol.Choose) (any, error) {
	if len(op.Question)%3 == 0 {
		return nil, errors.New("it was dismissed")
	}
	return strings.Join(op.Options[1:], ", ") + ", my own", nil
}

func answerCall(op protocol.CallTool) (any, error) {
	text := plainjson.Compact(op.Input)
	return []protocol.Called{{Text: text}, {Text: "Oops", IsError: true}, {Deny: new("No.")}}[len(text)%3], nil
}

func (w *world) onDone(verdict protocol.Done) {
	if verdict.Decision == protocol.Ask || verdict.Decision == protocol.Allow {
		w.advice = new(verdict.Verdict)
	}
	verdict.Subject = ""
	w.takeHandles(verdict.View)
	w.note("done", verdict)
}

func (w *world) takeHandles(nodes []protocol.Node) {
	for i := range nodes {
		if nodes[i].Handle != 0 {
			w.handles, nodes[i].Handle = append(w.handles, nodes[i].Handle), len(w.handles)+1
		}
		w.takeHandles(nodes[i].Children)
	}
}

func (w *world) settle() {
	for len(w.waiting) > 0 {
		answer := w.waiting[0]
		w.waiting = w.waiting[1:]
		answer()
	}
}

func (w *world) raise(name string, e fields) {
	event := &host.Event{ID: len(w.events) + 1}
	w.events = append(w.events, event)
	raised := protocol.Event{Name: name}
	if name == lang.ToolCheck.Name {
		raised.Carried = w.advice
	}
	w.Raise(raised, e)
}

// finish gives the oldest event that waits for it a result, or with none abandons it.
func (w *world) finish(outcome *protocol.Outcome) {
	for _, event := range w.events {
		if next := event.Next; next != nil {
			if event.Next = nil; outcome == nil {
				w.Send(protocol.Input{Cancel: event.ID})
			} else {
				next.Answer(outcome, nil)
			}
			return
		}
	}
}

func (w *world) wait(millis int64) {
	for end := w.now + millis; ; {
		slices.SortStableFunc(w.timers, func(a, b timer) int { return int(a.at - b.at) })
		if len(w.timers) == 0 || w.timers[0].at > end {
			w.now = end
			return
		}
		due := w.timers[0]
		w.timers, w.now = w.timers[1:], due.at
		due.request.Answer(nil, nil)
		w.settle()
	}
}

// A pair is the same world twice, once for each back end.
type pair struct {
	t      *testing.T
	worlds [2]*world
	about  string
}

func newPair(t *testing.T, node *enginetest.Node, folders fields) *pair {
	seen := map[protocol.Op]any{}
	return &pair{t: t, worlds: [2]*world{newWorld(nil, folders, seen), newWorld(node.NewEngine, folders, seen)}}
}

func (p *pair) load(options fields, manifests ...string) bool {
	hello := protocol.Hello{Plugin: "test", Zone: enginetest.Zone("Australia/Adelaide"), Logs: true, ChecksPrefilters: true}
	declared := []string{protocol.Next{}.Op()}
	for i, manifest := range manifests {
		declared = append(declared, interp.Load([]byte(manifest), "test", actions.All()).Manifest.Ops...)
		hello.Mods = append(hello.Mods, protocol.Mod{Name: fmt.Sprint("mod", i), File: "mod.yaml", Source: manifest, Dir: "/plugin/mod", Options: options, IsResolved: true})
	}
	p.worlds[1].Spawn = func(r *host.Request, work func()) {
		if !slices.Contains(declared, r.Op) {
			p.t.Errorf("%s\nasks to %s, for which a plugin would get no call", p.about, r.Op)
		}
		work()
	}
	return p.do("loading", func(w *world) { w.Start(hello) })
}

// do makes one move in both, and reports whether they agree and can go on.
func (p *pair) do(what any, move func(*world)) bool {
	clear(p.worlds[0].seen)
	for _, w := range p.worlds {
		w.effects = nil
		move(w)
		if w.settle(); w.Err != nil {
			w.note("gave up", w.Err.Error())
		}
	}
	isSame := func(a, b string) bool {
		return a == b || cause.ReplaceAllString(a, "$1") == cause.ReplaceAllString(b, "$1")
	}
	if !slices.EqualFunc(p.worlds[0].effects, p.worlds[1].effects, isSame) {
		text, _ := json.Marshal(what)
		p.t.Errorf("%s\nat %s\nGo:\n%s\nJavaScript:\n%s", p.about, text, p.only(0), p.only(1))
		return false
	}
	return p.worlds[0].Err == nil
}

// only lists the effects of one world that the other lacks, or all when only their order differs.
func (p *pair) only(side int) string {
	own, other := p.worlds[side].effects, p.worlds[1-side].effects
	if slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(other))) {
		return strings.Join(own, "\n")
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(own), func(effect string) bool { return slices.Contains(other, effect) }), "\n")
}

// call plays a tool call to its end.
func (p *pair) call(e fields) {
	p.do(e, func(w *world) {
		w.raise(lang.ToolCall.Name, e)
		w.settle()
		w.finish(&protocol.Outcome{Ran: true, Result: fields{"result": fields{"stdout": ""}}})
	})
}

// want plays a tool call, and checks that each back end gives the right answer, which their agreeing does not show.
func (p *pair) want(e fields, isDenied bool) {
	p.t.Helper()
	p.call(e)
	for side, w := range p.worlds {
		if all := fmt.Sprint(w.effects); strings.Contains(all, `"decision":"deny"`) != isDenied || strings.Contains(all, "failed at") {
			p.t.Errorf("%s\nin %s, that %v is denied is not %t: %v", p.about, []string{"Go", "JavaScript"}[side], e, isDenied, w.effects)
		}
	}
}
