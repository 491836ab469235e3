package shell_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/modctl/modctl/interp/internal/shell"
)

func TestQueries(t *testing.T) {
	for line, want := range map[string][]string{
		`psql -c "DELETE  FROM a WHERE b = 'x; y' -- Why"`:     {"delete from a where b=''"},
		`psql -c 'UPDATE a SET b = ( SELECT 1 WHERE c ); END'`: {"select 1 where c", "update a set b=()", "end"},
		`psql -c 'WITH b AS (SELECT 1) DELETE FROM a'`:         {"select 1", "delete from a"},
		"psql <<'SQL'\n\\c shop\nDROP /* all */ TABLE a;\nSQL": {"drop table a"},
		`echo 'DROP TABLE a' && psql`:                          nil,
		`echo 'DROP TABLE a' | grep a`:                         nil,
	} {
		if got := shell.Parse(line).Queries(); !slices.Equal(got, want) {
			t.Errorf("%s gives %q", line, got)
		}
	}
}

func TestQuotedTextIsNoQuery(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"drop table a", ";", "(", ")", "--", "/*", "*/", "\n", `"`, " ", `\`})).Draw(t, "pieces")
		line := "psql <<'SQL'\nselect '" + strings.Join(pieces, "") + "'\nSQL"
		if got := shell.Parse(line).Queries(); !slices.Equal(got, []string{"select ''"}) {
			t.Fatalf("%s gives %q", line, got)
		}
	})
}
