//go:build unix

package twins

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/modctl/modctl/actions"
	"github.com/modctl/modctl/internal/dev/enginetest"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
	"github.com/modctl/modctl/interp/protocol"
	"github.com/modctl/modctl/interp/spec"
	"github.com/modctl/modctl/manifests"
)

// In these, <V> stands for a value, <C> for a condition, <S> for steps and <P> for the parts of a view.
var (
	steps = forms(`deny: "No <V>"; deny: {reason: Again, max: 2}; ask: "Sure <V>"; allow: Fine; reply: "<V>"; tell: "Know <V>"; toast: "<V>"; toast: {text: Hi, duration: "${{ state.n }}s"};
		status: "<V>"; print: "<V>"; notify: "<V>"; fill: "<V>"; open: pane; close: pane; rewrite: {command: "echo <V>"}; rewrite: {path: other.txt}; rewrite: {text: "<V>"};
		rewrite: {stdout: "<V>"}; rewrite: {content: masked}; rewrite: {model: haiku, effort: "${{ options.word }}"}; relay: "<V>"; relay: {text: "/x <V>", quiet: 2s, max_wait: 3s, as_user: true};
		set: {state.any: "<V>", mine: "${{ state.any }}"}; set: {"state.group[string(state.n)]": "<V>", saved.any: "<V>"}; set: {"state.list[0]": nil}; set: {state.group.a.b: 1};
		reset: [state.list, saved.n]; count: state.n; count: saved.n; count: state.group.a; add: {to: state.list, value: "<V>", keep: 3}; record: {event: kind, include_text: true, it: "<V>"};
		spawn: "echo <V> ${{ state.list }}", as: ran; spawn: {run: fails x, cache: 5s}; spawn: missing, as: ran; spawn: {run: hangs a, timeout: 2s, id: job}; kill: job;
		spawn: {shell: cat, stdin: "<V>", max_output: 9, env: {A: "<V>"}, cwd: ~/x}, as: ran; spawn: {run: "echo a <V>", id: job, restart: 1s, lines: [{toast: "${{ line }}"}, <S>]};
		fetch: {url: "https://x.example/<V>?q=<V>", body: "<V>", headers: {A: "<V>"}}, as: ran; fetch: "https://down.example/${{ options.key }}"; write: {path: out.txt, text: "<V>", append: true};
		choose: "Is <V>?", as: ran; choose: {question: Which, options: [a, "a, b", "<V>"], multiple: true}, as: ran; choose: {question: Q, options: "${{ state.list }}"}, as: ran;
		call: {tool: mcp__x__y, input: {id: "<V>"}}, as: ran; call: {tool: Bash, input: {command: "echo <V>"}}; call: {tool: Read, input: "${{ state.any }}"}, optional: true;
		slash: "/compact <V>"; wait: 1s; wait: 5s; copy: "<V>"; sound: alert; sound: "<V>"; sound: {file: a.wav}; toggle: pane; fill: {text: "<V>", replace: true};
		model: {prompt: "<V>", model: sonnet}, as: ran; model: {prompt: "<V>", conversation: "${{ <C> }}", choices: [a, b]}, as: ran;
		backup: "<V>"; restore: "Mine <V>"; restore: {backup: "${{ backups()[0].id }}"}; restore: {backup: "<V>"}; mask: {env: true}; mask: {files: [a.txt, "${{ options.list }}"]};
		rewrite: {blocks: "<V>"}; rewrite: {blocks: [{name: a, text: "<V>"}]}; rewrite: {summary: "<V>"}; rewrite: {answer: "<V>"}; when: "<C>", toast: A, else: {toast: B};
		model: {prompt: "Is <V>", choices: [a, b]}, as: ran; do: [<S>]; when: "<C>", do: [<S>], else: [<S>]; for: "k, it in state.group", do: [{toast: "${{ k }} ${{ it }}"}, <S>]`)
	parts = forms(`text: "<V>"; text: "a\tb\n<V>", color: "${{ options.word }}"; text: x, bold: true, dim: "${{ <C> }}", wrap: false; row: [<P>], gap: 1; column: [<P>], border: true;
		link: {url: "https://x.example/<V>"}; button: {label: "Go <V>", key: G, do: [<S>]}; for: it in state.list, text: "${{ it }}"; when: "<C>", text: maybe;
		input: {label: "<V>", placeholder: "<V>", value: "<V>", do: [{toast: "${{ value }}"}, <S>]}; select: {label: L, options: [a, "<V>", a], value: "<V>", do: [{set: {state.any: "${{ value }}"}}, <S>]};
		select: {options: "${{ state.list }}", do: [<S>]}; markdown: "# <V>"; code: {text: "<V>", language: go}; diff: {old: "a\n<V>\nb\nc\nd\ne\nf\ng\nh\ni\nj", new: "b\n<V>\nc\nd\ne\nf\ng\nh\ni\nk"};
		meter: {value: "${{ state.n }}", max: 7, width: 9, colors: {2: green, 70%: "${{ options.word }}"}}; meter: "${{ state.any }}", color: blue; chart: {values: "${{ state.list }}"};
		chart: {values: [1, 0, "${{ state.n }}", 2.5], height: 2, colors: {50%: red}}, width: 3; image: {file: a.png, width: "${{ state.n + 9 }}"}; image: "<V>"; original: true; original: true;
		table: {for: "i, it in state.list", columns: {N: "${{ i }}", It: {text: "${{ it }}", color: red}, More: "<V>"}};
		grid: {columns: 3, rows: 2, cells: [{x: "${{ state.n }}", y: 1, color: red}, {for: i in -1..1, x: "${{ i }}", y: 0, text: "<V>"}]};
		text: y, italic: true, underline: "${{ <C> }}", strike: true, background: "${{ options.word }}"; text: z, align: right, width: "${{ state.n }}", grow: true, padding: 1`)
	values = forms(`state.n; state.list; state.any; state; saved.n; saved.any; options.key; options.list; options.n; e.tool; e.command; e.path; e.text; e.input; result.stdout; result.ok; result;
		trace; ran; ran.stdout; mine; now(); since(state.any); minutes(2); session.usage; mod; 1 / state.n; 5 % state.n; int(state.any); 'é😀\\n'; ''; nil; both(state.n); random(5); session.draft; ran.value; ran.headers; backups(); result.files`)
	conditions = forms(`state.n > 1; state.n % 2 == 0; saved.n < 3; len(state.list) > 1; state.any; ran.ok; result.ok; runs('git push'); onlyRuns('ls'); e.text contains 'x'; exists('/'); isOpen('pane')`)
	hookKeys   = forms(`on: tool.call; on: tool.call; tool: any-edit; runs: git push; runs: "${{ options.list }} x"; tool: Bash, when: "onlyRuns('ls')"; path: "*.txt"; contains: x; on: tool.check;
		on: prompt.submit; on: prompt.mention; on: prompt.context; on: stop; on: turn.step; on: turn.complete; on: session.start; on: session.end; on: command.run; on: any; every: 2s;
		on: prompt.edit; on: session.compact; exposes: "*.txt"; on: tool.call, after: {mask: {env: true}}`)
	// A hook with changed has no do.
	watchingHooks = forms(`changed: "*", after: [{backup: "<V>"}, <S>]; changed: ["*.go", a.txt, /tmp/x], after: [{restore: "No <V>"}, <S>]; changed: "${{ options.list }}", after: [<S>]`)
	hookExtras    = forms(`when: "<C>"; unless: "<C>"; once: turn; once: session; when: "<C>", once: while-true; cooldown: 3s; agent: sub; on_error: deny; mode: warn; id: rule, exceptions: false; after: [<S>]; after: [<S>]; after: [<S>]`)
)

const modHead = `
options: {key: {secret: true}, word: {default: red}, n: {type: number, default: 2}, list: {type: list, default: [git, ls]}}
state: {n: 0, list: [], group: {}, any: nil}
saved: {n: 0, any: nil}
let: {both(x): '[x, state.n]'}
`

func (d dice) fill(form string, depth int) string {
	step := func() string {
		return "{" + d.fill(pick(d, steps[:len(steps)-3*(1-min(depth, 1))]...), depth-1) + pick(d, "", "", "", "", ", optional: true", ", background: true") + "}"
	}
	for _, hole := range []struct {
		name  string
		write func() string
	}{
		{"<V>", func() string { return "${{ " + pick(d, values...) + " }}" }},
		{"<C>", func() string { return pick(d, conditions...) }},
		{"<S>", func() string { return d.several(1, 3, ", ", step) }},
		{"<P>", func() string {
			return d.several(1, 2, ", ", func() string { return "{" + d.fill(pick(d, parts...), depth-1) + "}" })
		}},
	} {
		for strings.Contains(form, hole.name) {
			text := "{text: end}"
			if hole.name == "<S>" {
				text = "{toast: end}"
			}
			if depth >= 0 || hole.name == "<V>" || hole.name == "<C>" {
				text = hole.write()
			}
			form = strings.Replace(form, hole.name, text, 1)
		}
	}
	return form
}

// mod makes one up, keeping each piece with which it stays valid.
func (d dice) mod(name string) string {
	manifest := modHead + pick(d, "", "metrics: true\n") + pick(d, "", "exceptions: true\n", "exceptions: true\n", "mode: warn\n")
	add := func(tries int, form func() string) {
		for range tries {
			if longer := manifest + d.fill(form(), 1) + "\n"; isValid(longer) {
				manifest = longer
				return
			}
		}
	}
	manifest += "hooks:\n- {on: classic.Notification, do: {spawn: {run: hangs, id: job, timeout: none}, background: true}}\n"
	hooks := manifest
	add(60, func() string {
		return "views: {pane: {title: T, refresh: 2s, show: [<P>]" + pick(d, "", ", keys: {f1: [<S>]}", ", on_close: [<S>]") + "}, band: {in: band, show: [<P>]}, " +
			"other: {in: " + d.word("tool-call tool-call footer permission") + ", show: [<P>]}}"
	})
	manifest = manifest[len(hooks):] + hooks
	for range 2 + d.IntN(5) {
		add(30, func() string {
			return "- {" + pick(d, hookKeys...) + pick(d, "", ", "+pick(d, hookExtras...)) + ", do: [<S>]}"
		})
	}
	add(10*d.IntN(2), func() string {
		return "- {" + pick(d, watchingHooks...) + pick(d, "", ", "+pick(d, hookExtras...)) + "}"
	})
	add(5, func() string {
		return "commands: {" + name + ": {description: It, hint: '${{ options.word }}', key: f2, do: [<S>]}}"
	})
	add(5, func() string {
		return "tools: {" + name + ": {description: It, input: {type: object, properties: {n: {type: integer, minimum: 1, default: 4}, s: {pattern: ^a}}}, do: [<S>]}}"
	})
	return manifest
}

func (d dice) event() (string, fields) {
	call := pick(d,
		fields{"tool": "Bash", "command": pick(d, "ls", "git push x", "npm test", "cat a.txt", "echo 'x", "echo '[masked AWS key]' > a.txt")}, fields{"tool": "Read", "file_path": "a.txt"},
		fields{"tool": "Edit", "file_path": "/work/b.go", "old_string": "a", "new_string": "x"}, fields{"tool": "mcp__test__one", "n": d.IntN(3), "s": d.word("a b")},
	)
	agent := pick(d, "", "", "", "a1")
	switch name := d.word(`tool.call tool.call tool.call tool.check tool.run prompt.submit prompt.mention prompt.context classic.Stop turn.step turn.complete command.run
		session.measure session.end ui.render ui.render ui.render ui.key ui.open ui.close prompt.edit session.compact`); name {
	case lang.ToolCall.Name, lang.OwnTool.Name:
		call["agentId"] = agent
		return name, call
	case lang.ToolCheck.Name:
		return name, fields{"tool": call["tool"], "input": call}
	case lang.Draw.Name:
		if d.oneIn(3) {
			return name, fields{"site": d.word("tool-call footer permission"), "width": 60, "props": plainjson.Compact(fields{"tool": call["tool"], "input": call, "isRunning": true})}
		}
		return name, fields{"pane": pick(d, "", "mod0_pane"), "width": 60}
	case lang.KeyPress.Name:
		return name, fields{"pane": "mod0_pane", "key": d.word("f1 f2 left"), "atPrompt": d.oneIn(2)}
	case lang.PaneOpened.Name, lang.PaneClosed.Name:
		return name, fields{"id": "mod0_pane"}
	case lang.PromptMention.Name:
		return name, fields{"path": "a.txt"}
	default:
		return name, fields{"text": d.word("x y"), "command": d.word("one two"), "stop_hook_active": !d.oneIn(4), "agentId": agent, "reason": d.word("clear clear other")}
	}
}

// play makes moves in any order, so that events overlap, are abandoned and outlast a reload.
func (p *pair) play(d dice, options fields, mods ...string) (moves int) {
	p.about = strings.Join(mods, "\n---\n")
	start := func() bool {
		return p.load(options, mods...) && p.do("the start", func(w *world) { w.handles = nil; w.raise(lang.SessionStart.Name, fields{}) })
	}
	for goesOn := start(); goesOn && moves < 60; moves++ {
		switch n := d.IntN(40); {
		case n == 0:
			goesOn = start()
		case n < 3:
			goesOn = p.do("an interruption", func(w *world) { w.finish(nil) })
		case n < 7:
			goesOn = p.do("a wait", func(w *world) { w.wait(int64(n) * 500) })
		case n < 9 && len(p.worlds[0].handles) > 0:
			goesOn = p.do("a press", func(w *world) { w.raise(lang.Press.Name, fields{"handle": w.handles[len(w.handles)-1], "value": "a"}) })
		case n < 12:
			e := fields{"command": "allow-mod0", "args": d.word("1 1 2 3 x"), "origin": fields{"kind": d.word("sdk composer plugin")}}
			goesOn = p.do(e, func(w *world) { w.raise(lang.CommandRun.Name, e) })
		case n < 20:
			outcome := pick(d,
				protocol.Outcome{Ran: true, Result: fields{"text": "out only-in-env-7", "result": fields{"stdout": "out only-in-env-7", "stderr": ""}}}, protocol.Outcome{Error: "it threw"}, protocol.Outcome{Intercepted: true},
				protocol.Outcome{Result: fields{"isError": true, "text": "Exit code 1\nbad"}}, protocol.Outcome{Result: fields{"deny": "Not so."}}, protocol.Outcome{Result: fields{"drop": "No."}},
				protocol.Outcome{Result: fields{"decision": d.word("allow ask deny"), "result": fields{"file": fields{"content": "c"}}}, Trace: []protocol.Link{{Plugin: "p", Outcome: "skipped"}}},
			)
			goesOn = p.do(outcome, func(w *world) { w.finish(&outcome) })
		default:
			name, e := d.event()
			goesOn = p.do([]any{name, e}, func(w *world) { w.raise(name, e) })
		}
	}
	return moves
}

func TestWholeMods(t *testing.T) {
	rounds(t, 30, func(d dice, node *enginetest.Node) int {
		mods := []string{d.mod("one")}
		if d.oneIn(3) {
			mods = append(mods, d.mod("two"))
		}
		options := fields{"key": pick(d, "", "s3cr\"et"), "word": d.word("red low GREY nonsense"), "n": pick[any](d, nil, 1.5, "3"), "list": pick[any](d, nil, "npm, ls", []string{"cat"})}
		return newPair(t, node, fields{"cwd": "/none/web", "root": "/none", "home": "/home/none"}).play(d, options, mods...)
	})
}

func TestWhatFollowsAReloadOrAnInterruption(t *testing.T) {
	const manifest = `
mode: warn
state: {n: 0}
hooks:
- {on: tool.check, after: {toast: 'Decided: ${{ toJSON(result.raw) }}'}}
- {on: tool.check, do: {allow: Fine}}
`
	p := newPair(t, startNode(t), foldersIn(t.TempDir(), "."))
	expect := func(want string, move func(*world)) {
		if p.do(want, move) && !strings.Contains(fmt.Sprint(p.worlds[0].effects), want) {
			t.Errorf("%q is not in %s", want, p.worlds[0].effects)
		}
	}
	p.load(nil, manifest)
	expect("only warns", func(w *world) { w.raise(lang.ToolCheck.Name, fields{"tool": "Bash"}) })
	expect("Decided: {}", func(w *world) { w.finish(nil) })
	p.load(nil, manifest)
	expect("only warns", func(w *world) { w.raise(lang.PromptSubmit.Name, fields{"text": "Go on"}) })
}

func TestShippedMods(t *testing.T) {
	names, _ := fs.Glob(manifests.Files, "*/mod.yaml")
	played := 0
	rounds(t, uint64(len(names)), func(d dice, node *enginetest.Node) int {
		source, _ := manifests.Files.ReadFile(names[played%len(names)])
		played++
		return newPair(t, node, fields{"cwd": "/none/web", "root": "/none", "home": "/home/none", "configDir": "/none/config"}).play(d, nil, string(source))
	})
}

func TestTheFormsHaveEveryActionAndPart(t *testing.T) {
	var names []string
	for _, action := range actions.All() {
		names = append(names, action.Name)
	}
	for _, key := range spec.Part.Keys {
		names = append(names, key.Name)
	}
	for _, name := range names {
		if !strings.Contains(fmt.Sprint(steps, parts, hookExtras), name+": ") {
			t.Errorf("no form has %s", name)
		}
	}
}
