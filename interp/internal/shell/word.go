package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// words gives the arguments that words come to, after braces and quote removal.
func (r *reader) words(words []*syntax.Word) []string {
	args := make([]string, 0, len(words))
	for _, w := range words {
		if lit, ok := w.Parts[0].(*syntax.Lit); ok && len(w.Parts) == 1 && !strings.Contains(lit.Value, "{") {
			args = append(args, unescape(lit.Value, ""))
			continue
		}
		for _, w := range r.braces(w) {
			text := r.text(w)
			// Only a variable or substitution outside quotes is split.
			_, isVariable := w.Parts[0].(*syntax.ParamExp)
			if _, isOutput := w.Parts[0].(*syntax.CmdSubst); (isVariable || isOutput) && len(w.Parts) == 1 {
				args = slices.AppendSeq(args, strings.FieldsSeq(text))
			} else {
				args = append(args, text)
			}
		}
	}
	return args
}

func (r *reader) braces(w *syntax.Word) []*syntax.Word {
	const maxWords, maxLength = 256, 1024
	split := &syntax.Word{Parts: slices.Clone(w.Parts)}
	if w.End().Offset()-w.Pos().Offset() > maxLength || !syntax.SplitBraces(split) {
		return []*syntax.Word{w}
	}
	var words []*syntax.Word
	for one, err := range expand.BracesSeq(nil, split) {
		if r.budget -= 16; err != nil || len(words) == maxWords || r.budget < 0 {
			r.doesMore = true
			break
		}
		if len(one.Parts) > 0 {
			words = append(words, one)
		}
	}
	return words
}

// text removes a word's quotes.
func (r *reader) text(w *syntax.Word) string {
	if w == nil {
		return ""
	}
	return r.joinParts(w.Parts, "")
}

// joinParts removes the quotes from the parts of a word. escapable is as for unescape.
func (r *reader) joinParts(parts []syntax.WordPart, escapable string) string {
	var text strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(p.Value, escapable))
		case *syntax.SglQuoted:
			text.WriteString(singleQuoted(p))
		case *syntax.DblQuoted:
			text.WriteString(r.joinParts(p.Parts, "$`\\\"\n"))
		default:
			text.WriteString(r.expansion(part))
		}
	}
	return text.String()
}

func singleQuoted(q *syntax.SglQuoted) string {
	if !q.Dollar {
		return q.Value
	}
	text, err := expand.Literal(nil, &syntax.Word{Parts: []syntax.WordPart{q}})
	if err != nil {
		return unknowable
	}
	return text
}

// unescape removes the backslashes before the escapable characters, or before any when that is empty.
func unescape(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			if i++; text[i] == '\n' {
				continue
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}

// expansion guesses a variable from the line's own assignments. Otherwise it
// keeps the name, so that the pattern "rm -rf $HOME" can match.
func (r *reader) expansion(part syntax.WordPart) string {
	if s, ok := part.(*syntax.CmdSubst); ok {
		return r.substitution(s.Stmts)
	}
	p, ok := part.(*syntax.ParamExp)
	if !ok || p.Param == nil {
		return unknowable + "…"
	}
	isPlain := !p.Excl && !p.Length && p.Index == nil && p.Slice == nil && p.Repl == nil && p.Exp == nil
	if value, known := r.variables[p.Param.Value]; known && isPlain && r.budget > 0 {
		// The guess is good enough to refuse by, but not to approve by.
		r.doesMore, r.budget = true, r.budget-len(value)
		return value
	}
	return unknowable + "$" + p.Param.Value
}

// hasPlainName reports whether a program's base name is written out, with no
// expansion or wildcard in it. plain is the answer for what comes before the parts.
func hasPlainName(parts []syntax.WordPart, quoted, plain bool) bool {
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			base := p.Value[strings.LastIndex(p.Value, "/")+1:]
			plain = (plain || base != p.Value) && (quoted || base == "[" || !strings.ContainsAny(base, "*?["))
		case *syntax.SglQuoted:
			plain = plain || strings.Contains(p.Value, "/")
		case *syntax.DblQuoted:
			plain = hasPlainName(p.Parts, true, plain)
		default:
			plain = false
		}
	}
	return plain
}
