package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/modtest/session"
)

func programChecks() []phrase {
	state := func(running bool, what string) stepFunc {
		return func(p *player, args []string) error {
			if !p.client.Eventually(func() bool { return p.isRunning(args[0]) == running }) {
				return p.unmet(p.sinceChecks, fmt.Sprintf(what, args[0]), false)
			}
			return nil
		}
	}
	return []phrase{
		{"then program NAME ran [ARGUMENT…]", "It was started; with arguments, with exactly those.", func(p *player, args []string) error {
			return p.expect(p.sinceChecks, func(h *session.Happening) bool {
				return started(args[0])(h) && (len(args) == 1 || slices.EqualFunc(h.Launch.Argv[1:], args[1:], isSame))
			}, "that "+(&session.Happening{Kind: session.Started, Launch: session.Launch{Argv: args}}).String())
		}},
		{"then program NAME did not run", "It was not started.", func(p *player, args []string) error {
			return p.expectNone(p.sinceChecks, started(args[0]), "that "+args[0]+" is not started")
		}},
		{"then program NAME got KEY=VALUE…", "Its latest start had this stdin, cwd or environment variable. A value of * is any but empty.", (*player).programGot},
		{"then program NAME is running", "It has not ended.", state(true, "that %s is running")},
		{"then program NAME is not running", "It has ended, or never began.", state(false, "that %s is not running")},
		{"then program NAME was asked to stop", "It got the chance to clean up.", func(p *player, args []string) error {
			return p.expect(p.sinceChecks, having(session.Terminated, args[0]), "that "+args[0]+" is asked to stop")
		}},
	}
}

func started(name string) filter {
	return func(h *session.Happening) bool { return h.Kind == session.Started && h.Launch.Name() == name }
}

func (p *player) programGot(args []string) error {
	wanted, err := named(args[1:])
	if err != nil {
		return err
	}
	var starts []*session.Happening
	if !p.client.Eventually(func() bool {
		starts = p.all(0, started(args[0]))
		return len(starts) > 0
	}) {
		return p.unmet(0, "that "+args[0]+" has been started", false)
	}
	launch := starts[len(starts)-1].Launch
	got := maps.Clone(launch.Env)
	got["stdin"], got["cwd"] = strings.TrimSuffix(launch.Stdin, "\n"), launch.Dir
	if dir, ok := wanted["cwd"]; ok && dir != "*" {
		wanted["cwd"] = p.ts.MkAbs(dir)
	}
	return compare(wanted, got)
}

// compare takes a wanted * for any value but the empty one.
func compare(wanted, got map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		if want := wanted[key]; !isSame(got[key], want) && (want != "*" || got[key] == "") {
			return &Failure{Expected: key + "=" + want, Happened: []string{key + "=" + got[key]}}
		}
	}
	return nil
}

func addressChecks() []phrase {
	return []phrase{
		{"then address URL is fetched [KEY=VALUE…]", "A request went to an address that starts like this, with this method, body or header.", func(p *player, args []string) error {
			wanted, err := named(args[1:])
			if err != nil {
				return err
			}
			for name, value := range maps.Clone(wanted) {
				delete(wanted, name)
				wanted[strings.ToLower(name)] = value // The letter case of a header does not count.
			}
			var latest *session.Happening
			err = p.expect(p.sinceChecks, func(h *session.Happening) bool {
				if having(session.Fetched, " "+args[0])(h) {
					latest = h
				}
				return latest == h && compare(wanted, h.Details) == nil
			}, "a request to "+args[0])
			if err != nil && latest != nil {
				return compare(wanted, latest.Details)
			}
			return err
		}},
		{"then nothing is fetched", "No request went out.", none(session.Fetched, "no request")},
	}
}
