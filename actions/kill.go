package actions

import "github.com/modctl/modctl/interp/lang"

const programKind = "program"

func kill() *lang.Action {
	return &lang.Action{
		Name:  "kill",
		Title: "Stop a program",
		Doc:   "Ends a program that a spawn with this id has started, and the programs that it has started in turn. It is not restarted. When none is running, nothing happens.",
		Example: `on: session.state
do:
  - when: e.status == "busy"
    spawn:
      run: caffeinate -i
      id: awake
      timeout: none
    background: true
  - when: e.status == "idle"
    kill: awake`,
		Keys: []lang.Key{{Name: "id", Label: "Program", Required: true, Refers: programKind, Doc: "The id of the spawn."}},
		Run:  runKill,
	}
}

func runKill(step *lang.Step) (any, error) {
	memory, id := lang.Remember[spawned](step.Mod), step.Args.Text("id")
	j := memory.running[id]
	if j == nil {
		return nil, nil
	}
	if j.killed = true; j.current != nil {
		j.current.stop(step.Task, errKilled)
	}
	// Wait for the program's end, as the next step may start it again. A kill in its own lines would wait for ever, so it does not.
	return nil, step.Task.Until(func() bool {
		return memory.running[id] != j || step.Streaming && j.current != nil && j.current.delivering
	})
}
