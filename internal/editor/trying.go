package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/modctl/modctl/internal/editor/tryout"
	"github.com/modctl/modctl/internal/spec"
)

const mostMoves = 100

type trial struct {
	draft
	Setup tryout.Setup  `json:"setup"`
	Moves []tryout.Move `json:"moves"`
}

var errTooLong = fmt.Errorf("a session here has %d moves at most; start again", mostMoves)

func (e *Editor) try(ctx context.Context, t trial) (*tryout.Session, error) {
	mod, err := e.loadValid(t.draft)
	if err != nil || len(t.Moves) > mostMoves {
		return nil, cmp.Or(err, errTooLong)
	}
	return tryout.Play(ctx, mod, t.Setup, t.Moves)
}

type savedTest struct {
	Test string `json:"test"`
}

func (e *Editor) saveTest(ctx context.Context, t trial) (savedTest, error) {
	mod, err := e.loadSaved(t.draft)
	if err != nil || len(t.Moves) == 0 {
		return savedTest{}, cmp.Or(err, errors.New("try something first"))
	} else if len(t.Moves) > mostMoves {
		return savedTest{}, errTooLong
	}
	test, err := tryout.Test(ctx, mod, t.Setup, t.Moves)
	if err != nil {
		return savedTest{}, err
	}
	words := strings.Split(spec.Slug(cmp.Or(t.Moves[0].Path, t.Moves[0].Text)), "-")
	stem := cmp.Or(fmt.Sprintf("%.40s", strings.Join(words[:min(len(words), 4)], "-")), "session")
	if !mod.HasFolder() {
		stem = strings.TrimSuffix(mod.Base(), path.Ext(mod.Base())) + "." + stem
	}
	file, err := e.folder.addBeside(e.fileFor(t.draft), stem, ".txtar", test)
	return savedTest{file}, err
}

// replay gives the report of modctl replay, for the mod as it stands.
func (e *Editor) replay(ctx context.Context, d draft) (report json.RawMessage, _ error) {
	mod, err := e.loadValid(d)
	if err != nil {
		return nil, err
	}
	err = tryout.WithCopy(mod, func(path string) error {
		out, err := e.run(ctx, "replay", "--json", path)
		if report = json.RawMessage(out); json.Valid(report) {
			return nil // It names the files that could not be read.
		}
		return err
	})
	return report, err
}
