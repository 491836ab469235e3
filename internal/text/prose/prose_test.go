package prose

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"on", "do", "when", "unless", "on_error", "tool.call", "tool.check"}
	for word, want := range map[string]string{
		"wen": "when", "unelss": "unless", "When": "when", "onError": "on_error", "tool_call": "tool.call", "unles": "unless",
		"if": "", "to": "", "banana": "",
	} {
		if got, _ := Nearest(word, names); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func TestShellWord(t *testing.T) {
	for text, want := range map[string]string{"out/é": "out/é", "a b": "'a b'", "it's": `'it'\''s'`, "$(x)": "'$(x)'", "": "''"} {
		if got := ShellWord(text); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
