package shell

import (
	"cmp"
	"slices"
	"strings"
)

// expression knows lists and joined texts. What any other operator gives is unknown.
func (p *powerShell) expression() []string {
	if match := p.take("assignment"); match != nil {
		p.assignTo(match[2] != "", match[3], match[4] != "")
		return unknownValue()
	}
	var earlier []string
	last := p.operand()
	for p.skipSpace(false); !strings.HasPrefix(p.rest, "*>"); p.skipSpace(false) {
		switch match := p.take("operator"); {
		case match == nil:
			return append(earlier, last...)
		case match[2] == ",":
			p.skipSpace(true)
			earlier, last = append(earlier, last...), p.operand()
		case match[2] == "+":
			last = p.join(last, p.operand())
		case strings.HasSuffix(match[2], "="):
			last = p.assigned()
		default:
			p.operand()
			earlier, last = nil, unknownValue()
		}
	}
	return append(earlier, last...)
}

// assigned reads what stands after an equals sign.
func (p *powerShell) assigned() (value []string) {
	start := len(p.Commands)
	if p.nested(func() { value = p.statement() }); p.gaveUp {
		p.rest = ""
	}
	if p.capture(span{start, len(p.Commands)}); value == nil {
		return unknownValue()
	}
	return value
}

func (p *powerShell) assignTo(isEnv bool, name string, adds bool) {
	switch value := p.assigned(); {
	case isEnv:
		p.setEnv(strings.ToUpper(name), value[0], true)
	case strings.EqualFold(name, "home"): // PowerShell refuses that, and goes on with the real one.
	case adds:
		p.values[strings.ToLower(name)] = slices.Concat(p.variable("", name), value)
	default:
		p.values[strings.ToLower(name)] = value
	}
}

// join is product, within the budget of the line.
func (p *powerShell) join(starts, ends []string) []string {
	return p.spend(product(starts, ends))
}

func (p *powerShell) spend(value []string) []string {
	for _, text := range value {
		p.budget -= len(text) + 1
	}
	if p.budget < 0 {
		p.gaveUp, p.rest = true, ""
		return unknownValue()
	}
	return slices.Clip(value)
}

func (p *powerShell) operand() (value []string) {
	typeName := ""
	for !strings.HasPrefix(p.rest, "::") {
		if match := p.take("type"); match != nil {
			typeName = match[2]
		} else if p.take("prefix") == nil {
			typeName, value = "", p.primary()
			break
		}
	}
	for value != nil || typeName != "" {
		switch match := p.take("member"); {
		case match == nil && p.skip("["):
			p.statements("]")
		case match == nil:
			return orElse(value, unknownValue()[0])
		case match[3] != "":
			typeName, value = "", p.method(typeName+"::"+match[2], value)
		case !slices.Contains([]string{"fullname", "path", "pspath", "providerpath"}, strings.ToLower(match[2])):
			typeName, value = "", unknownValue()
		}
	}
	return unknownValue()
}

func (p *powerShell) method(name string, object []string) []string {
	var args []argument
	for _, value := range p.statements(")") {
		args = append(args, argument{values: []string{value}})
	}
	if row := cmdlets()[strings.ToLower(name)]; row != nil {
		return p.invoke(name, row, args, object)
	} else if strings.EqualFold(name, "Environment::GetFolderPath") {
		return []string{p.windowsVariable(args[0].values[0])}
	}
	return unknownValue()
}

// primary gives nil when none comes next.
func (p *powerShell) primary() []string {
	if match := p.take("group"); match != nil {
		switch match[1] {
		case "{":
			p.statements("}")
			return unknownValue()
		case "@{":
			return p.each("}", p.entry)
		}
		return p.statements(")")
	} else if match := p.take("variable"); match != nil {
		return p.variable(match[2]+match[4], match[3]+match[5])
	} else if match := p.take("quote"); match != nil {
		return p.quoted(match[1], match[2])
	} else if match := p.take("number"); match != nil {
		return match[1:2]
	}
	return nil
}

// entry reads one of a hash table.
func (p *powerShell) entry() []string {
	if match := p.take("key"); match != nil {
		return product([]string{"-" + match[2] + ":"}, p.assigned())
	}
	return p.statement()
}

func (p *powerShell) variable(env, name string) []string {
	if value := p.values[strings.ToLower(name)]; value != nil && env == "" {
		return p.spend(value)
	} else if isOwn := strings.EqualFold(name, "home") || strings.EqualFold(name, "pwd"); env == "" && !isOwn {
		return []string{unknowable + "$" + name}
	}
	return p.spend([]string{p.windowsVariable(name)})
}

func (r *reader) windowsVariable(name string) string {
	value, _ := r.env.lookUp(strings.ToUpper(name))
	return cmp.Or(value, WindowsFolders[strings.ToUpper(name)], unknowable+"$"+name)
}

// quoted reads the rest of a string. hereQuote is set for a here-string.
func (p *powerShell) quoted(opening, hereQuote string) []string {
	if hereQuote != "" {
		body, after, isClosed := strings.Cut("\n"+p.rest, "\n"+hereQuote+"@")
		value := []string{strings.TrimPrefix(body, "\n")}
		if p.rest = value[0]; hereQuote == `"` {
			value = p.text("hereText")
		}
		if p.rest = after; !isClosed || p.hasFailed {
			p.fail()
		}
		return value
	} else if opening == `"` {
		value := p.text("quoted")
		if !p.skip(`"`) {
			p.fail()
		}
		return value
	}
	var parts []string
	for isOpen := true; isOpen; isOpen = p.skip("'") {
		part, after, isClosed := strings.Cut(p.rest, "'")
		if parts, p.rest = append(parts, part), after; !isClosed {
			p.fail()
		}
	}
	return []string{strings.Join(parts, "'")}
}

// text reads what has variables filled into it. plain names the token for its other characters.
func (p *powerShell) text(plain string) []string {
	value := []string{""}
	var tail strings.Builder
	for {
		switch next := p.piece(plain); len(next) {
		case 0:
			return product(value, []string{tail.String()})
		case 1:
			tail.WriteString(next[0])
		default:
			value = p.join(product(value, []string{tail.String()}), next)
			tail.Reset()
		}
	}
}

// piece reads the next one of a text, and gives nil at its end.
func (p *powerShell) piece(plain string) []string {
	if match := p.take("escape"); match != nil {
		return []string{cmp.Or(map[string]string{"n": "\n", "t": "\t", "r": "\r"}[match[2]], match[2])}
	} else if match := p.take(plain); match != nil {
		return match[1:2]
	} else if match := p.take("variable"); match != nil {
		return p.variable(match[2]+match[4], match[3]+match[5])
	}
	switch {
	case p.skip("$("):
		return p.statements(")")
	case p.skip("$"):
		return []string{"$"}
	case plain == "quoted" && p.skip(`""`):
		return []string{`"`}
	case plain == "bare" && (strings.HasPrefix(p.rest, `"`) || strings.HasPrefix(p.rest, "'")):
		return p.primary()
	}
	return nil
}
