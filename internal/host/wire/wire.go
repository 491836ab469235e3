// Package wire speaks to the engine in lines of JSON, one for each message.
package wire

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/protocol"
)

// MemoryLimit is for debug.SetMemoryLimit. Near it, an engine collects its garbage sooner.
const MemoryLimit = 192 << 20

// Serve runs the engine until in ends, as it does when the client dies.
func Serve(engine *interp.Engine, in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), protocol.MaxEventBytes+len("\n"))
	answers := bufio.NewWriter(out)
	encoder := json.NewEncoder(answers)
	encoder.SetEscapeHTML(false)
	for lines.Scan() {
		for _, output := range receive(engine, lines.Bytes()) {
			_ = encoder.Encode(output) // It is plain data, and Flush gives the writer's error.
		}
		if err := answers.Flush(); err != nil {
			return err
		}
	}
	return lines.Err()
}

func receive(engine *interp.Engine, line []byte) []protocol.Output {
	var input protocol.Input
	if err := json.Unmarshal(line, &input); err != nil {
		return []protocol.Output{{Fatal: "a message from the host makes no sense: " + err.Error()}}
	}
	return engine.Receive(input)
}
