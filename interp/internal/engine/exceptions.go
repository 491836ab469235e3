package engine

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// summaryLength is as much of a call as the command repeats.
const summaryLength = 200

// personsOrigins are the ways in which the person, and nobody else, can type a command.
var personsOrigins = []string{"composer", "bridge", "sdk"}

// incidental are the arguments of a shell call that Claude changes from one try to the next, and that do not change what runs.
var incidental = []string{"description", "timeout", "run_in_background"}

// exceptions live only in memory, where no tool of Claude's can reach them.
type exceptions struct {
	refusals []*refusal
	count    int
	// declared has the commands that the host has been given.
	declared []string
	// offered has the latest decision of each rule that can be lifted for the session, and lifted the command by which that has been done.
	offered map[*hook]protocol.Log
	lifted  map[*hook]string
}

// A refusal is one that the person can make an exception to.
type refusal struct {
	number int
	hook   *hook
	// call is a fingerprint, and summary says to the person what it is.
	call, summary string
	entry         protocol.Log
	isGranted     bool
	// spentOn is the event that has used the exception.
	spentOn *run
}

// fingerprint is the same only for the same call in the same folder, or the same prompt.
func (f *frame) fingerprint() string {
	if !f.run.event.Is(lang.AboutTool) {
		return lang.JSON([]any{f.fields["text"], f.fields["path"]})
	}
	args := arguments(f.run.event, f.raw())
	if f.isShell() {
		maps.DeleteFunc(args, func(name string, _ any) bool { return slices.Contains(incidental, name) })
	}
	folders, _ := f.Folders() // Without them, the call counts as the same in any folder.
	return lang.JSON([]any{f.tool(), args, folders.Cwd})
}

// useException reports whether the person has let this call past this hook. It holds for the call's tool.check too.
func (f *frame) useException(call string) bool {
	id := lang.Format(f.fields["tool_use_id"])
	for _, r := range f.task.engine.exceptions.refusals {
		switch {
		case r.hook != f.hook:
		case r.spentOn == f.run:
			return true
		case r.spentOn != nil:
			if f.run.event == lang.ToolCheck && r.spentOn.event == lang.ToolCall && id != "" && r.spentOn.fields["tool_use_id"] == id {
				return true
			}
		case r.isGranted && r.call == call:
			r.spentOn, f.run.excepted = f.run, append(f.run.excepted, r)
			return true
		}
	}
	return false
}

// settleExceptions gives back those of an event that another rule has stopped, so that a call can get past two.
func (r *run) settleExceptions(out outcome) {
	if !r.wentBeneath || out.beneath.Intercepted {
		for _, used := range r.excepted {
			used.spentOn = nil
		}
	}
}

// considerException reports whether the person has let the event past the hook. Otherwise it may give a sentence that says how they can.
func (f *frame) considerException(entry *protocol.Log) (offer string, isGranted bool) {
	if f.task.engine.oneShot {
		return f.askHostForException(entry)
	} else if !f.hook.Exceptions {
		return "", false
	}
	all, m, call := &f.task.engine.exceptions, f.hook.mod, ""
	if entry.Decision == protocol.Deny {
		if call = f.fingerprint(); f.useException(call) {
			return "", true
		}
	}
	if !slices.Contains(all.declared, m.ExceptionCommand) {
		if f.Call(protocol.Command{Name: m.ExceptionCommand, Description: fmt.Sprintf(messages.ExceptionCommand, m.Owner())}, nil) != nil {
			return "", false
		}
		all.declared = append(all.declared, m.ExceptionCommand)
	}
	// A question has its dialog for one call, and so needs no number.
	if all.offered[f.hook] = *entry; entry.Decision == protocol.Ask {
		return prose.Plain(fmt.Sprintf(messages.LastingOffer, "/"+m.ExceptionCommand+" "+entry.Rule)), false
	}
	entry.Offer = f.numberRefusal(call, *entry)
	if entry.Event == lang.PromptSubmit.Name { // A refused prompt stays in the box, where the command would be added to it.
		return fmt.Sprintf(messages.PromptOffer, entry.Offer), false
	}
	return fmt.Sprintf(messages.ExceptionOffer, entry.Offer), false
}

// askHostForException is for a command hook, whose host keeps the exceptions from one event to the next.
func (f *frame) askHostForException(entry *protocol.Log) (offer string, isGranted bool) {
	var answer protocol.Exception
	if f.hook.Exceptions || entry.Decision == protocol.Ask {
		_ = f.Call(protocol.Except{Log: *entry, Summary: f.summary(), MayLast: f.hook.Exceptions}, &answer) // Without an answer, the decision stands.
	}
	entry.Offer = answer.Command
	return answer.Offer, answer.IsGranted
}

// numberRefusal notes a refusal, and returns what the person can type.
func (f *frame) numberRefusal(call string, entry protocol.Log) string {
	all, m := &f.task.engine.exceptions, f.hook.mod
	at := slices.IndexFunc(all.refusals, func(r *refusal) bool { return r.hook == f.hook && r.call == call && !r.isGranted })
	if at < 0 {
		var number int
		_ = f.Call(protocol.Number{After: all.count}, &number) // Without an answer, this engine's own count serves.
		all.count = max(all.count+1, number)
		all.refusals = append(all.refusals[max(len(all.refusals)+1-limits.MaxRefusals, 0):], &refusal{number: all.count, hook: f.hook, call: call, summary: f.summary(), entry: entry})
		at = len(all.refusals) - 1
	}
	return fmt.Sprintf("/%s %d", m.ExceptionCommand, all.refusals[at].number)
}

// summary leaves out the text of a prompt, which may have been refused for what is in it.
func (f *frame) summary() string {
	what := strings.TrimSpace(f.tool() + " " + firstText(f.fields, "command", "url", "path"))
	if f.run.event == lang.PromptSubmit {
		what = "the prompt"
	}
	return prose.Clip(strings.ReplaceAll(f.hook.mod.Mask(what), "\n", " "), summaryLength)
}

// answerException runs the command that makes an exception. It stands above all hooks, so that none can change what was typed.
func (e *Engine) answerException(r *run) (out outcome, isAnswered bool) {
	command := lang.Format(r.fields["command"])
	if r.event == lang.SessionEnd {
		clear(e.exceptions.lifted)
	}
	if r.event != lang.CommandRun || !slices.Contains(e.exceptions.declared, command) {
		return out, false
	}
	return outcome{verdict: protocol.Verdict{Decision: protocol.Reply, Reason: e.grant(r, command)}}, true
}

func (e *Engine) grant(r *run, command string) (answer string) {
	if origin, _ := r.fields["origin"].(map[string]any); !slices.Contains(personsOrigins, lang.Format(origin["kind"])) {
		return messages.OnlyThePerson
	}
	typed := strings.Join(strings.Fields(lang.Format(r.fields["args"])), " ")
	if typed == "off" {
		maps.DeleteFunc(e.exceptions.lifted, func(_ *hook, by string) bool { return by == command })
		return messages.RulesHoldAgain
	} else if which, lasts := strings.CutSuffix(typed, " session"); lasts {
		if answer = e.lift(r, command, which); answer != "" {
			return answer
		}
	}
	var open []string
	for _, refused := range e.exceptions.refusals {
		if refused.hook.mod.ExceptionCommand != command || refused.isGranted {
			continue
		}
		what := refused.summary + signature(refused.entry)
		if strconv.Itoa(refused.number) != typed {
			open = append(open, fmt.Sprintf("/%s %d lets through %s", command, refused.number, what))
			continue
		}
		refused.isGranted, refused.entry.Decision = true, protocol.Excepted
		r.task.Notify(refused.entry)
		return fmt.Sprintf(messages.ExceptionMade, what)
	}
	if open == nil {
		return messages.NoRefusalWaits
	}
	return fmt.Sprintf(messages.ChooseException, strings.Join(open, "\n"))
}

// lift ends a rule's refusals and questions for the rest of the session. which is its name, or the number of one of its refusals.
func (e *Engine) lift(r *run, command, which string) (answer string) {
	for _, m := range e.mods {
		for _, h := range m.hooks {
			entry, isOffered := e.exceptions.offered[h]
			hasNumber := func(refused *refusal) bool { return refused.hook == h && strconv.Itoa(refused.number) == which }
			if isOffered && m.ExceptionCommand == command && (entry.Rule == which || slices.ContainsFunc(e.exceptions.refusals, hasNumber)) {
				e.exceptions.lifted[h], entry.Decision, entry.Lasts = command, protocol.Excepted, true
				r.task.Notify(entry)
				return fmt.Sprintf(messages.RuleLifted, entry.Rule, "/"+command)
			}
		}
	}
	return ""
}
