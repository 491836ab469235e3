package script

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/host/company"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// A player plays the steps of one script.
type player struct {
	runner  Runner
	result  *Result
	scratch string
	ctx     context.Context
	ts      *testscript.TestScript
	tester  *tester
	failure *Failure

	stage session.Stage
	// client is nil until the session has started.
	client session.Client
	away   bool
	// reports has the Tokens and Model that each of the model's responses reports.
	reports session.Response
	// lastView is the view that the transcript has shown last.
	lastView string
	// updates has the views to be rewritten, by file name.
	updates map[string]string

	// These are positions in the log, from which checks look for happenings. sinceChecks is the end of the
	// previous run of checks, lastMove the start of the last move that can be refused, and sessionFrom that of the session.
	sinceChecks, lastMove, sessionFrom int
	// foundBy has the texts by which checks have ticked happenings off.
	foundBy map[*session.Happening]string
	// transcribed is how much of the log is in the transcript.
	transcribed int
	line        int
	checking    bool
	checks      int
}

func newPlayer(ctx context.Context, runner Runner, result *Result, scratch string) *player {
	log := new(session.Log)
	return &player{
		ctx: ctx, runner: runner, result: result, scratch: scratch, tester: new(tester),
		updates: map[string]string{}, foundBy: map[*session.Happening]string{},
		stage: session.Stage{
			Options: map[string]any{}, Log: log, Programs: session.NewPrograms(log), World: session.NewWorld(log), Screen: session.NewScreen(),
			Window: session.LargeWindow, Model: session.Model, Effort: session.Effort,
		},
	}
}

func (p *player) setUp(env *testscript.Env) error {
	p.stage.Root = filepath.Join(env.WorkDir, projectDir)
	env.Cd = p.stage.Root
	env.Setenv("WORK", filepath.ToSlash(p.stage.Root))
	env.Setenv("HOME", p.home())
	return errors.Join(os.MkdirAll(p.stage.Root, 0o777), os.MkdirAll(p.home(), 0o777))
}

// home has a space in its name, as real ones do.
func (p *player) home() string { return filepath.ToSlash(p.scratch) + "/home folder" }

// step is the testscript command, whose first argument is the line's number.
func (p *player) step(ts *testscript.TestScript, negated bool, args []string) {
	p.ts = ts
	p.line, _ = strconv.Atoi(args[0])
	err := errors.New("a step cannot start with !; say it in words, as in: then no toast shows")
	if !negated {
		err = p.play(args[1:])
	}
	p.transcribe()
	if err != nil {
		p.failure = asFailure(err)
		p.failure.Line = p.line
		ts.Fatalf("%v", err)
	}
}

func (p *player) play(words []string) error {
	ph, kind, args, err := findPhrase(words)
	switch {
	case err != nil:
		return err
	case kind == setting && p.client != nil:
		return errors.New("this comes too late: put it before the first thing that happens")
	case kind == setting || kind == arrangement:
		return ph.run(p, args)
	}
	if p.client == nil {
		if err := p.begin(); err != nil {
			return err
		}
	}
	if kind == check {
		p.checks++
	} else if p.checking {
		p.sinceChecks = p.stage.Log.Len()
	}
	p.checking = kind == check
	return ph.run(p, args)
}

// variablesSet names those that the script sets with env.
func (p *player) variablesSet() (names []string) {
	for _, line := range p.result.Lines {
		if words := strings.Fields(line.Text); len(words) > 0 && words[0] == "env" {
			for _, word := range words[1:] {
				name, _, _ := strings.Cut(strings.TrimLeft(word, "'"), "=")
				names = append(names, name)
			}
		}
	}
	return names
}

func (p *player) begin() error {
	if err := p.needMod(); err != nil {
		return err
	}
	if p.runner.AtCompany && !p.stage.IsAtCompany {
		if gaps := company.Gaps(p.stage.Pack.Members()); gaps != "" {
			p.tester.Skip("at a company, " + gaps)
		}
		p.stage.IsAtCompany = true
	}
	p.stage.Dir = filepath.Clean(p.ts.MkAbs("."))
	p.stage.Env = map[string]string{}
	names := p.stage.Pack.Gather((*lang.Manifest).Variables)
	if p.stage.Pack.AsksFor(protocol.Environment{}.Op()) {
		names = append(names, p.variablesSet()...)
	}
	for _, name := range names {
		// The real client must stay inside its scratch folder.
		if value := p.ts.Getenv(name); value != "" && name != "CLAUDE_CONFIG_DIR" {
			p.stage.Env[name] = value
		}
	}
	p.stage.Env["HOME"] = p.home()
	p.stage.Screen.Clear()
	client, err := p.runner.Start(p.ctx, p.stage, p.scratch)
	if errors.Is(err, claude.ErrNoNamespace) {
		p.tester.Skip(err)
	} else if err != nil {
		return err
	}
	p.client = client
	if p.away {
		client.Away()
	}
	return nil
}

// needMod loads the script's mod, unless a step has named one.
func (p *player) needMod() error {
	if p.stage.Pack != nil {
		return nil
	}
	path, err := modfile.InFolder(p.stage.Root)
	if path == "" && err == nil {
		path, err = modfile.ForTest(p.result.Path)
	}
	if path == "" && err == nil {
		err = errors.New("which mod is this a test of? Put the test beside its mod.yaml, or start it with: mod FILE")
	}
	if err != nil {
		return err
	}
	return p.loadMods(path)
}

func (p *player) loadMods(paths ...string) (err error) {
	var mods []*modfile.Mod
	for _, path := range paths {
		mod, err := p.runner.load(path)
		if err != nil {
			return err
		}
		if shown := *mod; mod.Manifest == nil {
			shown.Path = strings.TrimPrefix(mod.Path, p.stage.Root+string(filepath.Separator))
			return fmt.Errorf("the mod has mistakes:\n%s", strings.TrimSpace(report.Problems(&shown, false)))
		}
		mods = append(mods, mod)
	}
	p.stage.Pack = modfile.Alone(mods[0])
	if len(mods) > 1 {
		p.stage.Pack, err = modfile.NewPack("pack", mods)
	}
	return err
}

// transcribe files what has just happened under the current line.
func (p *player) transcribe() {
	news := p.stage.Log.Since(p.transcribed)
	p.transcribed += len(news)
	if p.runner.Watch != nil && p.client != nil {
		p.runner.Watch(p.line, news)
	}
	line := &p.result.Lines[p.line-1]
	for _, h := range news {
		if !h.Routine() {
			line.Happenings = append(line.Happenings, p.describe(h))
		}
	}
}

// describe shortens the scratch folder, which differs from run to run.
func (p *player) describe(h *session.Happening) string {
	return strings.NewReplacer(p.stage.Root, "$WORK", p.home(), "$HOME").Replace(h.String())
}

// finish fails a script that ran to its end but shows nothing, or hides a fault.
func (p *player) finish() error {
	if p.checks == 0 {
		if len(p.result.leftOut()) > 0 {
			p.result.Skipped = "none of its checks is for this side"
			return nil
		}
		return errors.New("this test checks nothing; add a step that starts with \"then\"")
	}
	if h := p.unchecked(0, having(session.Fault)); h != nil {
		return fmt.Errorf("%s\nIf that is meant to happen, expect it with: then the mod faults", h.Text)
	}
	return nil
}

func (p *player) close() {
	if p.client != nil {
		p.client.Close()
	}
}
