package script

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
)

func arrangements() []phrase {
	return []phrase{
		{
			"program COMMAND answers [TEXT] [KEY=VALUE…]",
			"Installs a made-up program that prints TEXT and ends; exit=1 and stderr=TEXT make it fail. COMMAND is its name, or how the call starts.",
			(*player).programAnswers,
		},
		{"program COMMAND keeps running", "Installs one that runs until a step or the mod ends it.", func(p *player, args []string) error {
			return p.install(args[0], session.Script{KeepsRunning: true})
		}},
		{"program COMMAND hangs", "The same, but it also ignores being asked to stop.", func(p *player, args []string) error {
			return p.install(args[0], session.Script{KeepsRunning: true, IgnoresTerm: true})
		}},
		{"address URL answers [TEXT] [KEY=VALUE…]", "Makes up a server for the addresses that start like this. status=500 makes it fail, and any other key is a header.", (*player).addressAnswers},
		{"address URL is down", "It no longer answers, like every address that the test has not made up.", func(p *player, args []string) error {
			p.stage.World.Serve(args[0], nil)
			return nil
		}},
		{"tool NAME answers [TEXT]", "From now on, a call that is let through gives this, and nothing runs. It makes up a connector's tool too.", toolAnswers(false)},
		{"tool NAME fails [TEXT]", "The same, with an error.", toolAnswers(true)},
		{"the small model answers TEXT", "What the action model gets from now on, whichever model it asks.", func(p *player, args []string) error {
			p.stage.World.SetSmallModel(args[0])
			return nil
		}},
		{"the context is COUNT tokens", "From now on, each response of the model says so, a subagent's too.", func(p *player, args []string) (err error) {
			p.reports.Tokens, err = count(args[0])
			return err
		}},
		{"the responses come from MODEL", "From now on, they name this model, whichever was asked.", func(p *player, args []string) error {
			p.reports.Model = args[0]
			return nil
		}},
		{"the branch is NAME", "Makes the test's folder a git repository, with that branch checked out.", (*player).setBranch},
		{"the cost is DOLLARS", "Claude Code notices at the end of the turn. For [sim] only.", (*player).setCost},
		{"the limit KIND is PERCENT used", "One of a subscription's limits, such as five_hour or seven_day. For [sim] only.", (*player).setLimit},
		{"the screen is COUNT columns wide", "80 unless set. Views get that width, and a pane that nobody has asked for needs 144.", func(p *player, args []string) error {
			columns, err := count(args[0])
			p.stage.Screen.Resize(columns)
			return err
		}},
		{"the screen is COUNT lines high", "24 unless set. Views get that height.", func(p *player, args []string) error {
			lines, err := count(args[0])
			p.stage.Screen.SetLines(lines)
			return err
		}},
		{"the person is away", "From now on, permission dialogs stay open. Otherwise the person approves at once.", func(p *player, _ []string) error {
			p.away = true
			if p.client != nil {
				p.client.Away()
			}
			return nil
		}},
	}
}

func (p *player) setBranch(args []string) error {
	gitDir := p.ts.MkAbs(".git")
	return errors.Join(
		os.MkdirAll(filepath.Join(gitDir, "objects"), 0o777), os.MkdirAll(filepath.Join(gitDir, "refs"), 0o777),
		os.WriteFile(filepath.Join(gitDir, "HEAD"), []byte("ref: refs/heads/"+args[0]+"\n"), 0o666),
	)
}

func (p *player) programAnswers(args []string) error {
	var script session.Script
	rest := args[1:]
	if len(rest) > 0 && !strings.HasPrefix(rest[0], "exit=") && !strings.HasPrefix(rest[0], "stderr=") {
		script.Stdout, rest = asLine(rest[0]), rest[1:]
	}
	values, err := named(rest, "exit", "stderr")
	if err != nil {
		return err
	}
	script.Stderr = asLine(values["stderr"])
	if script.Code, err = exitCode(values["exit"]); err != nil {
		return err
	}
	return p.install(args[0], script)
}

func (p *player) install(command string, script session.Script) error {
	script.Argv = strings.Fields(command)
	if len(script.Argv) == 0 || strings.ContainsAny(script.Argv[0], `/\`) || script.Argv[0] == "modctl" {
		return errors.New("a made-up program needs a plain name, with no folder, other than modctl")
	}
	p.stage.Programs.Add(script)
	return nil
}

func asLine(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n"
}

func exitCode(word string) (int, error) {
	if word == "" {
		return 0, nil
	}
	code, err := strconv.ParseUint(word, 10, 8)
	if err != nil {
		return 0, fmt.Errorf("an exit code is a number from 0 to 255, and %q is not", word)
	}
	return int(code), nil
}

func (p *player) addressAnswers(args []string) error {
	response, rest := protocol.WholeResponse{Response: protocol.Response{Status: 200}, Headers: map[string]string{}}, args[1:]
	if len(rest) > 0 && !strings.HasPrefix(rest[0], "status=") {
		response.Text, rest = rest[0], rest[1:]
	}
	values, err := named(rest)
	for name, value := range values {
		if name != "status" {
			response.Headers[strings.ToLower(name)] = value
		}
	}
	if given, ok := values["status"]; ok {
		response.Status, err = count(given)
		if response.Status < 200 || response.Status > 599 {
			return fmt.Errorf("a status is a number from 200 to 599, and %q is not", given)
		}
	}
	p.stage.World.Serve(args[0], &response)
	return err
}

func toolAnswers(isError bool) stepFunc {
	return func(p *player, args []string) error {
		name := args[0]
		if tool, isBuiltIn := lang.FindTool(name); isBuiltIn {
			name = tool.Name
		} else if !strings.HasPrefix(name, "mcp__") || strings.Count(name, "__") < 2 {
			return fmt.Errorf("there is no tool %s; a connector's is named mcp__SERVER__TOOL", name)
		}
		p.stage.World.SetTool(name, session.ToolAnswer{Text: strings.Join(args[1:], ""), IsError: isError})
		return nil
	}
}

func (p *player) setLimit(args []string) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(args[1], "%"), 64)
	switch {
	case p.runner.Side == Live:
		return session.ErrOnlySim
	case err != nil || !(percent >= 0 && percent <= 100):
		return fmt.Errorf("a share is a number from 0%% to 100%%, and %q is not", args[1])
	}
	p.stage.World.Limits[args[0]] = percent
	return nil
}

func (p *player) setCost(args []string) error {
	usd, err := strconv.ParseFloat(args[0], 64)
	switch {
	case p.runner.Side == Live:
		return session.ErrOnlySim
	case err != nil || !(usd >= 0 && usd < 1e9):
		return fmt.Errorf("a cost is a number such as 1.50, with no $, and %q is not", args[0])
	}
	p.stage.World.Cost = usd
	return nil
}

// count reads a whole number from 1, in which 84k, 84,000 and 84000 are the same.
func count(word string) (int, error) {
	n, err := strconv.ParseInt(strings.NewReplacer(",", "", "_", "", "k", "000", "M", "000000").Replace(word), 10, 32)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%q is not a whole number from 1 up", word)
	}
	return int(n), nil
}
