// Package modctl carries the files that the program puts into plugins. To use the language from Go, see package interp.
package modctl

import "embed"

// Runtime has the JavaScript from which each plugin gets the parts that it needs.
//
//go:embed actions/*.js interp/lang/*.js interp/internal/*/*.js interp/internal/js/lib/*.js
//go:embed interp/spec/*.js interp/backups/*.js internal/text/*/*.js internal/host/plugin/js/*.js
var Runtime embed.FS

// License is modctl's own, which is also that of the runtime in a plugin.
//
//go:embed LICENSE
var License string
