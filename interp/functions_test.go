package interp_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/interp/lang"
)

func TestFunctions(t *testing.T) {
	for expression, want := range map[string]string{
		`map([0, 999, 999.6, 1499, 12400, 999499, 999500, 1500000, 12e6, -12400, -0.2], compact(#))`: "0, 999, 1k, 1k, 12k, 999k, 1M, 1.5M, 12M, -12k, 0",
		`map([0, 1.5, 1234.567, -0.5, -0.00001, 0.004, 0.00126, 0.00996], money(#))`:                 "$0.00, $1.50, $1234.57, -$0.50, $0.00, $0.004, $0.0013, $0.01",
		`[round(2.5), round(2.34, 1), round(-2.35, 0), round(1, 3)]`:                                 "3, 2.3, -2, 1",
		`map([0, 70, 89.9, 95], scale(#, {70: "yellow", 90: "red"}) ?? "none")`:                      "none, yellow, yellow, red",
		`map([seconds(90), hours(1.5)], elapsed(#))`:                                                 "1m 30s, 1h 30m",
		`map(["a/b/c.go", "c.go", "/c", "a/b/", "/"], dirname(#))`:                                   "a/b, ., /, a, /",
		`[captureAll("A-1 and B-22", "[A-Z]-(\\d+)"), len(captureAll("none", "\\d"))]`:               "1, 22, 0",
		`sort(uniq(map(1..200, random(3))))`:                                                         "0, 1, 2",
		`sort(uniq(map(1..200, random(["a", "b"]))))`:                                                "a, b",
		`compact(e.limit) + money(e.limit) + elapsed(e.limit)`:                                       "",

		`[plural(1, "file"), plural(2, "file"), plural(0, "match"), plural(1.5, "day"), plural(3, "query"), plural(2, "child", "children")]`: "1 file, 2 files, 0 matches, 1.5 days, 3 queries, 2 children",

		`[truncate("hello", 5), truncate("hello!", 5), truncate("hello", 1), truncate("hello", 0), truncate(12345, 3)]`: "hello, hell…, …, , 12…",
		`[truncate("日本語です", 6), truncate("e\u0301e\u0301e\u0301", 2)]`:                                                  "日本…, e\u0301…",
		`pad("é", 3) + "|" + pad(7, -3) + "|" + pad("long", 2) + "|" + pad("日", 3) + "|"`:                               "é  |  7|long|日 |",
		"[capture('PR 12', `(\\d+)`), capture('abc', `b.`), capture('abc', `x`) == nil]":                                "12, bc, true",
		`[json('{"a": [1]}').a[0] + 1, json("{") == nil, json("") == nil]`:                                              "2, true, true",
		`[basename("a/b.txt"), basename("a/b/"), basename('C:\\x\\y.go'), basename("")]`:                                "b.txt, b, y.go, ",
		`[relative("/work/shop/a/b"), relative("c"), relative("/work/shop"), relative("/work/shopping/x")]`:             "a/b, web/c, ., /work/shopping/x",
		`[glob("src/a.ts", "*.ts"), glob("/work/shop/a.ts", ["*.ts", "!a.*"]), glob("", "*")]`:                          "true, false, false",

		`[bar(42, 10), bar(-5, 2), bar(250, 2), bar(e.limit, 2), bar(0 / 0, 2), bar(50, 0)]`:            "████░░░░░░, ░░, ██, ░░, ░░, ",
		`[sparkline([0, 50, 100, 200], 100), sparkline([1, 2]), sparkline([0, 0]), sparkline([])]`:      "▁▅██, ▅█, ▁▁, ",
		`[cells([1, 1, 1], 3, 10), cells([25, 25], 100, 8), cells([90, 90], 100, 4), cells([0], 0, 4)]`: "3, 4, 3, 2, 2, 2, 2, 0",

		`map([0, 250, 999.9, 1000, 59600, 65000, 3600000, 3720000, 93600000, -5000], elapsed(#))`: "0s, 250ms, 999ms, 1s, 1m, 1m 5s, 1h, 1h 2m, 1d 2h, -5s",
		// The host's clock is at 08:00 in Greenwich, and two hours ahead of it.
		`[clock(now()), clock(1800000300000), clock("2027-01-15T23:30:00Z"), clock("") == nil]`:    "10:00, 10:05, 01:30, true",
		`[today(), now().Weekday() == "Friday", now().Month() == 1]`:                               "2027-01-15, true, true",
		"replacePattern('a1 b22', `\\d+`, '$1')":                                                   "a$1 b$1",
		`[since("2027-01-15T07:58:55Z"), elapsed(since(now())), minutes(1.5)]`:                     "1m 5s, 0s, 1m 30s",
		`[since(1799999000000) > minutes(16), since(1799999000000) > minutes(17), since(nil) > 0]`: "true, false, false",
		`[max(minutes(1), seconds(90)), min(minutes(1), seconds(90))]`:                             "1m 30s, 1m",
		`[mean([seconds(1), seconds(2)]), median(seconds(1), seconds(2))]`:                         "1500000000, 1500000000",
		`[toJSON(concat([], [])), type(concat([], []) ?? "absent")]`:                               "[], array",
		`[e.timeout >= minutes(1), e.timeout > minutes(1)]`:                                        "true, false",
	} {
		if got := show(t, "${{ "+expression+" }}", fields{"tool": "Bash", "timeout": 60_000}); got != want {
			t.Errorf("%s\n got %s\nwant %s", expression, got, want)
		}
	}
}

func TestFunctionsNameWhatIsWrong(t *testing.T) {
	for expression, want := range map[string]string{
		`clock("teatime")`:           `"teatime" is not one`,
		`elapsed(e.command)`:         "needs a length of time",
		`sparkline([1, e.command])`:  "needs a list of numbers",
		`capture("a", e.command)`:    "missing closing )",
		`glob("a", e.command + "[")`: "is no path",
	} {
		if got := show(t, "${{ "+expression+" }}", fields{"tool": "Bash", "command": "("}); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", expression, got)
		}
	}
}

// The parts of a stacked bar never overrun it, and each is within a cell of its share.
func TestCellsAddUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.IntRange(0, 1000), 1, 8).Draw(t, "parts")
		total, width := rapid.IntRange(0, 3000).Draw(t, "spare"), rapid.IntRange(0, 80).Draw(t, "width")
		for _, part := range parts {
			total += part
		}
		value, _ := lang.ParseJSON([]byte("[" + show(t, fmt.Sprintf("${{ cells(%s, %d, %d) }}", lang.JSON(parts), total, width), nil) + "]"))
		counts, _ := lang.Items(value)
		filled := 0
		for i, part := range parts {
			n := counts[i].(int)
			if filled += n; n < 0 || filled > width || n*total > part*width+total || n*total < part*width-total {
				t.Fatalf("the cells are %v", counts)
			}
		}
	})
}

func TestTruncatedTextFitsAndStartsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("abé日🎉"))).Draw(t, "text")
		n := rapid.IntRange(1, 12).Draw(t, "n")
		got := show(t, fmt.Sprintf("${{ truncate(e.command, %d) }}", n), fields{"command": text})
		if kept, wasCut := strings.CutSuffix(got, "…"); utf8.RuneCountInString(got) > n || !strings.HasPrefix(text, kept) || wasCut == (kept == text) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestAWrittenLengthOfTimeReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := time.Duration(rapid.IntRange(0, 3599).Draw(t, "seconds")) * time.Second
		if back, err := lang.ParseDuration(lang.FormatDuration(d)); back != d || err != nil {
			t.Fatalf("%s reads as %s, %v", lang.FormatDuration(d), back, err)
		}
	})
}
