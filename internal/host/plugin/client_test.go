package plugin

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/host/wire"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

type object = map[string]any

var rowTime = regexp.MustCompile(`"t":".*?",`)

// transports reach the same engines, which run inside the test.
var transports = map[string]Engine{"native": {need: calling(processCalls...)}, "portable": Shared("engine")}

// A node runs generated plugins under Node.js, one at a time.
type node struct {
	dir     string
	in      io.Writer
	out     *bufio.Scanner
	plugins int
}

func startNode(t *testing.T) *node {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the generated JavaScript is tested under Node.js, which is not installed")
	}
	n := &node{dir: t.TempDir()}
	standIn, err := os.ReadFile("testdata/client.js")
	if err != nil {
		t.Fatal(err)
	}
	n.write(t, "client.js", standIn)
	n.write(t, "package.json", []byte(`{"type": "module"}`))
	for _, script := range scripts() {
		n.write(t, filepath.Base(script.Path), script.Data)
	}
	cmd := exec.CommandContext(t.Context(), "node", filepath.Join(n.dir, "client.js"))
	cmd.Stderr = os.Stderr
	n.in, _ = cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	n.out = bufio.NewScanner(out)
	n.out.Buffer(nil, 64<<20)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return n
}

func (n *node) write(t enginetest.T, name string, data []byte) {
	if err := os.WriteFile(filepath.Join(n.dir, name), data, 0o666); err != nil {
		t.Fatalf("%v", err)
	}
}

func packOf(t enginetest.T, manifest string) *modfile.Pack {
	t.Helper()
	mod := &modfile.Mod{Path: "probe.yaml", Loaded: interp.Load([]byte(manifest), "probe", actions.All())}
	if mod.Manifest == nil {
		t.Fatalf("%s\n%+v", manifest, mod.Problems.FirstError())
	}
	return modfile.Alone(mod)
}

// A call is one that the plugin has made, or else the result of an event.
type call struct {
	ID   int
	Name string
	Args []json.RawMessage
}

func arg[T any](c call, i int) (value T) {
	_ = json.Unmarshal(c.Args[i], &value) // A missing part shows in the test's outcome.
	return value
}

// A client is the other half of testdata/client.js.
type client struct {
	*node
	t enginetest.T
	// seen has all that the person or Claude would notice, and sent what the engine got.
	seen, sent []string
	toasts     []string
	// rows are the records, without their times.
	rows string
	// beneath gives the result of an event that goes on.
	beneath func(event string, e object) object
	// fault, if set, picks what befalls the engine as it gets a line.
	fault func() fault

	engines map[string]*process
	kept    json.RawMessage
	results map[string]object
	sleeps  []int
	outbox  []object
}

func (n *node) load(t enginetest.T, pack *modfile.Pack, engine Engine, p plan, options object) *client {
	t.Helper()
	entry, err := register(pack, engine, p)
	if err != nil {
		t.Fatalf("%v", err)
	}
	n.plugins++
	name := fmt.Sprint("register", n.plugins, ".js")
	n.write(t, name, entry)
	c := &client{node: n, t: t, engines: map[string]*process{}, results: map[string]object{}}
	c.beneath = func(string, object) object { return object{} }
	c.outbox = []object{{"load": object{"url": "./" + name, "options": options}}}
	c.raise("session.start", object{})
	return c
}

// raise plays an event to its end. Time passes only when all else waits.
func (c *client) raise(event string, e object) object {
	c.t.Helper()
	delete(c.results, event)
	c.outbox = append(c.outbox, object{"raise": object{"event": event, "e": e}})
	for seconds := 0; ; seconds++ {
		if c.settle(); c.results[event] != nil {
			return c.results[event]
		}
		if len(c.sleeps) == 0 || seconds > 60 {
			c.t.Fatalf("%s %v got no result", event, e)
		}
		for _, id := range c.sleeps {
			c.answer(id, nil)
		}
		c.sleeps = nil
	}
}

func (c *client) settle() {
	for len(c.outbox) > 0 {
		fmt.Fprintln(c.in, plainjson.Compact(c.outbox))
		c.outbox = nil
		var calls []call
		if !c.out.Scan() || json.Unmarshal(c.out.Bytes(), &calls) != nil {
			c.t.Fatalf("node has stopped")
		}
		for _, each := range calls {
			c.serve(each)
		}
	}
}

func (c *client) answer(id int, value any) {
	c.outbox = append(c.outbox, object{"id": id, "value": value})
}

func (c *client) fail(id int, why string) {
	c.outbox = append(c.outbox, object{"id": id, "error": why})
}

func (c *client) serve(call call) {
	noun, verb, _ := strings.Cut(call.Name, ".")
	var value any
	switch {
	case call.Name == "threw":
		c.t.Fatalf("the bridge threw: %s", arg[string](call, 0))
	case call.Name == "result":
		c.results[arg[string](call, 0)] = arg[object](call, 1)
		c.see(call)
		return
	case call.Name == "next":
		c.see(call)
		value = c.beneath(arg[string](call, 0), arg[object](call, 1))
	case call.Name == "clock.sleep":
		c.sleeps = append(c.sleeps, call.ID)
		return
	case noun == "process" || verb == "converse":
		c.serveEngine(verb, call)
		return
	case call.Name == "state.set":
		c.kept = call.Args[1]
	case call.Name == "state.get":
		value = object{"value": c.kept}
	case call.Name == "fs.write":
		c.rows = rowTime.ReplaceAllString(arg[string](call, 1), "")
	case call.Name == "ui.toast":
		c.toasts = append(c.toasts, arg[string](call, 0))
		c.see(call)
	case noun == "session" || noun == "env":
		value = object{"cwd": "/work/shop/secrets", "root": "/work/shop", "id": "s1", "get": "/home/me"}[verb]
	}
	c.answer(call.ID, value)
}

func (c *client) see(call call) { c.seen = append(c.seen, call.Name+" "+plainjson.Compact(call.Args)) }

// A fault is what goes wrong with the engine.
type fault int

const (
	noFault fault = iota
	diesBefore
	diesWhileSpeaking
	diesAfter
	hangs
	printsGarbage
	faults
)

// A process is one life of the engine.
type process struct {
	engine       *interp.Engine
	unread       bytes.Buffer
	dead, frozen bool
	// reader is the call that waits for its output, or 0.
	reader int
}

func (c *client) serveEngine(verb string, call call) {
	args := arg[struct{ Token, Life, Text string }](call, 0)
	name := args.Token + args.Life
	if verb == "open" {
		name = fmt.Sprint(len(c.engines))
	}
	if c.engines[name] == nil {
		c.engines[name] = &process{engine: interp.NewEngine(actions.All())}
	}
	p := c.engines[name]
	for line := range strings.Lines(args.Text) {
		c.deliver(p, line)
	}
	switch verb {
	case "read":
		p.reader = call.ID
	case "converse":
		if p.dead {
			c.fail(call.ID, "unreachable executed")
		} else if !p.frozen {
			c.answer(call.ID, string(p.unread.Next(p.unread.Len())))
		}
	default:
		p.dead = p.dead || verb == "signal"
		c.answer(call.ID, object{"token": name})
	}
	switch {
	case p.reader == 0:
		return
	case p.unread.Len() > 0:
		c.answer(p.reader, object{"stream": "stdout", "text": string(p.unread.Next(p.unread.Len()))})
	case p.dead:
		c.answer(p.reader, object{"exit": object{"signal": "SIGKILL"}})
	default:
		return
	}
	p.reader = 0
}

func (c *client) deliver(p *process, line string) {
	f := noFault
	if c.fault != nil && !p.dead && !p.frozen {
		f = c.fault()
	}
	if p.dead, p.frozen = p.dead || f == diesBefore, p.frozen || f == hangs; p.dead || p.frozen {
		return
	}
	if f == printsGarbage {
		p.unread.WriteString([]string{"nonsense\n", "null\n", "{}\n", `{"done":{"event":1}}` + "\n"}[len(c.engines)%4])
	}
	c.sent = append(c.sent, line)
	before := p.unread.Len()
	wire.Exchange(p.engine, []byte(line), &p.unread)
	if p.dead = slices.Contains([]fault{diesWhileSpeaking, diesAfter}, f); f == diesWhileSpeaking {
		p.unread.Truncate((before + p.unread.Len()) / 2)
	}
}
