//go:build wasip1

// Reactor is the engine as a WebAssembly module. One instance serves several
// plugins, each under a number of its own.
//
// The host writes lines of the protocol to where inbox points and calls
// receive. It then finds as many bytes as that returns where outbox points.
package main

import (
	"bytes"
	"runtime/debug"
	"unsafe"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/host/wire"
	"github.com/modctl/modctl/interp"
)

var (
	engines = map[int32]*interp.Engine{}
	in      []byte
	out     bytes.Buffer
)

func main() {}

func init() {
	// The client has no JIT, so a collection costs far more here than the memory that it saves.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(wire.MemoryLimit)
}

//go:wasmexport inbox
func inbox(size int32) unsafe.Pointer {
	in = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(in))
}

//go:wasmexport outbox
func outbox() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(out.Bytes())) }

//go:wasmexport receive
func receive(id int32) int32 {
	if engines[id] == nil {
		engines[id] = interp.NewEngine(actions.All())
	}
	out.Reset()
	for line := range bytes.Lines(in) {
		wire.Exchange(engines[id], line, &out)
	}
	in = nil
	return int32(out.Len())
}

//go:wasmexport dismiss
func dismiss(id int32) { delete(engines, id) }
