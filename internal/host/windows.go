package host

import (
	"slices"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/spec/checks"
)

// CheckWindows has a note for each script that needs sh, and has no form for PowerShell beside it.
func CheckWindows(m *lang.Manifest) (notes lang.Diagnostics) {
	steps := slices.DeleteFunc(slices.Clone(m.Uses), func(use lang.Use) bool { return use.Name != "spawn.shell without powershell" })
	for _, use := range slices.CompactFunc(steps, func(a, b lang.Use) bool { return a.Pos == b.Pos }) {
		notes.Notef(use.Pos, checks.Windows, "on Windows this script runs only where sh is on the PATH").Hintf("Give the same in PowerShell beside it, under the key powershell.")
	}
	return notes
}
