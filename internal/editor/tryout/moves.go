package tryout

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/modtest/script"
	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
)

const longestWait = 2 * time.Hour

// A Move is one thing that the person makes happen.
type Move struct {
	// Kind is command, edit, prompt, stop, context or time.
	Kind string `json:"kind"`
	Text string `json:"text"`
	Path string `json:"path"`
	// Amount is a percentage of the context, or a number of seconds.
	Amount int `json:"amount"`
}

func (m Move) wait() time.Duration { return time.Duration(m.Amount) * time.Second }

// describe gives the move in words, and as the steps of a test.
func (m Move) describe() (title string, steps []string, err error) {
	switch {
	case m.Kind == "start":
		return "The session starts", []string{"the session starts"}, nil
	case m.Kind == "command" && strings.TrimSpace(m.Text) != "":
		return "Claude runs " + m.Text, []string{"claude runs " + script.Word(m.Text)}, nil
	case m.Kind == "edit" && strings.TrimSpace(m.Path) != "":
		return "Claude writes to " + m.Path, []string{"claude calls Write " + script.Word("file_path="+m.Path) + " " + script.Word("content="+m.Text)}, nil
	case m.Kind == "prompt" && strings.TrimSpace(m.Text) != "":
		return "You say " + m.Text, []string{"the person says " + script.Word(m.Text)}, nil
	case m.Kind == "stop":
		return "Claude wants to stop", []string{"claude answers"}, nil
	case m.Kind == "context" && m.Amount > 0 && m.Amount <= 100:
		return fmt.Sprintf("Claude answers, with the context %d%% full", m.Amount), []string{fmt.Sprintf("the context is %d tokens", session.LargeWindow/100*m.Amount), "claude answers"}, nil
	case m.Kind == "time" && m.Amount > 0 && m.Amount <= int(longestWait.Seconds()):
		return "The clock moves on by " + lang.FormatDuration(m.wait()), []string{"time passes " + lang.FormatDuration(m.wait())}, nil
	}
	return "", nil, errors.New("fill in what should happen first")
}

func (m Move) isRefusable() bool {
	return m.Kind == "command" || m.Kind == "edit" || m.Kind == "stop" || m.Kind == "prompt" && !strings.HasPrefix(m.Text, "/")
}
