package actions

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

const (
	defaultTimeout   = 30 * time.Second
	defaultMaxOutput = 1 << 20
)

func spawn() *lang.Action {
	return &lang.Action{
		Name:  "spawn",
		Title: "Run a program",
		Doc: "Runs a program, never through a shell unless you write one. " +
			"If the program fails, that is a fault, unless the step names its result with as. Then the rule goes on, and later steps can look at ok.",
		Example: `on: session.start
do:
  - spawn: git branch --show-current
    as: branch
  - when: trim(branch.stdout) == "main"
    toast: You are working on main.`,
		Keys: []lang.Key{
			{Name: "run", Label: "Command", Can: "run the program", Form: lang.CommandForm, Doc: "The program and its arguments, as a line or a list. A filled-in value is always one argument; a list gives one for each item."},
			{Name: "shell", Label: "Or a script", Can: "run the shell script", Form: lang.ScriptForm, Doc: "A script for sh, in place of run. Pass values to it through env."},
			{Name: "powershell", Label: "And on Windows", Can: "run, on Windows, the PowerShell script", Form: lang.ScriptForm, Doc: "A script for PowerShell, which runs in place of shell or run on Windows."},
			{Name: "stdin", Label: "Text to give it", Form: lang.ValueForm, AllowSecret: true, Doc: "What the program reads. A list or a group of keys is sent as JSON."},
			{Name: "env", Label: "Environment variables", Form: lang.VariablesForm, AllowSecret: true, Doc: "Environment variables to add."},
			{Name: "cwd", Label: "In the folder", IsPath: true, Doc: "The folder to run in; ~ is the home folder. The session's working folder unless given."},
			{Name: "timeout", Label: "Give up after", Form: lang.DurationForm, AllowNone: true, Doc: "When to give up. 30s unless given. " +
				"In the background, or in one of the mod's own tools, it can be none, for no limit."},
			{Name: "max_output", Label: "Most output", Form: lang.SizeForm, Doc: "How much the program may print before it is stopped. With lines, it is the length at which one line is cut instead. " +
				"1 MiB unless given."},
			{Name: "cache", Label: "Reuse its result for", Form: lang.DurationForm, Doc: "For this long, the same command is not run again, and its last result is used. That holds for a failure too."},
			{Name: "id", Label: "Name to stop it by", Defines: programKind, Doc: "A name, for kill. While a program of this name runs, a second start is ignored. " +
				"In a guard that waits for the program, the second start counts as a failure."},
			{
				Name: "lines", Label: "For each line that it prints", Form: lang.StepsForm, Doc: "Steps to run for each line that the program prints. They read its text as line. " +
					"The event does not wait, and there is no timeout.",
				Binds: []lang.Field{lang.Text.Field("line", "The line, without its line break.")},
			},
			{Name: "restart", Label: "Start it again after", Form: lang.DurationForm, Doc: "Starts the program again this long after it ends. The step must have lines, or run in the background."},
		},
		OneOf: []string{"run", "shell"},
		Result: new(lang.ObjectOf(
			lang.Switch.Field("ok", "It ended with exit code 0."),
			lang.Number.Field("code", "Its exit code; nil when it did not end by itself."),
			lang.Text.Field("stdout", "What it printed."),
			lang.Text.Field("stderr", "What it complained of."),
			lang.Unknown.Field("json", "stdout read as JSON; nil when it is not JSON."),
			lang.Text.Field("error", "What went wrong, in words."),
		)),
		Ops:   []protocol.Op{protocol.Start{}, protocol.Read{}, protocol.Stop{}, protocol.Sleep{}},
		Reads: []string{"session.cwd"},
		Check: checkSpawn,
		Run:   runSpawn,
	}
}

func checkSpawn(site *lang.Site) {
	conflict := func(key, other, why string) {
		if given := site.Key(key); given != nil && site.Key(other) != nil {
			site.Errorf(given.Pos, checks.KeysConflict, "%s cannot go with %s: %s", key, other, why).Hintf("Remove one of them.")
		}
	}
	conflict("timeout", "lines", "a stream runs until it ends or the session does")
	conflict("cache", "lines", "a stream has no result to keep")
	conflict("cache", "restart", "a program that restarts has no result to keep")

	run, streams, restarts := site.Key("run"), site.Key("lines") != nil, site.Key("restart") != nil
	unlimited := site.Known.Duration("timeout", defaultTimeout) == lang.Unlimited
	site.Lasting = streams || restarts || unlimited
	if streams {
		warnAtExit(site, "no stream starts")
	}

	if argv := site.Known.Command("run"); argv != nil && (len(argv) == 0 || argv[0] == "") {
		site.Errorf(run.ValuePos, checks.MissingValue, "this names no program")
	}
	if site.As != nil && (streams || restarts) {
		site.Errorf(*site.As, checks.KeysConflict, "later steps do not wait for a program with lines or restart, so they cannot use its result").
			Hintf("Remove as.")
	}
	if restarts && !streams && !site.Background {
		site.Errorf(site.Key("restart").Pos, checks.KeysConflict, "the event cannot wait for a program that restarts").
			Hintf("Add \"background: true\" to the step.")
	}
	if unlimited && !streams && !site.Background && !slices.Contains(site.Events, lang.OwnTool) {
		site.Errorf(site.Key("timeout").ValuePos, checks.KeysConflict, "with no timeout, this could hold Claude Code up for ever").
			Hintf("Give it a length of time, or add \"background: true\" to the step.")
	}
	if site.Known.Duration("timeout", defaultTimeout) == 0 {
		site.Errorf(site.Key("timeout").ValuePos, checks.WrongValue, "a timeout of 0 would stop the program at once").
			Hintf("Give it a length of time, or none.")
	}
}

// spawned is what a mod remembers of its programs.
type spawned struct {
	running map[string]*job
	cache   map[string]cachedRun
}

type cachedRun struct {
	finished
	until time.Time
}

func runSpawn(step *lang.Step) (any, error) {
	memory := lang.Remember[spawned](step.Mod)
	if memory.running == nil {
		*memory = spawned{running: map[string]*job{}, cache: map[string]cachedRun{}}
	}
	p, id := programOf(step), step.Args.Text("id")
	if memory.running[id] != nil {
		ignored := finished{err: fmt.Errorf(messages.AlreadyRunning, id)}
		if step.Guards && p.lines == nil {
			return ignored.result(), ignored.err // A guard must not pass what it has not checked.
		}
		return ignored.result(), nil
	}
	release := func() { delete(memory.running, id) }
	if id != "" {
		memory.running[id] = p.job
	}
	if strings.HasPrefix(p.Dir, "~") {
		var err error
		if p.Dir, err = step.Scene.Locate(p.Dir); err != nil {
			release()
			return nil, err
		}
	}

	if restart := step.Args.Duration("restart", -1); p.lines != nil || restart >= 0 {
		step.Task.Go(func(t lang.Task) {
			defer release()
			supervise(t, p, restart, step.Fault)
		})
		return nil, nil
	}
	defer release()
	end := memory.runCached(step.Task, p, step.Args.Duration("cache", 0))
	if errors.Is(end.err, errKilled) && !step.Guards {
		return end.result(), nil
	}
	return end.result(), end.err
}

func programOf(step *lang.Step) program {
	args := step.Args
	p := program{
		Start:     protocol.Start{Argv: args.Command("run"), Dir: args.Text("cwd"), Env: args.Variables("env"), Stdin: lang.Payload(args.Value("stdin"))},
		timeout:   args.Duration("timeout", defaultTimeout),
		maxOutput: args.Int("max_output", defaultMaxOutput),
		lines:     args.Steps("lines"),
		hide:      step.Mod.HideSecrets,
		job:       new(job),
	}
	p.PowerShell = args.Text("powershell")
	if script := args.Text("shell"); p.Argv == nil {
		p.Argv = []string{"sh", "-c", script}
	}
	if p.lines != nil {
		p.timeout = lang.Unlimited
	}
	p.TimeoutMillis = max(p.timeout.Milliseconds(), 0)
	return p
}

func (s *spawned) runCached(t lang.Task, p program, keep time.Duration) finished {
	if keep == 0 {
		return p.run(t)
	}
	for key, kept := range s.cache {
		if !t.Now().Before(kept.until) {
			delete(s.cache, key)
		}
	}
	var session map[string]any
	if err := t.Call(protocol.Session{Fields: []string{"cwd"}}, &session); err != nil {
		return finished{err: err}
	}
	key := lang.JSON([]any{p.Argv, session["cwd"], p.Dir, p.Env, p.Stdin})
	if kept, ok := s.cache[key]; ok {
		return kept.finished
	}
	end := p.run(t)
	if end.started && !end.cancelled() && !p.killed {
		s.cache[key] = cachedRun{end, t.Now().Add(keep)}
	}
	return end
}

// supervise runs a program that nobody waits for, again and again unless
// restart is negative. Of several failures in a row it reports the first.
func supervise(t lang.Task, p program, restart time.Duration, fault func(lang.Task, error)) {
	for failing := false; ; {
		end := p.run(t)
		if p.killed {
			return
		}
		if end.err != nil && !failing {
			fault(t, end.err)
		}
		failing = end.err != nil
		if restart < 0 || !end.started {
			return
		}
		rested := false
		callOff := t.Go(func(t lang.Task) { rested = lang.Sleep(t, max(restart, limits.ShortestRestart)) == nil })
		err := t.Until(func() bool { return rested || p.killed })
		if callOff(); err != nil || p.killed {
			return
		}
	}
}
