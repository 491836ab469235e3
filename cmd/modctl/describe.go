package main

import (
	"fmt"
	"io"

	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
)

func printDescription(out io.Writer, description string) {
	if description != "" {
		fmt.Fprintln(out, "  "+prose.Line(description))
	}
}

func printAbilities(out io.Writer, heading string, abilities []lang.Ability) {
	if len(abilities) > 0 {
		fmt.Fprintln(out, "  "+heading)
	}
	for _, a := range abilities {
		fmt.Fprintln(out, "    - "+prose.Line(a.String()))
	}
}

func printCaveats(out io.Writer, style report.Style, caveats []string) {
	for _, caveat := range caveats {
		fmt.Fprintln(out, "  "+style.Doubtful(prose.Line("Note: "+caveat+".")))
	}
}

func printLost(out io.Writer, style report.Style, rules []string) {
	if len(rules) > 0 {
		fmt.Fprintln(out, "  "+style.Doubtful("It no longer enforces "+prose.Line(prose.And(rules))+"."))
	}
}
