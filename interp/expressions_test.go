package interp_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// show returns what a template comes to on a tool call, or the fault's message.
func show(t enginetest.T, template string, e fields) string {
	t.Helper()
	h := enginetest.New(t, "hooks:\n- on: [tool.call, turn.complete]\n  do:\n    toast: "+lang.JSON("["+template+"]"), nil)
	h.Now = 1_800_000_000_000
	h.Raise("tool.call", e)
	return strings.TrimSuffix(strings.TrimPrefix(strings.Join(h.Toasts, ""), "["), "]")
}

func TestExpressions(t *testing.T) {
	e := fields{"tool": "Bash", "command": "héllo 🎉", "timeout": 6e4, "extra": fields{"b": 1.5, "a": []any{1, "x"}, "big": 1e21}}
	for expression, want := range map[string]string{
		// Absent text, switches and lists are empty; other things are nil.
		`e.agentId == ""`:                  "true",
		`e.isAborted == false`:             "true",
		`e.durationMs == nil`:              "true",
		`e.usage.input_tokens == nil`:      "true",
		`e.file_path == nil`:               "true",
		`e.raw.no.such.thing`:              "",
		`e.raw.extra.a[5]`:                 "",
		`e.raw.command.part`:               "",
		`e.raw?.no?.thing ?? "none"`:       "none",
		`e.limit > 5 or e.limit <= 5`:      "false",
		`e.file_path contains "x"`:         "false",
		`lower(e.file_path) + "!"`:         "!",
		`not e.run_in_background`:          "true",
		`e.replace_all ? "all" : "one"`:    "one",
		`len(e.file_path) + len(e.todos)`:  "0",
		`any(e.todos, .status == "done")`:  "false",
		`e.file_path in ["a"]`:             "false",
		`e.file_path[:2]`:                  "",
		`e.timeout == 60000`:               "true",
		`e.timeout % 7`:                    "3",
		`(e.timeout / 1000) % 7`:           "4",
		`e.timeout * 1000 / 60`:            "1000000",
		`0.1 + 0.2`:                        "0.3",
		`e.raw.extra.big`:                  "1000000000000000000000",
		`e.raw.extra.a`:                    "1, x",
		`e.raw.extra.a[-1]`:                "x",
		`e.raw.extra.a[2 / 2]`:             "x",
		`keys(e.raw.extra)`:                "a, b, big",
		`{z: 1, a: {b: "}}"}, n: nil}`:     `{"a":{"b":"}}"},"z":1}`,
		`string(1000000.0) + string(nil)`:  "1000000",
		`len(e.command)`:                   "7",
		`e.command[-1:] + e.command[1:2]`:  "🎉é",
		`e.command | upper()`:              "HÉLLO 🎉",
		`let n = 2; map(1..3, # * n)`:      "2, 4, 6",
		`hash("a") + " " + hash(e.tool)`:   "ca978112ca1b d1e9567da9a8",
		`now().Hour()`:                     "10",
		`now() - duration("1h") < now()`:   "true",
		`mod.name + " " + mod.version`:     "test 0.1.0",
		`session.cwd`:                      "/work/shop/web",
		"e.command matches `^h\\pL+\\s`":   "true",
		`e.raw.none[e.raw.extra.big:]`:     "this number is too large to be a whole one.",
		`e.raw.none[e.raw.command:]`:       "got text where it needs a number.",
		`e.limit + 1`:                      "+ cannot be used on a missing value and a number.",
		`e.timeout % 0`:                    "% cannot divide by zero.",
		`upper(e.raw.timeout)`:             "got a number where it needs text.",
		`e.raw.command > 1`:                "> cannot be used on text and a number.",
		`len(e.raw.timeout)`:               "len needs text or a list, but got a number.",
		`keys(e.raw.command)`:              "keys needs a group of fields, but got text.",
		`e.raw.command and e.tool == "ls"`: "got text where it needs true or false.",
	} {
		got := show(t, "${{ "+expression+" }}", e)
		if got = strings.TrimPrefix(got, "The mod test failed at mod.yaml:4 (hook tool.call): "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", expression, got, want)
		}
	}
}

func TestAnExpressionThatWaitsKeepsItsOwnBudget(t *testing.T) {
	h := enginetest.New(t, `
hooks:
  - {on: turn.start, do: {toast: '${{ env.A + string(count(1..9000, # > 0)) }}'}}
  - {on: turn.complete, do: {toast: '${{ let n = 1..9000; any(n, any(n, # < 0)) }}'}}`, nil)
	h.Raise("turn.start", fields{})
	h.Raise("turn.complete", fields{})
	if h.Answer(h.Take(protocol.Env{}), "a"); len(h.Toasts) != 2 || h.Toasts[1] != "a9000" {
		t.Errorf("the toasts are %q", h.Toasts)
	}
}

func TestEndlessExpressionsAreStopped(t *testing.T) {
	e := fields{"tool": "Bash", "command": strings.Repeat("a ", 1<<19)}
	for _, expression := range []string{
		`let n = 1..9000; any(n, any(n, any(n, # < 0)))`,
		`let c = e.command; all(1..900000, c not contains "b")`,
		`len(reduce(1..99, #acc + #acc, "x"))`,
		`len(map(1..900000, split(e.command, " ")))`,
		`len(1..999999999)`,
		`len(uniq(1..200000))`,
		`let a = 1..400000; let b = 1..400000; any(1..100000, a != b)`,
		`any(1..100000, runs("git push"))`,
		`any(1..100000, runs("git push", e.command))`,
		`(e.command + e.command + "c") matches "(a |a a )+(b*a*){1,40}c$"`,
		`capture(e.command + e.command + "c", "(a |a a )+(b*a*){1,40}c$")`,
		`let a = [e.command, e.command]; let b = [a, a, a, a, a, a, a, a]; let c = [b, b, b, b, b, b, b, b]; toJSON([c, c, c, c, c, c, c, c])`,
	} {
		if got := show(t, "${{ "+expression+" }}", e); !strings.Contains(got, "past the limit of") && got != "true" {
			t.Errorf("%s: got %.100s", expression, got)
		}
	}
}

func TestRegexesOnLongText(t *testing.T) {
	e := fields{"tool": "Bash", "command": strings.Repeat("a", 100_000) + " Secret_KEY=1 ſ"}
	for expression, want := range map[string]string{
		`e.command matches "^(a+)+$"`:                      "false",
		`e.command matches "(?i)(api|secret)_key="`:        "true",
		`e.command[:-1] matches "(?i)(api|secret)_key="`:   "true",
		`e.command matches "(?i)1 s"`:                      "true",
		`capture(e.command[:-1], "token=(.)") ?? "none"`:   "none",
		`len(replacePattern(e.command[:-1], "token", ""))`: "100014",
	} {
		if got := show(t, "${{ "+expression+" }}", e); got != want {
			t.Errorf("%s: got %.100s", expression, got)
		}
	}
}

func TestFilledInTextStaysText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"${{", "}}", "e.tool", " ", `"`, "'", `\`, "$(id)", "é", "🎉", "%s", "\n"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		if got := show(t, "${{ e.command }}", fields{"tool": "Bash", "command": text}); got != text {
			t.Fatalf("got %q", got)
		}
	})
}
