// Package serve runs the engine over a pair of pipes, a line of JSON for each message.
package serve

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/protocol"
)

// Run serves until in ends, as it does when the client dies.
func Run(engine *interp.Engine, in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), protocol.MaxEventBytes+len("\n"))
	buffered := bufio.NewWriter(out)
	encoder := json.NewEncoder(buffered)
	for lines.Scan() {
		var input protocol.Input
		if err := json.Unmarshal(lines.Bytes(), &input); err != nil {
			return fmt.Errorf("a message from the host is not JSON: %w", err)
		}
		for _, output := range engine.Receive(input) {
			if err := encoder.Encode(output); err != nil {
				return err
			}
		}
		if err := buffered.Flush(); err != nil {
			return err
		}
	}
	return lines.Err()
}
