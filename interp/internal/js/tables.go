package js

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/expr-lang/expr/ast"
	"github.com/rivo/uniseg"

	"github.com/modctl/modctl/internal/spec"
	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/internal/plan"
	"github.com/modctl/modctl/interp/internal/secrets"
	"github.com/modctl/modctl/interp/internal/shell"
	"github.com/modctl/modctl/interp/lang"
)

// needs is what the mods need of the larger tables.
type needs struct {
	// patterns are the command patterns that they have. They do not count when allPrograms is set.
	patterns    []string
	allPrograms bool
	// traits are those of the other programs that matter.
	traits []string
	widths bool
}

func (n *needs) note(e *plan.Expr) { n.widths = n.widths || e.Uses["pad"] || e.Uses["truncate"] }

func (n *needs) noteHook(h *plan.Hook) {
	n.allPrograms = n.allPrograms || h.Has("path") || h.Has("reads") || h.Has("domain") || h.Reads["e.reads"]
	if h.Has("writes") || h.Reads["e.writes"] || h.Reads["e.deletes"] {
		n.traits = append(n.traits, shell.ForWrites...)
	}
	if h.Has("branch") && !h.Has("runs") || h.Reads["e.commands"] {
		n.traits, n.patterns = append(n.traits, shell.ForFolders...), append(n.patterns, "git")
	}
}

func (n *needs) noteItems(items []plan.Template) {
	for _, item := range items {
		// What is filled in names no program, unless it is at the start or may follow a pipe.
		_, err := shell.Compile(knownStart(item))
		isOpen := !item.Constant() && (err != nil || strings.Contains(item.Literal(), "| "))
		n.patterns, n.allPrograms = append(n.patterns, item.Literal()), n.allPrograms || isOpen
	}
}

func (n *needs) notePatterns(node ast.Node) {
	written, count := plan.LiteralTexts(node), 1
	if list, ok := node.(*ast.ArrayNode); ok {
		count = len(list.Nodes)
	}
	n.allPrograms = n.allPrograms || len(written) < count
	for _, pattern := range written {
		n.patterns = append(n.patterns, pattern.Value)
	}
}

// tables writes the module that tables.d.ts describes. The linker takes from it only what is used.
func tables(n *needs) string {
	if n.allPrograms {
		n.patterns = []string{"*"}
	}
	groups, inputs, fields, results := map[string][]string{}, map[string][]lang.Field{}, map[string][]lang.Field{}, map[string][]lang.Field{}
	for _, tool := range lang.Tools() {
		if inputs[tool.Name] = tool.Inputs; tool.Group != "" {
			groups[tool.Group] = toolsIn(tool.Group)
		}
	}
	for _, event := range lang.Events() {
		if event.Rewrites != nil && !event.Is(lang.AboutTool) {
			fields[event.Name] = only(event.Fields, event.Rewrites)
		}
		if event.RewritesResult != nil {
			results[event.Name] = only(event.Result, event.RewritesResult)
		}
	}
	var out strings.Builder
	for _, table := range [][2]string{
		{"PROGRAMS", quote(strings.Join(shell.Rows(n.patterns, n.traits), "\n"))},
		{"FOLDER_VARIABLES", objectOf(shell.FolderVariables, quote)},
		{"STEERS_PROGRAMS", regex(shell.SteersPrograms().String(), "")},
		{"SPLIT_OPERATOR", regex(shell.SplitOperator().String(), "")},
		{"SECRET_FORMATS", listOf(secrets.Formats, secretFormat)},
		{"EDIT_TOOLS", words(each(toolsIn(lang.AnyEdit), strings.ToLower))},
		{"SHELL_TOOLS", words(each(toolsIn(lang.AnyShell), strings.ToLower))},
		{"TOOL_NAMES", words(each(lang.ToolNames(), strings.ToLower))},
		{"TOOL_GROUPS", objectOf(groups, texts)},
		{"HOST_ARGUMENTS", words(lang.HostArguments())},
		{"TOOL_INPUTS", objectOf(inputs, kinds)},
		{"EVENT_FIELDS", objectOf(fields, kinds)},
		{"RESULT_FIELDS", objectOf(results, kinds)},
		{"DURATION_UNITS", objectOf(prose.TimeUnits, func(unit time.Duration) string { return fmt.Sprint(unit.Milliseconds()) })},
		{"PLAIN_COLORS", words(spec.PlainColors)},
		{"THEME_COLORS", words(spec.ThemeColors)},
		{"COMMON_COLORS", objectOf(spec.CommonColors, quote)},
		{"WIDTHS", words(widths(n.widths))},
	} {
		fmt.Fprintf(&out, "export const %s = %s\n", table[0], table[1])
	}
	return out.String()
}

// words writes a list on one line. Numbers stay numbers.
func words[T any](items []T) string {
	return "[" + strings.Join(each(items, func(item T) string { return newModule().literal(item) }), ", ") + "]"
}

func toolsIn(group string) (names []string) {
	for _, tool := range lang.Tools() {
		if tool.Group == group {
			names = append(names, tool.Name)
		}
	}
	return names
}

func only(fields []lang.Field, names []string) []lang.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f lang.Field) bool { return !slices.Contains(names, f.Name) })
}

func kinds(fields []lang.Field) string {
	var parts []string
	for _, f := range fields {
		kind := []string{`""`}
		if f.Type.Kind != lang.Unknown {
			kind[0] = quote(f.Type.Kind.String())
		}
		if f.Type.Choices != nil {
			kind = append(kind, texts(f.Type.Choices))
		}
		parts = append(parts, f.Name, list(kind))
	}
	return object(parts...)
}

// regex writes one of modctl's own, which means the same in both languages but for its spaces.
func regex(pattern, flags string) string {
	return "/" + strings.NewReplacer("/", `\/`, `\s`, `[ \t\n\f\r]`, `\S`, `[^ \t\n\f\r]`).Replace(pattern) + "/" + flags
}

func secretFormat(f secrets.Format) string {
	parts := []string{quote(f.Kind), words(f.Prefixes), regex(f.Rest, "y")}
	if f.More != "" {
		parts = append(parts, regex(f.More, "y"))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// widths lists the runs of characters that are equally wide, each as its length with the width for a last digit.
func widths(isNeeded bool) (runs []int) {
	for r := rune(0); isNeeded && r <= unicode.MaxRune; r++ {
		if width := uniseg.StringWidth(string(r)); len(runs) > 0 && runs[len(runs)-1]%10 == width {
			runs[len(runs)-1] += 10
		} else {
			runs = append(runs, 10+width)
		}
	}
	return runs
}
