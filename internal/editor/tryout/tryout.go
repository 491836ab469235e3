// Package tryout plays a few moves on the simulator, for the editor, and writes what happened as a session test.
// The moves are played as such a test themselves, so the two cannot disagree.
package tryout

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
)

const (
	viewWidth = 60
	// mostShown bounds what one move lists, as a timer may fire thousands of times.
	mostShown = 30
)

// A Session is what came of the moves.
type Session struct {
	// Turns has one for the session's start, and then one for each move.
	Turns []Turn `json:"turns"`
	// Status and Views are the screen at the end.
	Status string `json:"status"`
	Views  []View `json:"views"`
	// arrangements are the steps that make up the programs and addresses which the mod has wanted.
	arrangements []string
}

// A Turn is what came of one move.
type Turn struct {
	Title string `json:"title"`
	// Verdict is denied, asked or allowed, or empty for a move that cannot be refused.
	Verdict string   `json:"verdict"`
	Reason  string   `json:"reason"`
	Effects []Effect `json:"effects"`
	Hooks   []Hook   `json:"hooks"`

	move Move
	news []*session.Happening
	// rewritten has the last value of each field that the mod has changed.
	rewritten map[string]string
	// views are those on the screen after it.
	views []View
}

// An Effect is one thing that the mod did.
type Effect struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// A Hook is why one fired or not.
type Hook struct {
	Name  string   `json:"name"`
	Line  int      `json:"line"`
	Fired bool     `json:"fired"`
	Why   []string `json:"why"`
}

// A View is the band, or the pane in front.
type View struct {
	Site string `json:"site"`
	Text string `json:"text"`
}

// Play runs a valid manifest in a scratch folder, where each program and address counts as ending well with no text.
func Play(ctx context.Context, manifest *lang.Manifest, text string, moves []Move) (s *Session, err error) {
	scratch, err := os.MkdirTemp("", "modctl-edit-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	dir := filepath.Join(scratch, manifest.Name)
	if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, "mod.yaml"), []byte(text), 0o600)); err != nil {
		return nil, err
	}
	// One program that works may lead the mod on to the next.
	s = new(Session)
	for range 10 {
		before := s.arrangements
		s = &Session{arrangements: before}
		p := &player{manifest: manifest, Session: s}
		if err := p.play(ctx, filepath.Join(dir, "test.txtar"), moves); err != nil {
			return nil, err
		}
		if len(s.arrangements) == len(before) {
			break
		}
	}
	return s, nil
}
