package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/agent/claude"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/host/explain"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/mod/report"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/internal/text/textfile"
	"github.com/modctl/modctl/interp/lang"
)

func newExplain(s *settings) *cobra.Command {
	var command, prompt, eventFile string
	var settings []string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "explain MOD [--bash COMMAND | --prompt TEXT | --event FILE]",
		Short: "Show what a mod's rules would catch, or why each would fire",
		Long: "Show examples for each rule: calls that it stops, other ways to the same end that get through, and everyday work that it would stop too.\n\n" +
			"With a flag, show what the mod makes of one command, prompt or event: each rule, what decided it, and what it would do.\n" +
			"Nothing is run, shown or recorded. FILE, or - for stdin, holds {\"event\": NAME, \"e\": {…}}.\n" +
			"An event's name in place of FILE gives that event with empty fields.",
		Example: `  modctl explain my-mod
  modctl explain manifests/safe-git --bash 'cd app && git push -f'
  modctl explain mod.yaml --prompt 'Deploy to production' --option strict=true`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			var events []explain.Event
			if cmd.Flags().Changed("bash") {
				events = append(events, explain.Bash(command))
			}
			if cmd.Flags().Changed("prompt") {
				events = append(events, explain.Prompt(prompt))
			}
			if eventFile != "" {
				event, err := readEvent(cmd, eventFile)
				if err != nil {
					return wrongArgument(err)
				}
				events = append(events, event)
			}
			if len(events) > 1 {
				return wrongCall(cmd, "explain takes just one of --bash, --prompt and --event")
			}
			mod, err := loadAsInstalled(cmd, paths, &settings)
			if err != nil {
				return err
			}
			if mod.Manifest == nil {
				cmd.PrintErr(report.Problems(mod, s.style))
				return errFindings
			}
			if events == nil {
				survey, err := explain.TakeSurvey(mod, settings)
				if err != nil {
					return wrongArgument(err)
				}
				return show(cmd, asJSON, survey, survey.Format(s.style), false)
			}
			explanation, err := explain.Run(mod, events[0], settings)
			if err != nil {
				return wrongArgument(err)
			}
			return show(cmd, asJSON, explanation, explanation.Format(s.style), false)
		},
	}
	cmd.Flags().StringVar(&command, "bash", "", "a `command` that Claude wants to run")
	cmd.Flags().StringVar(&prompt, "prompt", "", "the `text` of a prompt")
	cmd.Flags().StringVar(&eventFile, "event", "", "a `file` with any event, or an event's name")
	cmd.Flags().StringArrayVar(&settings, "option", nil, "set an option, as `NAME=VALUE`; repeat it for a list")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// loadAsInstalled is loadOne, except that the name of one of the person's plugins stands for that as it is installed.
// It adds the plugin's options to the settings, where those do not name them.
func loadAsInstalled(cmd *cobra.Command, paths []string, settings *[]string) (*modfile.Mod, error) {
	place, err := install.For(false)
	if err != nil || len(paths) != 1 || strings.ContainsAny(paths[0], `/\.`) || disk.Exists(paths[0]) {
		return loadOne(cmd, paths)
	}
	receipt := place.Receipt(paths[0])
	if receipt == nil {
		return loadOne(cmd, paths)
	}
	mod, err := (&install.Installed{Source: receipt.Source, Receipt: receipt}).LoadSource()
	if err != nil || mod.Manifest == nil {
		return loadOne(cmd, paths)
	}
	if err := mod.Override(receipt.Enforcement.Overrides()); err != nil {
		return nil, err
	}
	installed, _, _ := claude.PersonsSettings(paths[0]) // Claude Code applies nothing of a file that it cannot read.
	shown := mod.WithHiddenSecrets(installed)
	for _, option := range mod.Manifest.Options {
		isGiven := slices.ContainsFunc(*settings, func(setting string) bool { return strings.HasPrefix(setting, option.Name+"=") })
		if value := shown[option.Name]; value != nil && !isGiven {
			*settings = slices.Insert(*settings, 0, option.Name+"="+lang.Format(value))
		}
	}
	cmd.PrintErrln("This is " + paths[0] + " as you have installed it for Claude Code.")
	return mod, nil
}

func readEvent(cmd *cobra.Command, path string) (explain.Event, error) {
	var data []byte
	var err error
	if path == "-" {
		data, err = textfile.ReadAll(cmd.InOrStdin(), "the event")
	} else {
		data, err = textfile.ReadFile(path)
	}
	if err != nil {
		if named, nameErr := explain.ParseEvent([]byte(plainjson.Compact(map[string]string{"event": path}))); nameErr == nil {
			return named, nil
		}
		return explain.Event{}, fmt.Errorf("cannot read the event: %w", err)
	}
	event, err := explain.ParseEvent(data)
	if err != nil {
		return event, fmt.Errorf("%s: %w", path, err)
	}
	return event, nil
}
