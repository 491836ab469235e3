// Package gate ends an installed command hook at once, for a tool call that no mod can match.
//
// A client starts modctl anew for each event, and initialising its packages takes longer than all
// of a small program. So this runs in init, and imports so little that it comes before most of them.
// It only ever lets pass what the engine would. All doubt goes on to main.
package gate

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/text/plainjson"
)

// File is the one in an installed mod's folder that says what the gate may let pass.
const File = "gate.json"

// Format is that of File. What an older modctl has written lets nothing pass, as its clues may miss what this one sees.
const Format = 2

// longestPayload is far past any whose command is short enough to be looked at.
const longestPayload = 256 << 10

// Stdin has all that the process was given, as the gate may have read some of os.Stdin.
var Stdin io.Reader = os.Stdin

func init() {
	// These are the arguments that install writes.
	if args := os.Args; len(args) == 8 && args[1] == "hook" && args[2] == "--host" && args[4] == "--from" && args[6] == "--timeout" {
		payload, err := io.ReadAll(io.LimitReader(os.Stdin, longestPayload))
		if err == nil && Passes(args[5]+"/mods", payload) {
			_ = SayNothing(object(payload), os.Stdout) // An adapter that hears nothing refuses.
			os.Exit(0)
		}
		Stdin = io.MultiReader(bytes.NewReader(payload), os.Stdin)
	}
}

// SayNothing has no opinion on an event. An adapter asks for that in words, as an emptied program is silent too.
func SayNothing(payload map[string]any, out io.Writer) (err error) {
	if payload["needs_answer"] == true {
		_, err = io.WriteString(out, "{}\n")
	}
	return err
}

// Passes reports whether a payload is certainly nothing to the mods in a folder.
func Passes(modsDir string, payload []byte) bool {
	e := object(payload)
	input, _ := e["tool_input"].(map[string]any)
	tool, _ := e["tool_name"].(string)
	command, isText := input["command"].(string)
	if tool == "" || input == nil {
		return false
	}
	mods, err := os.ReadDir(modsDir)
	return err == nil && !slices.ContainsFunc(mods, func(mod os.DirEntry) bool {
		data, _ := os.ReadFile(modsDir + "/" + mod.Name() + "/" + File) // Without it, there is doubt.
		rules := object(data)
		isAfter, isShell := e["hook_event_name"] == rules["after"], rules["shell"] == tool
		doubts, _ := rules["notOnlyShell"].([]any)
		if rules["format"] != Format || !isAfter && e["hook_event_name"] != rules["before"] || isShell && !isText {
			return true
		}
		if isShell && slices.ContainsFunc(doubts, func(doubt any) bool {
			text, _ := doubt.(string)
			return e[text] != nil || strings.Contains(command, text)
		}) {
			return true
		}
		if shells, known := rules["shells"].([]any); !isShell {
			return !known || slices.Contains(shells, any(strings.ToLower(tool)))
		}
		// Where calls have no names, a result can be told apart only if all have been seen.
		if waits := rules["waits"] != false; isAfter || waits && e["tool_use_id"] == nil {
			return waits
		}
		clues, known := rules["clues"].([]any)
		return !known || Holds(clues, command)
	})
}

// object is nil for anything but a whole JSON object.
func object(data []byte) map[string]any {
	value, _ := plainjson.Parse(data)
	fields, _ := value.(map[string]any)
	return fields
}

// Holds is for a list of protocol.Clues, and reads a command as a plugin's clues.js does.
func Holds(clues []any, command string) bool {
	const longest = 16_000
	text := strings.ToLower(command)
	if len(clues) > 0 && (len(text) > longest || strings.ContainsAny(command, "\u0130\u017f\u212a")) {
		return true
	}
	hidesWords := strings.ContainsAny(text, "\\{`\x00\ue000") || strings.Contains(text, "$(") || strings.Contains(text, "$") && strings.Contains(text, "=")
	line := strings.Map(func(r rune) rune {
		if r == '"' || r == '\'' || r == '$' {
			return -1
		}
		return r
	}, text)

	var anyHolds func(clues []any) bool
	anyHolds = func(clues []any) bool {
		return slices.ContainsFunc(clues, func(item any) bool {
			clue, _ := item.(map[string]any)
			texts, _ := clue["anyOf"].([]any)
			then, hasThen := clue["then"].([]any)
			isFound := slices.ContainsFunc(texts, func(wanted any) bool {
				part, _ := wanted.(string)
				return clue["as"] == "line" && (hidesWords || strings.Contains(line, part)) || clue["as"] == "text" && strings.Contains(text, part)
			})
			return isFound && (!hasThen || anyHolds(then))
		})
	}
	return anyHolds(clues)
}
