package enginetest

import (
	"bufio"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/host/plugin/link"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/protocol"
)

//go:embed testdata/node.js
var adapter string

const probe = `import { CANCELLED, drawAround, drawViews, Engine, NO_ANSWER, notePane, workForKey, workForShortcut } from './runtime.js'
export { CANCELLED, drawAround, drawViews, Engine, NO_ANSWER, notePane, workForKey, workForShortcut }
export { plan } from './plan.js'
`

// A Node is a Node.js process that runs compiled mods. It keeps each that it has loaded until it is closed.
type Node struct {
	lock    sync.Mutex
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder
	engines int
}

// StartNode needs Node.js on the PATH, where npm has put it.
func StartNode() (*Node, error) {
	n := &Node{cmd: exec.Command("node", "--input-type=module", "--eval", adapter)} //nolint:noctx // Close ends it.
	n.cmd.Stderr = os.Stderr
	in, inErr := n.cmd.StdinPipe()
	out, outErr := n.cmd.StdoutPipe()
	n.in, n.out = in, json.NewDecoder(bufio.NewReader(out))
	return n, errors.Join(inErr, outErr, n.cmd.Start())
}

// Close ends the process.
func (n *Node) Close() error { return errors.Join(n.in.Close(), n.cmd.Wait()) }

// NewEngine returns one that compiles its mods. Their folder is always /plugin/mod, and it explains nothing.
func (n *Node) NewEngine() host.Engine {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.engines++
	return &compiled{node: n, ID: n.engines}
}

// compiled is also the message for the adapter.
type compiled struct {
	node  *Node
	ID    int            `json:"engine"`
	URL   string         `json:"url,omitempty"`
	Zone  string         `json:"zone"`
	Input protocol.Input `json:"input"`
}

func (c *compiled) Receive(in protocol.Input) (outputs []protocol.Output) {
	var err error
	if c.Input, c.URL = in, ""; in.Hello != nil {
		var dir string
		dir, err = c.compile(in.Hello)
		defer func() { _ = os.RemoveAll(dir) }()
	}
	c.node.lock.Lock()
	defer c.node.lock.Unlock()
	if err == nil {
		err = errors.Join(json.NewEncoder(c.node.in).Encode(c), c.node.out.Decode(&outputs))
	}
	if err != nil {
		return []protocol.Output{{Fatal: err.Error()}}
	}
	return outputs
}

func (c *compiled) compile(hello *protocol.Hello) (dir string, err error) {
	mods := slices.Clone(hello.Mods)
	for i := range mods {
		mods[i].Dir = "mod"
	}
	if dir, err = os.MkdirTemp("", "modctl-compiled-"+strconv.Itoa(c.ID)); err != nil {
		return "", err
	}
	c.URL, c.Zone = fmt.Sprintf("file://%s/probe.js", filepath.ToSlash(dir)), hello.Zone.String()
	return dir, WriteModules(dir, hello.Plugin, mods, probe)
}

// WriteModules compiles mods into a folder, with a script as probe.js, which may import any name from runtime.js.
func WriteModules(dir, plugin string, mods []protocol.Mod, script string) error {
	modules, err := interp.Compile(plugin, mods, actions.All())
	if err != nil {
		return err
	}
	modules["probe.js"], modules["package.json"] = script, `{"type": "module"}`
	if err := link.Link(modules); err != nil {
		return err
	}
	for name, source := range modules {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o666))
	}
	return err
}
