// Package modctl carries the source of the engine, from which the program
// compiles the portable one. To use the language from Go, see package interp.
package modctl

import "embed"

// EngineSource is a module that holds just the engine.
//
//go:embed go.mod go.sum actions interp/*.go interp/internal interp/lang interp/protocol
//go:embed internal/text internal/spec internal/yamltree internal/host/wire internal/host/plugin/portable/reactor
var EngineSource embed.FS

// License is modctl's own, which is also that of the engine in a plugin.
//
//go:embed LICENSE
var License string
