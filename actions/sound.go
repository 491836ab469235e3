package actions

import (
	"fmt"
	"slices"

	"github.com/modctl/modctl/internal/text/prose"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/lang/messages"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec/checks"
)

var tones = []string{"chime", "alert", "failure"}

func sound() *lang.Action {
	return &lang.Action{
		Name:  "sound",
		Title: "Play a sound",
		Can:   "play sounds, which a terminal does only on a Mac",
		Doc:   "Plays a sound, and does not wait for it. In a terminal, Claude Code plays sounds only on a Mac.",
		Example: `on: turn.complete
do:
  - sound: chime`,
		Keys: []lang.Key{
			{Name: "name", Label: "Sound", AllowEmpty: true, Doc: prose.Or(tones) + ". chime unless given."},
			{Name: "file", IsPath: true, Asset: []string{".wav", ".mp3"}, Doc: "A WAV or MP3 file in the mod's folder, to play instead."},
		},
		Ops: []protocol.Op{protocol.Sound{}}, Reads: []string{"session.cwd"},
		Check: func(site *lang.Site) {
			warnAtExit(site, "no sound is played")
			if _, err := toneOf(site.Known); err != nil {
				site.Errorf(site.Key("name").ValuePos, checks.WrongValue, "%s", err).Hintf(`For a sound of your own, write "file:" and its name beneath "sound:".`)
			}
		},
		Run: func(step *lang.Step) (_ any, err error) {
			var op protocol.Sound
			if op.Name, err = toneOf(step.Args); err == nil {
				op.Path, err = step.Scene.Locate(step.Args.Text("file"))
			}
			if err == nil {
				step.Task.Go(func(t lang.Task) {
					if err := t.Call(op, nil); err != nil {
						step.Fault(t, fmt.Errorf(messages.SoundFailed, err))
					}
				})
			}
			return nil, err
		},
	}
}

func toneOf(args lang.Args) (string, error) {
	switch name := args.Text("name"); {
	case name == "" || name == "true":
		return tones[0], nil
	case slices.Contains(tones, name):
		return name, nil
	}
	return "", fmt.Errorf("a sound is %s", prose.Or(tones))
}
