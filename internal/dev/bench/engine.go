package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func helloFor(manifest string) *protocol.Hello {
	learnt := interp.Load([]byte(manifest), "guard", actions.All()).Manifest.Learnt
	return &protocol.Hello{Version: protocol.Version, Plugin: "guard", Mods: []protocol.Mod{{File: "mod.yaml", Source: manifest, Learnt: learnt}}}
}

func bashEvent(command string) protocol.Input {
	fields := plainjson.Compact(map[string]string{"tool": "Bash", "command": command})
	return protocol.Input{Event: &protocol.Event{ID: 1, Name: lang.ToolCall.Name, Fields: []byte(fields)}}
}

func (b *bench) engineAlone() error {
	heading("The native engine", "Measured")
	for _, count := range []int{20, 1000} {
		const batch = 1000
		engine, event := interp.NewEngine(actions.All()), bashEvent("cd web && git push --force-with-lease origin main")
		engine.Receive(protocol.Input{Hello: helloFor(manifest(rules(count)))})
		t, err := repeat(100, func() error {
			for range batch {
				if out := engine.Receive(event); len(out) != 1 || out[0].Done == nil {
					return fmt.Errorf("the engine said %v", out)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		row(fmt.Sprintf("an event in Go alone, %d rules, shell parse included", count), fmt.Sprintf("%.1f µs", t.median()*1000/batch))
	}

	hello := helloFor(manifest(usualRules))
	ready, err := repeat(100, func() error { return b.serve(hello, func(c *child) error { return c.raise(1) }) })
	if err != nil {
		return err
	}
	row("from its start to its first verdict and exit, 20 rules", fmt.Sprintf("%.1f ms", ready.median()))
	return b.serve(hello, (*child).endurance)
}

// A child is a running "modctl serve".
type child struct {
	pid int
	in  io.Writer
	out *bufio.Scanner
}

func (b *bench) serve(hello *protocol.Hello, use func(*child) error) error {
	cmd := exec.CommandContext(b.ctx, b.modctl, "serve")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	fmt.Fprintln(in, plainjson.Compact(protocol.Input{Hello: hello}))
	return errors.Join(use(&child{cmd.Process.Pid, in, bufio.NewScanner(out)}), in.Close(), cmd.Wait())
}

// raise sends events, of which every other one is refused, and waits for their verdicts.
func (c *child) raise(events int) error {
	lines := []string{plainjson.Compact(bashEvent("git push --force")), plainjson.Compact(bashEvent(concerned))}
	go func() {
		for i := range events {
			fmt.Fprintln(c.in, lines[i%2])
		}
	}()
	for range events {
		if !c.out.Scan() || !strings.HasPrefix(c.out.Text(), `{"done"`) {
			return fmt.Errorf("the engine said %q", c.out.Text())
		}
	}
	return nil
}

// endurance reads /proc, and so says nothing on other systems than Linux.
func (c *child) endurance() error {
	if _, err := os.Stat("/proc/self/status"); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	var sizes []string
	for _, events := range []int{1000, 99_000, 900_000} {
		if err := c.raise(events); err != nil {
			return err
		}
		sizes = append(sizes, fmt.Sprintf("%.1f", float64(c.sum("status", `VmRSS:\s+(\d+)`))/1024))
	}
	row("its memory after 1,000, 100,000 and a million events", strings.Join(sizes, ", ")+" MB")

	time.Sleep(2 * time.Second) // The last collection ends.
	busy := func() int { return c.sum("task/*/schedstat", `^(\d+)`) }
	before := busy()
	time.Sleep(10 * time.Second)
	row("its processor time in 10 idle seconds", fmt.Sprintf("%.2f ms", float64(busy()-before)/1e6))
	return nil
}

// sum adds up a figure over the files of /proc/PID that a glob names.
func (c *child) sum(glob, pattern string) (total int) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", c.pid, glob)) // The glob is valid.
	for _, file := range files {
		text, _ := os.ReadFile(file) // A thread may have ended.
		if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
			n, _ := strconv.Atoi(string(match[1])) // It is digits.
			total += n
		}
	}
	return total
}
