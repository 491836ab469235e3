//go:build unix

package twins

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/expr-lang/expr/builtin"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/internal/eval"
)

// grammar has the forms of each kind of value. <N> stands for a number, <T> for text, <B> for true or false, <L> for a list,
// <G> for a group, <W> for a time, <D> for a length of time, <R> for a regular expression and <A> for any of the first seven.
var grammar = map[byte][]string{
	'N': forms(`<N> + <N>; <N> - <N>; <N> * <N>; <N> / <N>; <N> % <N>; <N> ** 2; 2 ^ int(<N> % 9); -<N>; +<N>; len(<A>); abs(<N>); log2(2 ** int(<N> % 9)); ceil(<N>); floor(<N>);
		round(<N>); round(<N>, <N>); random(); random(<N>); int(<A>); float(<A>); indexOf(<T>, <T>); lastIndexOf(<T>, <T>); max(<N>, <N>); max(<L>); min(<N>, <L>); mean(<L>); median(<L>, <N>); sum(<L>);
		sum(<L>, len(string(#))); count(<L>); count(<L>, <B>); findIndex(<L>, # == <A>); findLastIndex(<L>, <B>); reduce(<L>, #acc + #); reduce(<L>, #acc + #index, <N>);
		bitand(<N>, <N>); bitor(<N>, <N>); bitxor(<N>, <N>); bitnand(<N>, <N>); bitshl(<N>, <N>); bitshr(<N>, <N>); bitushr(<N>, <N>); bitnot(<N>); <D> / <D>;
		<W>.Hour(); <W>.Minute(); <W>.Second(); <W>.Nanosecond(); <W>.Day(); <W>.Month(); <W>.Year(); <W>.YearDay(); <W>.Unix(); <W>.UnixMilli(); <W>.UnixMicro();
		<W>.UnixNano(); <W>.Compare(<W>); <W>.Clock(); <W>.Date(); <W>.ISOWeek(); <D>.Hours(); <D>.Minutes(); <D>.Seconds(); <D>.Milliseconds(); <D>.Microseconds(); <D>.Nanoseconds()`),
	'T': forms(`<T> + <T>; string(<A>); type(<A>); trim(<T>); trim(<T>, <T>); trimPrefix(<T>, <T>); trimSuffix(<T>, <T>); upper(<T>); lower(<T>); replace(<T>, <T>, <T>);
		replace(<T>, <T>, <T>, 1); repeat(<T>, <N> % 4); conversation(<N>); textAfter(<T>, <T>); join(<L>); join(split(<T>, <T>), <T>); toJSON(<A>); toBase64(<T>); fromBase64(toBase64(<T>)); <T>[<N>:<N>]; <T>[:<N>]; <T>[<N>:];
		compact(<N>); money(<N>); plural(<N>, <T>); plural(<N>, <T>, <T>); truncate(<A>, <N>); pad(<A>, <N> % 30); capture(<T>, <R>); replacePattern(<T>, <R>, <T>); redact(<T>);
		bar(<N>, <N> % 20); sparkline(<L>); sparkline(<L>, <N>); today(); clock(<A>); elapsed(<D>); elapsed(<N>); hash(<A>); basename(<T>); dirname(<T>); relative(<T>); findUp("none");
		realpath("/"); file("/none"); which("no such program"); env.HOME; session.model; <W>.Weekday(); <W>.Format(<F>); <W>.String(); <W>.Zone(); <D>.String(); <W>.UTC().Location().String()`),
	'B': forms(`<A> == <A>; <A> != <A>; <L> == <L>; <N> < <N>; <N> >= <N>; <T> <= <T>; <A> > <A>; <W> < <W>; <D> > <N>; <B> and <B>; <B> || <B>; not <B>; <A> in <L>; <A> not in <G>;
		<T> contains <T>; <T> startsWith <T>; <T> endsWith <T>; <T> matches <R>; <T> matches <R>; hasPrefix(<T>, <T>); hasSuffix(<T>, <T>); all(<L>, <B>); any(<L>, # == <A>);
		none(<L>, <B>); one(<L>, # != nil); runs("git push", <T>); onlyRuns(<T>, <T>); opaque(<T>); runsDownload(<T>); queries(<T>); prints("cat", <T>); isPicked(<T>); exists("/"); inProject(<T>); branch() == <T>; glob(<T>, <T>);
		<W>.After(<W>); <W>.Before(<W>); <W>.Equal(<W>); <W>.IsZero(); <W>.IsDST()`),
	'L': forms(`[<A>, <A>]; [<N>, <N>, <N>]; [<T>, <T>, <T>]; []; 1..int(<N> % 6); split(<T>, <T>); split(<T>, <T>, 2); splitAfter(<T>, <T>); filter(<L>, # != <A>); map(<L>, [#, #index]);
		map(<L>, <A>); map(<L>, map(<L>, #)); sort([<N>, <N>, <N>]); sort([<T>, <T>, <T>], "desc"); sortBy(<L>, len(string(#))); sortBy(<L>, string(#), "desc"); take(<L>, <N>);
		reverse(<L>); uniq(<L>); concat(<L>, <L>); flatten(<L>); keys(<G>); values(<G>); toPairs(<G>); <L>[<N>:<N>]; secrets(<T>); captureAll(<T>, <R>); files("/none/*"); backups(); cells(<L>, <N>, <N> % 50)`),
	'G': forms(`{b: <A>, "é": <A>, a: <A>}; {"10": <A>, "9": <A>, "__proto__": <A>}; {(<T>): <A>, a: 1}; groupBy(<L>, type(#)); groupBy(<L>, #); fromPairs([[<A>, <A>]]); merge(<G>, <G>);
		fromJSON(toJSON(<G>))`),
	'W': forms(`now(); date("2024-02-29"); date("2023-08-14T00:00:00.25+02:00"); date("14.8.2023", "2.1.2006"); date(<W>.Format(<F>), "2006-01-02 15:04"); <W> + <D>; <W> - <D>; <W>.Add(<D>);
		<W>.AddDate(1, -13, 31); <W>.UTC(); <W>.In(timezone("Europe/Berlin")); <W>.In(timezone("America/New_York")); <W>.Round(<D>); <W>.Truncate(<D>); modified("/none")`),
	'D': forms(`minutes(<N> % 9999); seconds(<N> % 9999); hours(<N> % 99); duration("1h30m"); duration("-1.5s"); since(<W>); until(<W>); <W> - <W>; <W>.Sub(<W>); <D> + <D>; <D> - <D>; <D> * 3;
		-<D>; abs(<D>); <D> * (<N> % 9 / 2); <D> / <N>; <D>.Abs(); <D>.Round(<D>); <D>.Truncate(<D>)`),
	'A': forms(`<A> ?? <A>; <B> ? <A> : <A>; if <B> { <A> } else { <A> }; let x = <A>§ [x, <A>]; <A>[<A>]; <L>[<N>]; <G>.a; <A>?.b; first(<L>); last(<L>); get(<A>, <A>); find(<L>, <B>);
		findLast(<L>, # != nil); random(<L>); scale(<N>, {1: <A>, 2.5: <A>, "70%": <A>}); scale(<N>, <G>); json(<T>); json(toJSON(<A>)); twice(<A>); <A>?.Hour(); <A> + <A>; <A> * <A>; <A> and⏎<A>; <A> -⏎(<A> /⏎<A>)`),
}

func forms(text string) []string {
	return strings.Split(strings.Join(strings.Fields(text), " "), "; ")
}

var (
	hole    = regexp.MustCompile(`<[NTBLGWDARF]>`)
	numbers = strings.Fields("0 1 2 3 7 10 64 100 999 1000 1500 999500 0.5 1.5 2.5 2.0 0.1 0.125 1e21 1e-7 2.675 9007199254740993 9223372036854775807 -1 -3 -0.5")
	texts   = []string{
		"", " ", "a", "b", "ab", "aab a", "A,b,,c", "é", "e\u0301", "😀", "a😀b", "\uffee", "日本語", "İ", "ß", "ſ", "Σ", " x\u00a0", "a\nb", "\t", "12", "1.5", "-0", "1e3", "box", "city",
		"git push -f", "src/*.go", "../x/y.txt", `{"a":[1,2.0,null]}`, "[1e400]", "2026-01-02T03:04:05Z", "$&$1", `"\`, "<>", "constructor", "__proto__", "length", "\x1b[31m",
		"AKIA" + "ABCDEFGHIJKLMNOP", "👨‍👩‍👧", "🇩🇪",
	}
	layouts = []string{"2006-01-02 15:04", "Mon Jan _2 3:04PM", "Monday, January 2 06", "15:04:05.000 -07:00", "002 Z0700 .999"}
)

func (d dice) regex(depth int) string {
	if depth == 0 {
		return d.word(`a b é 😀 . \w \W \d \s \S \b \B ^ $ \A \z [a-c] [^a] [[:alpha:]] \pL \p{Han} \PL \x61 \Qa.\E s k \n , [\d-z] \. ( [`)
	}
	part := func() string { return d.regex(depth - 1) }
	return pick(d, part()+part(), part()+part()+part(), part()+"|"+part(), d.word("( (?: (?i: (?s: (?m: (?U: (?P<n>")+part()+")"+d.word("* + ? *? +? ?? {2} {0,2} {1,}"), "("+part()+")")
}

func (d dice) expression(kind byte, depth int) string {
	switch {
	case kind == 'R':
		return plainjson.Compact(d.regex(d.IntN(4)))
	case kind == 'F':
		return plainjson.Compact(pick(d, layouts...))
	case kind == 'A' && (depth <= 0 || !d.oneIn(3)):
		return d.expression("NNTTBLLGWD"[d.IntN(10)], depth)
	case d.oneIn(12):
		return d.word("e.any e.other e.absent")
	case depth > 0 && !d.oneIn(4), kind == 'W' && d.oneIn(2), kind == 'D' && d.oneIn(2):
		form := hole.ReplaceAllStringFunc(pick(d, grammar[kind]...), func(name string) string { return d.expression(name[1], depth-1) })
		return "(" + strings.NewReplacer("§", ";", "⏎", "\n").Replace(form) + ")"
	}
	return map[byte]string{
		'N': pick(d, "e.n", "("+pick(d, numbers...)+")"), 'T': pick(d, "e.t", plainjson.Compact(pick(d, texts...))), 'B': d.word("true false e.b"),
		'L': "e.l", 'G': "e.g", 'W': "now()", 'D': "minutes(90.5)",
	}[kind]
}

// value makes up what an event may hold.
func (d dice) value(kind, depth int) any {
	inner := func() any { return d.value(d.IntN(4+2*min(depth, 1)), depth-1) }
	switch kind {
	case 0:
		return pick[any](d, 0, 1, 2, 5, -2, 0.25, 1234.5, 1e6)
	case 1:
		return pick(d, texts...) + pick(d, "", "", "a", "b é")
	case 2:
		return d.oneIn(2)
	case 3:
		return nil
	case 4:
		list := make([]any, d.IntN(4))
		isOfNumbers := d.oneIn(2)
		for i := range list {
			if list[i] = inner(); isOfNumbers {
				list[i] = d.value(0, 0)
			}
		}
		return list
	}
	return fields{"a": inner(), pick(d, texts...): inner()}
}

func TestExpressions(t *testing.T) {
	const head = "let: {twice(it): '[it, it]'}\nhooks:\n"
	rounds(t, 25, func(d dice, node *enginetest.Node) (cases int) {
		manifest, p := head, newPair(t, node, fields{"cwd": "/none/web", "root": "/none", "home": "/home/none"})
		var all []string
		for range 60 {
			source := d.expression('A', 1+d.IntN(4))
			text := strings.ReplaceAll("${{ let r = "+source+"; [type(r), string(r), r] }}", "\n", "\n        ")
			hook := fmt.Sprintf("- tool: mcp__x__y\n  when: e.at == %d\n  do:\n  - write:\n      path: /out\n      text: >-\n        %s\n", len(all), text)
			if isValid(head + hook) {
				manifest, all = manifest+hook, append(all, source)
			}
		}
		if !p.load(nil, manifest) {
			return 0
		}
		for i := range 4 * len(all) {
			p.about = all[i/4]
			p.call(fields{
				"tool": "mcp__x__y", "at": i / 4, "n": d.value(0, 0), "t": d.value(1, 0), "b": d.value(2, 0), "l": d.value(4, 2), "g": d.value(5, 2),
				"any": d.value(d.IntN(6), 2), "other": d.value(d.IntN(6), 1),
			})
		}
		return 4 * len(all)
	})
}

func TestTheGrammarHasEveryFunction(t *testing.T) {
	names := slices.Concat(builtin.Names, eval.Methods)
	for _, f := range eval.Functions() {
		names = append(names, f.Name)
	}
	for _, name := range names {
		// Local is the zone of the computer that runs the test, and isOpen needs a view.
		if name != "Local" && name != "isOpen" && !regexp.MustCompile(`\b`+name+`\(`).MatchString(fmt.Sprint(grammar)) {
			t.Errorf("no form calls %s", name)
		}
	}
}
