package main

import (
	"fmt"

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
	heading("The Go engine", "Measured")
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
		row(fmt.Sprintf("an event, %d rules, shell parse included", count), fmt.Sprintf("%.1f µs", t.median()*1000/batch))
	}

	return nil
}
