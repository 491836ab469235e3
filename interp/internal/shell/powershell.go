package shell

import (
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/internal/paths"
)

// A powerShell reads a script in one pass, and adds each command as it meets it. A value is a list of texts.
// It is lenient: a keyword is only passed over, and the conditions and blocks after it are read like any others.
type powerShell struct {
	*reader
	rest      string
	values    map[string][]string
	functions map[string]function
	hasFailed bool
}

// A function is one that the script defines.
type function struct {
	// parameters has their names in small letters. The body ends with a brace.
	parameters []string
	body       string
}

// plainCharacters are what PowerShell takes some others for.
var plainCharacters = strings.NewReplacer("‘", "'", "’", "'", "‚", "'", "“", `"`, "”", `"`, "„", `"`, "–", "-", "—", "-", "\u00a0", " ", "\r\n", "\n", "\r", "\n")

func (r *reader) powerShell(text string) {
	text = plainCharacters.Replace(text)
	r.doesMore = r.doesMore || strings.ContainsAny(text, "`$@(){}[#"+unknowable)
	if r.budget -= len(text); r.budget < 0 {
		r.gaveUp = true
		return
	}
	p := &powerShell{reader: r, rest: text, functions: map[string]function{}, values: map[string][]string{"true": {"true"}, "false": {"false"}, "null": {""}}}
	if p.statements(""); p.hasFailed {
		r.plainWords(withSlashes(text))
	}
}

// take gives the groups of a token, if that comes next.
func (p *powerShell) take(token string) []string {
	match := PowerShellTokens[token]().FindStringSubmatch(p.rest)
	if match != nil {
		p.rest = p.rest[len(match[1]):]
	}
	return match
}

func (p *powerShell) skip(text string) (isThere bool) {
	p.rest, isThere = strings.CutPrefix(p.rest, text)
	return isThere
}

func (p *powerShell) skipSpace(withLineBreaks bool) {
	for p.rest != "" && strings.IndexByte(" \t`<#;\n", p.rest[0]) >= 0 && (p.take("space") != nil || withLineBreaks && p.take("separator") != nil) {
		continue
	}
}

func (p *powerShell) fail() { p.rest, p.hasFailed = "", true }

// statements reads up to a closing bracket, and gives their output.
func (p *powerShell) statements(closer string) []string { return p.each(closer, p.statement) }

func (p *powerShell) each(closer string, read func() []string) (out []string) {
	p.nested(func() {
		for p.skipSpace(true); closer == "" || !p.skip(closer); p.skipSpace(true) {
			left := len(p.rest)
			if left == 0 {
				p.hasFailed = p.hasFailed || closer != ""
				return
			}
			if out = append(out, read()...); len(p.rest) == left {
				p.fail()
			}
		}
	})
	if p.gaveUp {
		p.rest = ""
	}
	if out == nil {
		return unknownValue()
	}
	return out
}

func (p *powerShell) statement() (out []string) {
	if loop := p.take("foreach"); loop != nil {
		p.values[strings.ToLower(loop[2])] = p.statements(")")
		return nil
	} else if head := p.take("function"); head != nil {
		f, from := function{parameters: variableName().FindAllString(strings.ToLower(head[3]+head[4]), -1)}, p.rest
		p.readBody(f, nil)
		f.body = from[:len(from)-len(p.rest)]
		p.functions[strings.ToLower(head[2])] = f
		return nil
	} else if p.take("ifMissing") != nil {
		p.operand()
		p.skipSpace(true)
		p.whileMissing(missingAfter(p.Commands[max(len(p.Commands)-1, 0):], false), func() { p.operand() })
		return nil
	} else if p.take("keyword") != nil {
		return nil
	}
	for {
		out = p.pipeline()
		if p.take("chain") == nil {
			return out
		}
		p.cd = failedCd{}
		p.skipSpace(true)
	}
}

// readBody reads that of a function, with the arguments of a call. A parameter without one is unknown.
func (p *powerShell) readBody(f function, args []argument) {
	given, name := map[string][]string{}, ""
	for _, arg := range args {
		if arg.parameter != "" {
			name = "$" + strings.ToLower(arg.parameter)
		} else if at := slices.IndexFunc(f.parameters, func(other string) bool { return given[other] == nil }); name == "" && at >= 0 {
			name = f.parameters[at]
		}
		if len(arg.values) > 0 {
			given[name], name = arg.values, ""
		}
	}
	for _, name := range f.parameters {
		if name != "$true" && name != "$false" && name != "$null" {
			p.values[name[1:]] = orElse(given[name], unknowable+"…")
		}
	}
	p.statements("}")
}

func (p *powerShell) pipeline() []string {
	start, text, outer, item := len(p.Commands), p.rest, p.from, p.values["_"]
	out := p.element(nil)
	first := span{start, len(p.Commands)}
	for p.skipSpace(false); p.take("pipe") != nil; p.skipSpace(false) {
		p.skipSpace(true)
		p.from, p.values["_"], p.values["psitem"] = span{start, len(p.Commands)}, out, out
		out = p.element(out)
	}
	if p.from != outer && LoadsVariables().MatchString(text[:len(text)-len(p.rest)]) {
		p.capture(first)
	}
	p.from, p.values["_"], p.values["psitem"] = outer, item, item
	return out
}

func (p *powerShell) element(piped []string) []string {
	start := len(p.Commands)
	if isCalled := p.take("call") != nil; (!isCalled || strings.HasPrefix(p.rest, "{")) && p.take("expression") != nil {
		out := p.expression()
		for p.skipSpace(false); p.redirect(); p.skipSpace(false) {
			continue
		}
		return out
	} else if p.take("argument") == nil {
		return unknownValue()
	}
	name, args := p.argument()[0], p.arguments()
	lowered := strings.ToLower(name[strings.LastIndexByte(name, '\\')+1:])
	row := cmdlets()[strings.TrimSuffix(lowered, ".exe")]
	switch {
	case (lowered == "curl" || lowered == "wget") && slices.ContainsFunc(args, func(a argument) bool { return WebParameter().MatchString(a.parameter) }):
		row = cmdlets()["iwr"]
	case row != nil && (strings.HasSuffix(lowered, ".exe") && (row.isProgram || !row.takesSlashes()) || strings.HasPrefix(name, ".")):
		row = nil
	}
	if f, isOwn := p.functions[lowered]; isOwn && !p.guessing {
		after := p.rest
		if p.rest, p.budget = f.body, p.budget-len(f.body); p.budget >= 0 {
			p.guess(func() { p.readBody(f, args) })
		}
		p.rest = after
	}
	// A script that is made by the commands in its arguments is fed by them, as if through a pipe. One in a variable may be any earlier command's.
	fed := span{start, len(p.Commands)}
	if fed.start == fed.end && row != nil && len(args) > 0 && slices.Equal(args[len(args)-1].values, unknownValue()) {
		fed.start = 0
	}
	getsCode := fed.start < fed.end && (strings.Contains(name, unknowable) || row != nil && row.name == "Invoke-Expression")
	if getsCode {
		defer func(outer span) { p.from = outer }(p.from)
		p.from = fed
	}
	out := p.invoke(name, row, args, piped)
	if getsCode && fed.end < len(p.Commands) {
		p.Commands[fed.end].getsCode = true
	}
	return out
}

func (p *powerShell) arguments() (args []argument) {
	for {
		if p.skipSpace(false); p.redirect() {
			continue
		}
		if match := p.take("verbatim"); match != nil {
			args = append(args, argument{values: strings.Fields(match[2])})
		} else if match := p.take("splat"); match != nil {
			args = append(args, p.splatted(match[2])...)
		} else if match := p.take("parameter"); match != nil {
			if args = append(args, argument{parameter: match[2]}); p.skip(":") {
				p.skipSpace(false)
				args[len(args)-1].values = p.list()
			}
		} else if left := len(p.rest); p.take("argument") == nil {
			return args
		} else if args = append(args, argument{values: p.list()}); len(p.rest) == left {
			p.fail()
		}
	}
}

// splatted gives the arguments that a variable holds. The value of a hash table has the form -Key:value.
func (p *powerShell) splatted(variable string) (args []argument) {
	for _, item := range p.variable("", variable) {
		key, value, _ := strings.Cut(item, ":")
		switch name, isNamed := strings.CutPrefix(key, "-"); {
		case !isNamed || key == item:
			args = append(args, argument{values: []string{item}})
		case args != nil && args[len(args)-1].parameter == name:
			args[len(args)-1].values = append(args[len(args)-1].values, value)
		default:
			args = append(args, argument{name, []string{value}})
		}
	}
	return args
}

func (p *powerShell) redirect() bool {
	match := p.take("redirect")
	if match == nil || match[2] != "" {
		return match != nil
	}
	for _, file := range p.argument() {
		p.redirectTo(file, paths.Write)
	}
	return true
}

func (r *reader) redirectTo(file string, access paths.Access) {
	if file != "" && !strings.EqualFold(file, "nul") {
		r.doesMore = r.doesMore || access != paths.Read
		r.redirects = r.appendFile(r.redirects, r.dir, paths.File{Path: withSlashes(file), Access: access, Index: len(r.Commands)})
	}
}

func (p *powerShell) list() []string {
	values := p.argument()
	for p.take("comma") != nil {
		values = append(values, p.argument()...)
	}
	return values
}

func (p *powerShell) argument() []string {
	start := []string{""}
	if isGroup := strings.HasPrefix(p.rest, "(") || strings.HasPrefix(p.rest, "{"); p.take("value") != nil {
		if start = p.operand(); isGroup {
			return start
		}
	}
	return product(start, p.text("bare"))
}
