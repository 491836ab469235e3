//go:build release

package portable

import _ "embed"

// The release command lays engine.wasm over this folder for the build.
//
//go:embed engine.wasm
var released []byte
