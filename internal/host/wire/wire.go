// Package wire speaks to the engine in lines of JSON, one for each message.
package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strconv"

	"github.com/modctl/modctl/interp"
	"github.com/modctl/modctl/interp/protocol"
)

// MemoryLimit is for debug.SetMemoryLimit. Near it, an engine collects its garbage sooner.
const MemoryLimit = 192 << 20

// Serve runs the engine until in ends, as it does when the client dies.
func Serve(engine *interp.Engine, in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), protocol.MaxEventBytes+len("\n"))
	for lines.Scan() {
		var answer bytes.Buffer
		if Exchange(engine, lines.Bytes(), &answer); answer.Len() > 0 {
			if _, err := answer.WriteTo(out); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

// Exchange hands the engine one line, and adds those that it answers with to out.
func Exchange(engine *interp.Engine, line []byte, out *bytes.Buffer) {
	var outputs []protocol.Output
	if input, err := Decode(line); err != nil {
		outputs = []protocol.Output{{Fatal: "a message from the host makes no sense: " + err.Error()}}
	} else {
		outputs = engine.Receive(input)
	}
	for _, output := range outputs {
		if done := output.Done; done != nil && isPlainPass(done) {
			out.WriteString(`{"done":{"event":` + strconv.Itoa(done.Event) + `,"decision":"pass"}}` + "\n")
		} else {
			encoder := json.NewEncoder(out)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(output) // It is plain data, written to memory.
		}
	}
}

// isPlainPass knows the commonest answer, for which reflection is too slow.
func isPlainPass(done *protocol.Done) bool {
	return done.Verdict == protocol.Verdict{Decision: protocol.Pass} && len(done.Fields)+len(done.Result)+len(done.Context)+len(done.View) == 0
}
