package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

// A Printer tells a person what mods are, and what becomes of them.
type Printer struct {
	io.Writer
	Style
}

// Linef prints one line.
func (p Printer) Linef(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// Warnf prints a line that the person should notice. It shows no terminal command that the arguments may hold.
func (p Printer) Warnf(format string, args ...any) {
	text := prose.Plain(fmt.Sprintf(format, args...))
	words := strings.TrimLeft(text, " ")
	fmt.Fprintln(p, text[:len(text)-len(words)]+p.Doubtful(words))
}

// Abilities lists what a mod can do, under a heading.
func (p Printer) Abilities(heading string, abilities []lang.Ability) {
	if len(abilities) > 0 {
		p.Linef("  %s", heading)
	}
	for _, a := range abilities {
		p.Linef("    - %s", prose.Line(a.String()))
	}
}

// Settings prints options with their values, and nothing when there are none.
func (p Printer) Settings(heading string, values map[string]string) {
	if len(values) > 0 {
		p.Linef("  %s", heading)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		p.Linef("    %s: %s", name, prose.Line(cmp.Or(values[name], "(empty)")))
	}
}

// Gained lists what a new version can do that the old one could not.
func (p Printer) Gained(abilities []lang.Ability) {
	p.Abilities(p.Doubtful("It can now also:"), abilities)
}

// Caveats prints notes on how a mod is enforced, such as that it only warns.
func (p Printer) Caveats(caveats []string) {
	for _, caveat := range caveats {
		p.Warnf("  Note: %s.", prose.Line(caveat))
	}
}

// Lost names the rules that a new version no longer enforces.
func (p Printer) Lost(rules []string) {
	if len(rules) > 0 {
		p.Warnf("  It no longer enforces %s.", prose.Line(prose.And(rules)))
	}
}
