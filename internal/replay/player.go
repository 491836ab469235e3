package replay

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/agent/claude/transcript"
	"github.com/modctl/modctl/internal/host"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

type fields = map[string]any

// A player raises the events of one session, in an engine of its own.
type player struct {
	*replay
	session transcript.Session
	index   int32
	driver  host.Driver
	// root is the folder that the session began in, and now the item in hand.
	root  string
	now   transcript.Item
	model string
	// repositories has the top of the work tree around each working folder.
	repositories map[string]string
	saved        map[string]protocol.Stored

	// outcomes has what each rule has made of the event in hand.
	outcomes map[*Rule]Example
	// running has the calls whose results a hook waits for.
	running map[string]runningCall
	// turn is the prompt of the turn that is under way.
	turn                *transcript.Item
	sentBack, isCounted bool
}

type runningCall struct {
	transcript.Item
	next     *host.Request
	isNews   bool
	outcomes map[*Rule]Example
}

func (p *player) play(ctx context.Context) error {
	for item, err := range p.session.Items() {
		if p.root == "" && item.Cwd != "" {
			if p.root = strings.Clone(item.Cwd); p.Request.Folder != "" && !disk.Within(p.Request.Folder, p.root) {
				return nil
			}
		}
		if ctx.Err() != nil || p.driver.Err != nil {
			break
		}
		if err != nil {
			p.noteTrouble(err)
		} else if !item.Time.Before(p.Since) && (p.root != "" || p.Request.Folder == "") {
			p.take(item)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.running)) {
		p.takeResult(transcript.Item{ID: id, IsError: true})
	}
	p.driver.Stop()
	return cmp.Or(ctx.Err(), p.driver.Err)
}

func (p *player) take(item transcript.Item) {
	p.now, p.model = item, cmp.Or(item.Model, p.model)
	if item.Kind == transcript.Result {
		p.takeResult(item)
		return
	}
	isNews := p.count(item, p.index, !p.isCounted)
	p.isCounted = p.isCounted || isNews
	if p.running == nil {
		p.start(isNews)
	}
	switch {
	case item.Kind == transcript.Call:
		p.call(item, isNews)
	case item.Agent != "":
	case item.Kind == transcript.Prompt:
		p.prompt(item, isNews)
	case item.Kind == transcript.SentBack:
		p.sentBack = true
	case p.raise(lang.ClassicStop, fields{"last_assistant_message": item.Text, "stop_hook_active": p.sentBack, "cwd": item.Cwd}, isNews).Decision != protocol.Deny:
		p.endTurn(item.Text, isNews)
	}
}

func (p *player) start(isNews bool) {
	p.running, p.repositories, p.saved = map[string]runningCall{}, map[string]string{}, map[string]protocol.Stored{}
	p.driver = host.Driver{Actions: actions.All(), Handlers: p.handlers(), Now: func() time.Time { return p.now.Time }, Kept: map[string]string{}, OnNote: p.note}
	p.driver.Start(p.hello)
	p.raise(lang.SessionStart, fields{"cwd": p.root, "isInteractive": true}, isNews)
}

func (p *player) prompt(item transcript.Item, isNews bool) {
	p.endTurn("", isNews)
	for _, e := range host.Mentions(item.Text, item.Cwd) {
		p.raise(lang.PromptMention, e, isNews)
	}
	p.raise(lang.PromptSubmit, fields{"text": item.Text, "origin": fields{"kind": item.Origin}}, isNews)
	p.raise(lang.TurnStart, fields{"text": item.Text, "turnId": item.Row}, isNews)
	p.turn, p.sentBack = &item, false
}

func (p *player) endTurn(answer string, isNews bool) {
	if turn := p.turn; turn != nil {
		p.turn = nil
		p.raise(lang.TurnComplete, fields{"answer": answer, "reason": "answer", "turnId": turn.Row, "durationMs": p.now.Time.Sub(turn.Time).Milliseconds()}, isNews)
	}
}

// raise plays an event beneath which nothing happens that a hook could see.
func (p *player) raise(event *lang.Event, e fields, isNews bool) protocol.Verdict {
	p.outcomes = nil
	verdict := p.finish(protocol.Event{Name: event.Name}, e, fields{"text": e["text"]})
	p.tally(event, p.now, isNews)
	return verdict
}

func (p *player) finish(event protocol.Event, e, result fields) protocol.Verdict {
	if !p.listens[event.Name] {
		return protocol.Verdict{}
	}
	raised := p.driver.Raise(event, e)
	if raised.Done == nil && raised.Next != nil {
		raised.Next.Answer(protocol.Outcome{Result: result}, nil)
	}
	return cmp.Or(raised.Done, new(protocol.Done)).Verdict
}

func (p *player) call(item transcript.Item, isNews bool) {
	input, _ := plainjson.ParseObject([]byte(item.JSON)) // The transcript's reader has checked it.
	identity := fields{"tool": item.Tool, "tool_use_id": item.ID, "agentId": item.Agent}
	e := maps.Clone(input)
	maps.Copy(e, identity)
	p.outcomes = nil
	raised := p.driver.Raise(protocol.Event{Name: lang.ToolCall.Name}, e)
	verdict, changes := new(protocol.Verdict), protocol.Changes{}
	if raised.Done != nil {
		verdict, changes = &raised.Done.Verdict, raised.Done.Changes
	} else if raised.Next != nil {
		changes = host.Args[protocol.Next](raised.Next.Request).Changes
	}
	if !verdict.Decision.Answers() && p.listens[lang.ToolCheck.Name] {
		maps.Copy(input, changes.Fields)
		identity["input"] = input
		p.finish(protocol.Event{Name: lang.ToolCheck.Name}, identity, fields{"decision": "ask"})
	}
	if raised.Done == nil && raised.Next != nil {
		p.running[item.ID] = runningCall{item, raised.Next, isNews, p.outcomes}
	} else {
		p.tally(lang.ToolCall, item, isNews)
	}
}

func (p *player) takeResult(item transcript.Item) {
	call, ok := p.running[item.ID]
	if !ok {
		return
	}
	delete(p.running, item.ID)
	record, _ := plainjson.Parse([]byte(item.JSON)) // A subagent's transcript may have none.
	if record == nil && !item.IsError {
		record = fields{"stdout": item.Text, "stderr": ""}
		if call.Tool == "Read" {
			record = fields{"file": fields{"content": item.Text}}
		}
	}
	p.outcomes = call.outcomes
	call.next.Answer(protocol.Outcome{Ran: item.Ran, Result: fields{"text": item.Text, "result": record, "isError": item.IsError}}, nil)
	p.tally(lang.ToolCall, call.Item, call.isNews)
}

// note keeps a rule's decision, or else that it has faulted, or else that it has done something.
func (p *player) note(n protocol.Note) {
	if n.Hook >= len(p.rules[n.Mod]) {
		return
	}
	rule := p.rules[n.Mod][n.Hook]
	outcome := p.outcomes[rule]
	isDecided := outcome.Outcome != "" && outcome.Outcome != ran && outcome.Outcome != failed
	switch {
	case n.Decision == protocol.Deny || n.Decision != "" && !isDecided:
		outcome.Outcome = n.Decision
	case isDecided:
	case n.Fault != "":
		outcome.Outcome, outcome.Fault = failed, report.Excerpt(n.Fault)
	case outcome.Outcome == "" && n.Action != "do" && (!rule.hook.Intervenes || rule.Unjudged != ""):
		outcome.Outcome = ran
	default:
		return
	}
	if p.outcomes == nil {
		p.outcomes = map[*Rule]Example{}
	}
	p.outcomes[rule] = outcome
}

func (p *player) tally(event *lang.Event, item transcript.Item, isNews bool) {
	if len(p.outcomes) == 0 || !isNews {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for rule, e := range p.outcomes {
		e.Time, e.Project, e.Session, e.Agent, e.Event = item.Time, p.root, p.session.ID, item.Agent, event.Title()
		if event != lang.SessionStart {
			e.Tool, e.Call, e.item = item.Tool, item.ID, item
		}
		rule.fire(e, p.Examples)
	}
}
