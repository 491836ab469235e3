// Package manifests holds the mods that come with modctl, each a folder with its tests.
package manifests

import "embed"

// Files has a folder for each.
//
//go:embed */mod.yaml */*.txtar */skills
var Files embed.FS
