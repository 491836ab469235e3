//go:build unix

package twins

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// Each line is one of a file with secrets, which stand between ‹ and ›. All are made up.
var settings = strings.Split(`PASSWORD=‹hunter22›
export DB_PASS="‹with a space & more›" # Rotate it.
MAILPASS=‹plum-16x›
api_key: ‹k3y-for-tests›
  "clientSecret": "‹s3cr3t-value›",
SESSION=‹q8Zr2LmX9vTb4NcK7wYd3HsP›
DATABASE_URL=postgres://app:‹pw-in-url›@db.example:5432/shop
WEBHOOK=https://chat.example/hooks/‹h8Zr2LmX9vTb4NcK7wYd3HsW›
CONN="Server=db;User Id=sa;Password=‹plum-conn-3›;"
JDBC_URL=jdbc:postgresql://db/app?user=a&password=‹plum-jdbc-4›
AUTH_HEADER=Bearer ‹d8Zr2LmX9vTb4NcK7wYd3HsT›
API_KEYS=‹b8Zr2LmX9vTb4NcK7wYd3HsR›,‹c8Zr2LmX9vTb4NcK7wYd3HsS›
{"args": ["--api-key", "‹plum-flag-5›", "--port", "300000"]}
machine ftp.example login jo password ‹plum-netrc›
db.example:5432:shop:app:‹plum-pgpass›
‹t8Zr2LmX9vTb4NcK7wYd3HsX›
DEBUG=true
PORT=3000
HOST=localhost
DB_NAME=inventory
TEST_PASSWORD=inventory
POSTGRES_PASSWORD=postgres
SECRET=changeme
TOKEN=${OTHER_TOKEN}
SORT_KEY=created_at
KEY_FILE=/etc/ssl/shop.key
CLIENT_ID=z8Zr2LmX9vTb4NcK7wYd3HsY
ROLE=arn:aws:iam::1:role/y8Zr2LmX9vTb4NcK7wYd3HsZ
AWS_ACCESS_KEY_ID=AKIAIOSFODNN7EXAMPLE
if pem.startswith("-----BEGIN PRIVATE KEY-----"): pass`, "\n")

const masker = `hooks: [{on: tool.call, after: [{mask: .env}, {write: {path: /out, text: "${{ result.text }}"}}]}]`

// masked gives what is left of some output, once .env holds a text.
func masked(t *testing.T, node *enginetest.Node, file, output string) string {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, ".env"), []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	p := newPair(t, node, foldersIn(home, "."))
	p.load(nil, masker)
	p.do(file, func(w *world) {
		w.raise(lang.ToolCall.Name, fields{"tool": "Bash", "command": "make"})
		w.settle()
		w.finish(&protocol.Outcome{Ran: true, Result: fields{"text": output, "result": fields{"stdout": output}}})
	})
	for _, effect := range p.worlds[0].effects {
		if written, ok := strings.CutPrefix(effect, "writeFile "); ok {
			return gjson.Get(written, "text").String()
		}
	}
	return fmt.Sprint(p.worlds[0].effects)
}

func TestWhichValuesAreSecret(t *testing.T) {
	node, marked := startNode(t), strings.Join(settings, "\n")
	plain := strings.NewReplacer("‹", "", "›", "").Replace(marked)
	want := regexp.MustCompile(`‹.*?›`).ReplaceAllString(marked, "‹›")
	for name, c := range map[string]struct{ file, before string }{
		"a file with escapes":     {strings.Replace(plain, "space &", `space \u0026`, 1), ""},
		"a plain file":            {plain, ""},
		"a file from Notepad":     {"\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"), ""},
		"a file from PowerShell":  {"\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00", ""},
		"a file as it was in git": {"", "diff --git a/.env b/.env\n"},
	} {
		got := strings.TrimPrefix(masked(t, node, c.file, c.before+plain), c.before)
		if diff := cmp.Diff(want, regexp.MustCompile(`\[masked .*?\]`).ReplaceAllString(got, "‹›")); diff != "" {
			t.Errorf("from %s (-want +got):\n%s", name, diff)
		}
	}
}

func TestASearchOnWindowsNamesItsFile(t *testing.T) {
	const found = `C:\Users\Jo Doe\api\.env:3:DB_PASS=`
	if got := masked(t, startNode(t), "", found+"next-door-7\r\n"); got != found+"[masked value of DB_PASS]\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestMasks(t *testing.T) {
	rounds(t, 40, func(d dice, node *enginetest.Node) int {
		line := func() string {
			text := []rune(strings.NewReplacer("‹", "", "›", "").Replace(pick(d, settings...)))
			at := d.IntN(len(text))
			return pick(d, "", "", "", "+", "a/.env:3:", "diff --git a/.env b/.env\n") + string(text[:at]) + pick(d, "", "", "", "", `"`, `\`, " ", "é😀", "\x1b[0m", "\r", "=") + string(text[at:])
		}
		file := d.several(5, 20, "\n", line)
		masked(t, node, file, file+"\n"+d.several(5, 20, "\n", line))
		return 1
	})
}
