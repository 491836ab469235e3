package shell

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/dev/pwshtest"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/internal/paths"
)

func powerShellLines(t testing.TB) (lines []string) {
	for _, name := range []string{"everyday", "tries"} {
		text, err := os.ReadFile("../../../manifests/testdata/powershell-" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "shop ") {
				lines = append(lines, strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(line, "+ "), "- "), "⏎", "\n"))
			}
		}
	}
	return lines
}

// listCommands only parses. It gives each command of each line as its name, and its arguments if they are all written out.
const listCommands = `
using namespace System.Management.Automation.Language
foreach ($line in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $commands = [Parser]::ParseInput($line, [ref]$null, [ref]$null).FindAll({ $args[0] -is [CommandAst] }, $true) | ForEach-Object {
    $words = @($_.CommandElements | ForEach-Object { if ($_ -is [StringConstantExpressionAst]) { $_.Value } elseif ($_ -is [CommandParameterAst]) { $_.Extent.Text } })
    @{ Name = [string]$_.GetCommandName(); Words = $words.Count -eq $_.CommandElements.Count ? $words : @() }
  }
  ConvertTo-Json -Compress -Depth 3 @($commands)
}`

func TestPowerShellsOwnParserFindsTheSameCommands(t *testing.T) {
	lines, parser := powerShellLines(t), pwshtest.Command(t, listCommands)
	parser.Stdin = strings.NewReader(plainjson.Compact(lines))
	out, err := parser.CombinedOutput()
	answers := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(answers) != len(lines) || len(lines) < 300 {
		t.Fatalf("%d lines: %v\n%s", len(lines), err, out)
	}
	usual := func(name string) string {
		if row := cmdlets()[baseName(name)]; row != nil {
			return row.name
		}
		return strings.NewReplacer("curl", "Invoke-WebRequest", unknowable+"…", "").Replace(baseName(name))
	}
	for i, text := range lines {
		var theirs []struct {
			Name  string
			Words []string
		}
		if err := json.Unmarshal([]byte(answers[i]), &theirs); err != nil {
			t.Fatal(err)
		}
		ours, runsOthers := slices.DeleteFunc(ParsePowerShell(text).Commands, func(c *Command) bool { return c.IsGuess }), false
		for _, want := range theirs {
			at := slices.IndexFunc(ours, func(c *Command) bool {
				isComparable := len(want.Words) > 0 && c.equivalent == nil && !c.program.has("cmdlet") && !slices.Contains(want.Words, "--%")
				return usual(c.path) == usual(want.Name) && (!isComparable || slices.Equal(c.argv, allWithSlashes(want.Words[1:])))
			})
			if at < 0 {
				t.Errorf("%s\nlacks %q, and has %q", text, want, ours)
				continue
			}
			runsOthers = runsOthers || ours[at].program.runsOthers() || slices.Contains([]string{"cmd", "pwsh", "python"}, ours[at].name)
			ours = slices.Delete(ours, at, at+1)
		}
		if len(ours) > 0 && !runsOthers {
			t.Errorf("%s\nalso has %q", text, ours)
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	for _, line := range powerShellLines(f) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := ParsePowerShell(text)
		if line.URLs(); line.OnlyLooks() && slices.ContainsFunc(line.Files(), func(file paths.File) bool { return file.Access&paths.Write != 0 }) {
			t.Error("it writes a file, and only looks")
		}
	})
}

func TestLongAndDeepPowerShellComesToAnEnd(t *testing.T) {
	forcePush, _ := Compile("git push --force")
	for _, piece := range []string{"(", "$(", `"$(`, "{", "@{a=", "$a=", "$a=$a+$a;", "$a+=$a,1;", "a|", "[a]", "-", "<#", "iex ", "cmd /c ", "$a[", "function a{a};a;", "1,"} {
		line := ParsePowerShell("git push --force;" + strings.Repeat(piece, 20_000))
		if line.Files(); line.FindAll([]*Pattern{forcePush}) == nil {
			t.Errorf("with %s, the first command is lost", piece)
		}
	}
}

func BenchmarkPowerShell(b *testing.B) {
	lines := powerShellLines(b)
	for i := 0; b.Loop(); i++ {
		ParsePowerShell(lines[i%len(lines)]).Files()
	}
}
