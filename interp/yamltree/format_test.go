package yamltree_test

import (
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/yamltree"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestTextStaysText(t *testing.T) {
	parts := rapid.SampledFrom(strings.Split("a,1,null,~,-,?,: ,:, #,#, ,\n,\t,',\",\\,`,|,>,!,&,*,[,{,%,@,<<,🚫,é,\x1b,\u0085,\u2028,\u00a0,\r,---,${{", ","))
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			text := strings.Join(rapid.SliceOfN(parts, 0, 6).Draw(t, "parts"), "")
			spelt := yamltree.FormatScalar(text, "    ")
			var got struct{ Key, Next *string }
			if err := yaml.Unmarshal([]byte("key: "+spelt+"\nnext: x\n"), &got); err != nil || got.Key == nil || *got.Key != text || got.Next == nil {
				t.Fatalf("%q is spelt %s: %v", text, spelt, err)
			}
			if got, err := expr.Eval(yamltree.FormatLiteral(text), nil); got != text {
				t.Fatalf("%q is spelt %s: %v", text, yamltree.FormatLiteral(text), err)
			}
		}
	})
}

func TestPlainWherePossible(t *testing.T) {
	for text, want := range map[string]string{
		"Stopped ${{ e.command }} 🚫": "Stopped ${{ e.command }} 🚫", "*.pem": `"*.pem"`, `e.text contains ": "`: `'e.text contains ": "'`, "a\n\nb": "|-\n  a\n\n  b",
	} {
		if got := yamltree.FormatScalar(text, "  "); got != want {
			t.Errorf("%q is spelt %s", text, got)
		}
	}
}
