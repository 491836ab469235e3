package wire

import (
	"encoding/json"

	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/protocol"
)

// Decode reads a message from the host. What it does not know, it skips. The message shares the memory of the line.
func Decode(line []byte) (in protocol.Input, err error) {
	err = plainjson.Read(line, func(r *plainjson.Reader) {
		r.Object(func(name string) {
			switch name {
			case "now":
				in.Now = r.Int()
			case "cancel":
				in.Cancel = int(r.Int())
			case "event":
				in.Event = readEvent(r)
			case "answer":
				in.Answer = readAnswer(r)
			case "hello":
				r.Fail(json.Unmarshal(r.Raw(), &in.Hello))
			default:
				r.Raw()
			}
		})
	})
	return in, err
}

func readEvent(r *plainjson.Reader) *protocol.Event {
	e := new(protocol.Event)
	if !r.Object(func(name string) {
		switch name {
		case "id":
			e.ID = int(r.Int())
		case "name":
			e.Name = r.Text()
		case "fields":
			e.Fields = r.Raw()
		case "suspended":
			e.Suspended = r.Text()
		case "carried":
			r.Fail(json.Unmarshal(r.Raw(), &e.Carried))
		default:
			r.Raw()
		}
	}) {
		return nil
	}
	return e
}

func readAnswer(r *plainjson.Reader) *protocol.Answer {
	a := new(protocol.Answer)
	if !r.Object(func(name string) {
		switch name {
		case "id":
			a.ID = int(r.Int())
		case "value":
			a.Value = r.Raw()
		case "error":
			a.Error = r.Text()
		default:
			r.Raw()
		}
	}) {
		return nil
	}
	return a
}
