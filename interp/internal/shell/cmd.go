package shell

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/lazy"
	"github.com/modctl/modctl/interp/internal/paths"
)

// These are shared with JavaScript.
var (
	// CmdSwitch matches the one after which cmd has its script, and ScriptParameter that of PowerShell.
	CmdSwitch       = lazy.Regexp(`(?i)^/+[ck]$`)
	ScriptParameter = lazy.Regexp(`(?i)^(?:--?|/)c(?:o(?:m(?:m(?:a(?:nd?)?)?)?)?)?$`)
	// CmdPart matches what is not plain text in a word of cmd: a quote, an escaped character or a variable.
	CmdPart = lazy.Regexp(`"|\^(.)|%(\w+)%`)
)

// followCmd reads the script of cmd /c.
func (r *reader) followCmd(argv []string) {
	at := slices.IndexFunc(argv, CmdSwitch().MatchString)
	if at < 0 {
		return
	}
	words := slices.Clone(argv[at+1:])
	for i, word := range words {
		if len(words) > 1 && strings.Contains(word, " ") && !r.guessing {
			words[i] = `"` + word + `"`
		}
	}
	text := strings.Join(words, " ")
	if r.budget -= len(text); r.budget < 0 {
		r.gaveUp = true
		return
	}
	r.doesMore, words = true, nil
	start, redirect := len(r.Commands), ""
	for _, token := range append(CmdToken().FindAllString(text, -1), "&") {
		switch {
		case len(token) == 1 && strings.ContainsAny(token, "&|()\n"):
			if r.cmdCommand(words); token == "|" {
				r.from = span{start, len(r.Commands)}
			}
			words = nil
		case strings.IndexAny(strings.TrimLeft(token, "0123456789"), "<>") == 0:
			if !strings.Contains(token, "&") {
				redirect = token
			}
		case redirect == "<":
			r.redirectTo(r.cmdWord(token), paths.Read)
			redirect = ""
		case redirect != "":
			r.redirectTo(r.cmdWord(token), paths.Write)
			redirect = ""
		default:
			words = append(words, r.cmdWord(token))
		}
	}
}

func (r *reader) cmdWord(token string) string {
	return CmdPart().ReplaceAllStringFunc(token, func(part string) string {
		if part[0] == '%' {
			return r.windowsVariable(strings.Trim(part, "%"))
		}
		return part[1:]
	})
}

func (r *reader) cmdCommand(words []string) {
	words = strings.Split(CmdPrefix().ReplaceAllString(strings.Join(words, "\x00"), ""), "\x00")
	if words[0] == "" {
		return
	}
	name := baseName(words[0])
	row := cmdlets()["cmd:"+name]
	if program := cmdlets()[name]; row == nil && program != nil && program.takesSlashes() {
		row = program
	}
	var args []argument
	for _, word := range words[1:] {
		args = append(args, argument{values: []string{word}})
	}
	r.invoke(words[0], row, args, nil)
}

// followPowerShell reads the script that it is given. Windows PowerShell takes a first word for one too.
func (r *reader) followPowerShell(c *Command, in input) {
	at := slices.IndexFunc(c.argv, ScriptParameter().MatchString)
	file := slices.IndexFunc(c.argv, func(arg string) bool { return strings.HasSuffix(strings.ToLower(arg), ".ps1") })
	first := slices.IndexFunc(c.argv, func(arg string) bool { return strings.Contains(arg, " ") })
	switch script := strings.Join(c.argv[at+1:], " "); {
	case at >= 0 && script == "-", len(c.argv) == 0 && in.given:
		r.powerShell(in.text)
	case at >= 0:
		c.getsScript(script, in)
		r.powerShell(script)
	case file >= 0 && (first < 0 || file <= first):
		r.guessScript(c.argv[file:])
	case first >= 0:
		r.powerShell(strings.Join(c.argv[first:], " "))
	default:
		r.Opaque = r.Opaque || len(c.argv) > 1
	}
}
