package actions_test

import (
	"slices"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp"
)

func TestRow(t *testing.T) {
	h := enginetest.New(t, "options: {token: {secret: true}}\n"+hook(`
on: prompt.submit
do:
  record:
    event: seen
    z: 1.10
    count: 3
    absent: ${{ e.raw.nothing }}
    ratio: ${{ 1 / 0 }}
    words: ${{ split(e.text, " ") }}
    include_text: yes`), fields{"token": "s3cret"})
	h.Now = 1_800_000_000_123
	h.Raise("prompt.submit", fields{"text": "<a>\n s3cret"})
	want := `{"v":2,"t":"2027-01-15T08:00:00.123Z","mod":"test","event":"seen","ver":"0.1.0","session":"s1","project":"shop",` +
		`"z":"1.10","count":3,"ratio":null,"words":["<a>\n","***"]}`
	if !slices.Equal(h.Rows, []string{want}) {
		t.Errorf("got %s", h.Rows)
	}
}

func TestPrivateTextIsFollowedThroughExpressions(t *testing.T) {
	for expression, private := range map[string]bool{
		`e.command`: true, `e`: true, `e.raw.x`: true, `env.HOME`: true, `result.text`: true,
		`lower(e.command)[:3]`: true, `split(e.command, " ")[0]`: true, `"x" + e.command`: true, `int(e.command)`: true,
		`e.command ?? "none"`: true, `result.ok ? "" : result.text`: true, `[e.command]`: true, `{(e.command): 1}`: true,
		`map([1], e.command)`: true, `let c = e.command; c`: true, `toJSON(e)`: true, `e["command"]`: true, `e[e.tool]`: true,
		`first(split(e.command, " "))`: true, `reduce([1], e.command)`: true, `echoed.stdout`: true, `echoed.json.x`: true,

		`e.tool`: false, `e.timeout`: false, `len(e.command)`: false, `hash(e.command)`: false, `e.command contains "x"`: false,
		`e.command == "" ? "a" : "b"`: false, `count(split(e.command, " "), # == "-f")`: false, `result.ok`: false,
		`echoed.code`: false, `echoed.ok`: false, `plain.stdout`: false, `{a: "b"}[e.command]`: false,
	} {
		loaded := interp.Load([]byte(hook(`
tool: Bash
after:
  - spawn: echo ${{ e.command }}
    as: echoed
  - spawn: date
    as: plain
  - record:
      event: x
      field: |-
        ${{ `+expression+` }}`)), "example", actions.All())
		if d := loaded.Problems.FirstError(); (d != nil) != private || d != nil && d.Check != "private-text" {
			t.Errorf("%s: got %v", expression, d)
		}
	}
}
