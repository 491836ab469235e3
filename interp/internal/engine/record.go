package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
)

// rowVersion is that of the rows which hand-written mods keep too.
const rowVersion = 2

func (m *mod) Record(t lang.Task, kind string, fields []lang.Arg) error {
	at := t.Now().UTC()
	var session struct{ ID, Root string }
	err := t.Call(protocol.Session{Fields: []string{"id", "root"}}, &session)
	if err == nil {
		err = t.Call(protocol.Record{Row: row(slices.Concat([]lang.Arg{
			{Name: "v", Value: rowVersion},
			{Name: "t", Value: at.Format("2006-01-02T15:04:05.000Z")},
			{Name: "mod", Value: m.Name},
			{Name: "event", Value: m.masked(kind)},
			{Name: "ver", Value: m.Version},
			{Name: "session", Value: session.ID},
			{Name: "project", Value: path.Base(strings.ReplaceAll(session.Root, `\`, "/"))},
		}, m.maskedArgs(fields)))}, nil)
	}
	if errors.Is(err, lang.ErrCancelled) {
		return err
	}
	if err != nil && !m.RecordFailed {
		m.RecordFailed = true
		m.showTrouble(t, fmt.Sprintf(messages.RecordFailed, m.Name, err))
	}
	return nil
}

func (m *mod) maskedArgs(args []lang.Arg) []lang.Arg {
	masked := slices.Clone(args)
	for i := range masked {
		masked[i].Value = m.masked(masked[i].Value)
	}
	return masked
}

// masked hides the secrets in all the text inside a value.
func (m *mod) masked(value any) any {
	if text, ok := value.(string); ok {
		return m.secrets.Replace(text)
	}
	if items, ok := lang.Items(value); ok {
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = m.masked(item)
		}
		return list
	}
	if entries, ok := lang.Entries(value); ok {
		object := make(map[string]any, len(entries))
		for key, field := range entries {
			object[m.secrets.Replace(key)] = m.masked(field)
		}
		return object
	}
	return value
}

// row writes fields as one JSON object, in order and without the nil ones.
func row(fields []lang.Arg) string {
	var members []string
	for _, field := range fields {
		if field.Value != nil {
			members = append(members, lang.JSON(field.Name)+":"+lang.JSON(field.Value))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

func (m *mod) countCall(event *lang.Event) {
	if m.Metrics {
		m.Calls[event.Name]++
	}
}

func (m *mod) recordLoad(t lang.Task) {
	if m.Metrics {
		_ = m.Record(t, "loaded", nil) // Its only error is that t was cancelled.
	}
}

func (m *mod) recordTurn(t lang.Task) {
	if calls := m.Calls; len(calls) > 0 {
		m.Calls = map[string]int{}
		_ = m.Record(t, "turn", []lang.Arg{{Name: "hooks", Value: calls}}) // Likewise.
	}
}
