package script

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

// maxFinishes bounds finishing a turn that a mod keeps sending back.
const maxFinishes = 30

var (
	// ErrNoTurn is why an agent's move fails when the agent is not at work.
	ErrNoTurn = errors.New("it has no turn: it was never started, or was refused")
	errExited = errors.New("the person has exited")
	errHeld   = errors.New("the step before is still waiting, for a program or for the person; let time pass, or end the wait first")
)

func whileOpen(move stepFunc) stepFunc {
	return func(p *player, args []string) error {
		if p.client.State().Exited {
			return errExited
		}
		return move(p, args)
	}
}

func personMoves() []phrase {
	say := func(p *player, args []string) error { return p.say(args[0]) }
	decide := func(approve bool) stepFunc {
		return whileOpen(func(p *player, _ []string) error {
			if !p.client.Eventually(func() bool { return p.client.State().Dialog }) {
				return errors.New("no permission dialog is open")
			}
			return p.client.Decide(approve)
		})
	}
	return []phrase{
		{"the session starts", "Starts it. Any other step here does so too.", func(*player, []string) error { return nil }},
		{"the person says TEXT", "Sends a prompt. If Claude is at work, it finishes its turn first.", say},
		{"the person types COMMAND", "The same, for /clear, /compact and the like. /resume is for [sim] only.", say},
		{"the person approves", "Answers the permission dialog that opened while they were away.", decide(true)},
		{"the person declines", "Refuses it.", decide(false)},
		{"the person interrupts", "Presses Esc.", whileOpen(func(p *player, _ []string) error { return p.client.Interrupt() })},
		{"the person exits", "Quits Claude Code.", whileOpen(func(p *player, _ []string) error { return p.client.Exit() })},
		{"a new session starts", "Quits Claude Code, unless that has happened, and starts it again. The clock goes on from where it was.", (*player).restart},
		{"the mod reloads", "As after a new build. Claude finishes its turn first.", func(p *player, _ []string) error {
			if err := cmp.Or(p.finishTurn(), p.ready()); err != nil {
				return err
			}
			return p.client.Reload()
		}},
	}
}

func agentMoves() []phrase {
	as := func(who session.Agent, respond func(*player, []string) (session.Response, error)) stepFunc {
		return func(p *player, args []string) error {
			response, err := respond(p, args)
			if err != nil {
				return err
			}
			return p.respond(who, response)
		}
	}
	return []phrase{
		{"claude runs together COMMAND…", "Several Bash calls in one response.", as(session.Claude, runsTogether)},
		{"claude runs COMMAND [KEY=VALUE…]", "A Bash call. It never really runs; prints=TEXT, exit=1 and takes=5s say how it turns out, and writes=FILE,… and deletes=FILE,… what it does to the files of the test.", as(session.Claude, runs)},
		{"claude calls TOOL [KEY=VALUE…]", "Any tool call, with its arguments. File tools work on the test's own files. A list or group is written as JSON.", as(session.Claude, calls)},
		{"claude makes the call in FILE", `The same, from a file of the test with {"tool": …, "input": {…}} in it, which can have line breaks.`, as(session.Claude, callsFromFile)},
		{"claude starts a subagent TYPE [TASK]", "Such as Explore or Plan.", as(session.Claude, startsSubagent)},
		{"claude answers [TEXT]", "Ends Claude's turn.", as(session.Claude, answers)},
		{"the subagent runs COMMAND [KEY=VALUE…]", "A Bash call by the subagent.", as(session.Subagent, runs)},
		{"the subagent calls TOOL [KEY=VALUE…]", "Any tool call by the subagent.", as(session.Subagent, calls)},
		{"the subagent answers [TEXT]", "Ends the subagent's turn.", as(session.Subagent, answers)},
	}
}

func worldMoves() []phrase {
	return []phrase{
		{"program NAME prints LINE…", "A program that keeps running prints lines.", func(p *player, args []string) error {
			return p.direct(args[0], protocol.Piece{Stdout: strings.Join(args[1:], "\n") + "\n"})
		}},
		{"program NAME complains TEXT", "It writes to stderr.", func(p *player, args []string) error {
			return p.direct(args[0], protocol.Piece{Stderr: args[1] + "\n"})
		}},
		{"program NAME exits [CODE]", "It ends.", func(p *player, args []string) error {
			code, err := exitCode(strings.Join(args[1:], ""))
			if err != nil {
				return err
			}
			return p.direct(args[0], protocol.Piece{Exit: &protocol.Exit{Code: code}})
		}},
		{"time passes DURATION…", "Such as 2s or 5 minutes. More than a minute is for [sim] only, whose clock starts on a Monday at 09:00.", func(p *player, args []string) error {
			d, err := lang.ParseDuration(strings.Join(args, " "))
			if err != nil {
				return err
			}
			return p.client.Wait(d)
		}},
		{"event NAME [KEY=VALUE…]", "Makes up any event, with its fields. For [sim] only.", (*player).raise},
	}
}

func (p *player) note(text string) {
	p.stage.Log.Add(session.Happening{Kind: session.Note, Text: text})
}

func (p *player) ready() error {
	switch state := p.client.State(); {
	case state.Exited:
		return errExited
	case state.Held:
		return errHeld
	}
	return nil
}

func (p *player) finishTurn() error {
	for i := 0; p.client.State().Asking[session.Claude] && i < maxFinishes; i++ {
		p.note("(Claude finishes its turn first.)")
		if err := p.client.Respond(session.Claude, p.reporting(session.Response{Text: "Done."})); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) say(text string) error {
	if !p.isImmediate(text) {
		if err := cmp.Or(p.finishTurn(), p.ready()); err != nil {
			return err
		}
	} else if p.client.State().Exited {
		return errExited
	}
	p.lastMove = p.stage.Log.Len()
	p.stage.Screen.SetDraft("")
	if err := p.client.Say(text); err != nil {
		return err
	}
	// A terminal puts a refused prompt back into the box.
	isRefusal := func(h *session.Happening) bool { return h.Kind == session.Denied && h.Event == lang.PromptSubmit.Name }
	if p.stage.IsInteractive && p.stage.Screen.Draft() == "" && slices.ContainsFunc(p.stage.Log.Since(p.lastMove), isRefusal) {
		p.stage.Screen.SetDraft(text)
	}
	return nil
}

func (p *player) respond(who session.Agent, response session.Response) error {
	asking := func() bool { return p.client.State().Asking[who] }
	if who == session.Claude && !asking() {
		p.note("(The person says 'Go on.' first.)")
		if err := p.say("Go on."); err != nil {
			return err
		}
	}
	if !p.client.Eventually(asking) {
		if err := p.ready(); err != nil {
			return err
		}
		return fmt.Errorf("%s cannot do that, as %w", who, ErrNoTurn)
	}
	p.lastMove = p.stage.Log.Len()
	return p.client.Respond(who, p.reporting(response))
}

func (p *player) reporting(response session.Response) session.Response {
	response.Tokens, response.Model = p.reports.Tokens, p.reports.Model
	return response
}

// isImmediate reports whether text is a command that runs in mid-turn. In a live test none does, as that needs a terminal.
func (p *player) isImmediate(text string) bool {
	name, _, _ := strings.Cut(text, " ")
	name, isCommand := strings.CutPrefix(name, "/")
	return isCommand && p.runner.Side == Sim && p.stage.Pack.Has(func(m *lang.Manifest) bool { return slices.Contains(m.Immediate, name) })
}

func (p *player) restart([]string) error {
	if !p.client.State().Exited {
		if err := p.client.Exit(); err != nil {
			return err
		}
	}
	p.client.Close()
	p.client, p.sessionFrom = nil, p.stage.Log.Len()
	return p.begin()
}

func runs(p *player, args []string) (session.Response, error) {
	values, err := named(args[1:], "prints", "exit", "takes", "writes", "deletes")
	if err != nil {
		return session.Response{}, err
	}
	code, err := exitCode(values["exit"])
	call := session.Call{Tool: "Bash", Input: map[string]any{"command": args[0]}, Prints: values["prints"], Code: code}
	if takes, ok := values["takes"]; ok && err == nil {
		call.Takes, err = lang.ParseDuration(takes)
	}
	if err == nil {
		call.Writes, err = p.ownFiles(values["writes"])
	}
	if err == nil {
		call.Deletes, err = p.ownFiles(values["deletes"])
	}
	return session.Response{Calls: []session.Call{call}}, err
}

// ownFiles gives the full paths of some names with commas between them.
func (p *player) ownFiles(names string) (paths []string, _ error) {
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' }) {
		path := filepath.Join(p.stage.Dir, name)
		if !filepath.IsLocal(name) || !p.stage.Owns(path) {
			return nil, fmt.Errorf("%s is outside the folder of the test", name)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

func runsTogether(_ *player, commands []string) (response session.Response, _ error) {
	for _, command := range commands {
		response.Calls = append(response.Calls, session.Call{Tool: "Bash", Input: map[string]any{"command": command}})
	}
	return response, nil
}

func calls(p *player, args []string) (session.Response, error) {
	call, inputs := session.Call{Tool: cmp.Or(p.stage.OwnTool(args[0]), args[0])}, lang.ObjectOf()
	if tool, ok := lang.FindTool(args[0]); ok {
		call.Tool, inputs.Fields = tool.Name, tool.Inputs
	}
	var err error
	call.Input, err = typedFields(args[1:], inputs)
	return p.calling(call), err
}

func callsFromFile(p *player, args []string) (session.Response, error) {
	data, err := textfile.ReadFile(p.ts.MkAbs(args[0]))
	if err != nil {
		return session.Response{}, fmt.Errorf("the test has no file %s", args[0])
	}
	call, _ := plainjson.ParseObject(data) // It then has no tool.
	input, isGroup := call["input"].(map[string]any)
	tool, _ := call["tool"].(string)
	if tool == "" || !isGroup {
		return session.Response{}, fmt.Errorf(`%s must be JSON of the form {"tool": "Bash", "input": {"command": "ls"}}`, args[0])
	}
	return p.calling(session.Call{Tool: cmp.Or(p.stage.OwnTool(tool), tool), Input: input}), nil
}

func (p *player) calling(call session.Call) session.Response {
	// Claude always gives full paths.
	for _, key := range []string{"file_path", "notebook_path"} {
		if path, ok := call.Input[key].(string); ok {
			if rest, ok := strings.CutPrefix(path, "~/"); ok {
				path = filepath.Join(p.stage.Env["HOME"], rest)
			}
			call.Input[key] = p.ts.MkAbs(path)
		}
	}
	return session.Response{Calls: []session.Call{call}}
}

func typedFields(words []string, known lang.Type) (map[string]any, error) {
	values, err := named(words)
	if err != nil {
		return nil, err
	}
	fields := map[string]any{}
	for key, word := range values {
		field, _ := known.Lookup(key)
		if fields[key], err = typed(word, field.Type.Kind); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return fields, nil
}

func startsSubagent(_ *player, args []string) (session.Response, error) {
	task := append(args, "Look around.")[1]
	input := map[string]any{"subagent_type": args[0], "description": "A task", "prompt": task}
	return session.Response{Calls: []session.Call{{Tool: "Agent", Input: input}}}, nil
}

func answers(_ *player, args []string) (session.Response, error) {
	return session.Response{Text: append(args, "Done.")[0]}, nil
}

// direct makes the running programs of one name write or end.
func (p *player) direct(name string, piece protocol.Piece) error {
	if !p.client.Eventually(func() bool { return p.isRunning(name) }) {
		return fmt.Errorf("the program %s is not running", name)
	}
	for _, process := range p.stage.Programs.Running(name, 0) {
		process.Print(piece)
	}
	return p.client.Settle()
}

func (p *player) isRunning(name string) bool { return len(p.stage.Programs.Running(name, 0)) > 0 }

func (p *player) raise(args []string) error {
	event := lang.FindEvent(args[0])
	if event == nil {
		return fmt.Errorf("there is no event %s", args[0])
	}
	fields, err := typedFields(args[1:], lang.ObjectOf(event.Fields...))
	if err != nil {
		return err
	}
	if p.client.State().Exited {
		return errExited
	}
	p.lastMove = p.stage.Log.Len()
	return p.client.Raise(event.Name, fields)
}
