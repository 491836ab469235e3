package js

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestMessagesAsJavaScript(t *testing.T) {
	for format, want := range map[string]string{
		"it is no PNG":            `"it is no PNG"`,
		"%q needs %d: %w":         "(value1, value2, value3) => `${JSON.stringify(value1)} needs ${value2}: ${value3}`",
		"%s or %[1]sms\n\"here\"": "(value1) => `${value1} or ${value1}ms\\n\\\"here\\\"`",
	} {
		if got := message(format); got != want {
			t.Errorf("%q gives %s, not %s", format, got, want)
		}
	}
}

// UPDATE=1 rewrites the end of tables.d.ts, by which tsc checks each use of a limit or a message.
func TestSharedConstantsAreDeclared(t *testing.T) {
	const heading = "// These are from the packages limits and messages. UPDATE=1 go test writes them.\n"
	data, err := os.ReadFile("tables.d.ts")
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(string(data), heading)
	var want strings.Builder
	want.WriteString(before + heading)
	var declared [2]string
	for _, constant := range sharedConstants() {
		if params, _, isFunction := strings.Cut(constant[1], ") => `"); isFunction {
			declared[1] += fmt.Sprintf("  %s%s): string\n", constant[0], strings.ReplaceAll(params, ",", ": unknown,")+": unknown")
		} else if strings.HasPrefix(constant[1], `"`) {
			declared[1] += "  " + constant[0] + ": string\n"
		} else {
			declared[0] += "  " + constant[0] + ": number\n"
		}
	}
	fmt.Fprintf(&want, "export const limits: {\n%s}\nexport const messages: {\n%s}\n", declared[0], declared[1])
	if os.Getenv("UPDATE") != "" {
		err = os.WriteFile("tables.d.ts", []byte(want.String()), 0o666)
	} else if want.String() != string(data) {
		t.Error("tables.d.ts is stale; run UPDATE=1 go test ./interp/internal/js")
	}
	if err != nil {
		t.Fatal(err)
	}
}
