package plugin

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/modctl/modctl/internal/sys/outdir"
)

// An Engine is how a plugin gets at one.
type Engine struct {
	files []outdir.File
	need
	// hasReactor means that the plugin runs the WebAssembly itself.
	hasReactor bool
	// dependency is the plugin that runs it for this one.
	dependency string
}

// ModulePath is where a plugin has the WebAssembly module, if it has one.
const ModulePath = "hooks/engine.wasm"

// nativePath avoids bin/, which claude.ai refuses in a plugin.
func nativePath() string {
	if runtime.GOOS == "windows" {
		return "engine/modctl.exe"
	}
	return "engine/modctl"
}

// Native copies a modctl program into the plugin, which thus outlives it.
func Native(program string) (Engine, error) {
	data, err := os.ReadFile(program)
	if err != nil {
		return Engine{}, fmt.Errorf("cannot copy modctl into the plugin: %w", err)
	}
	return Engine{files: []outdir.File{{Path: nativePath(), Data: data, Executable: true}}, need: calling(processCalls...)}, nil
}

// Portable puts the WebAssembly module into the plugin, which then runs on any computer.
func Portable(module []byte) Engine {
	return Engine{
		files:      []outdir.File{{Path: ModulePath, Data: module}},
		need:       calling(`converse: (letter) => reactor.converse(() => $.wasm.compile("./engine.wasm"), letter)`),
		hasReactor: true,
	}
}

// Shared leaves the module to the plugin of this name, which SharedPlugin writes.
func Shared(plugin string) Engine {
	return Engine{need: calling("converse: (letter) => $." + noun(plugin) + ".converse(letter)"), dependency: plugin}
}

// noun is what a shared engine adds to $. It is one of its own, since two marketplaces may each bring one.
func noun(plugin string) string {
	sum := sha256.Sum256([]byte(plugin))
	return fmt.Sprintf("modctl%x", sum[:5])
}

const sharedEntry = `// Written by modctl publish. It runs the engine for the mods that depend on this plugin, and does nothing else.
import { Reactor } from './reactor.js'

const reactor = new Reactor()

export function register(on) {
  on('engine.create', async ($, e, next) => {
    const built = await next(e)
    const compile = () => built.wasm.compile('./engine.wasm')
    void reactor.prepare(compile)
    return { ...built, NOUN: { converse: (letter) => reactor.converse(compile, letter) } }
  })
}
`

// SharedPlugin returns the files of a plugin that runs the module for others.
func SharedPlugin(about Listing, module []byte) []outdir.File {
	reactor, _ := runtimeFiles.ReadFile("js/reactor.js") // It is embedded.
	return []outdir.File{
		{Path: ModulePath, Data: module},
		{Path: "hooks/reactor.js", Data: reactor},
		hooksFile,
		about.file(),
		{Path: "hooks/register.js", Data: []byte(strings.Replace(sharedEntry, "NOUN", noun(about.Name), 1))},
	}
}

// Hash tells this bridge from that of another modctl.
var Hash = sync.OnceValue(func() string {
	sum := sha256.New()
	for _, script := range scripts() {
		sum.Write(script.Data)
	}
	fmt.Fprint(sum, registerSource, sharedEntry, needs, engineNeeds)
	return fmt.Sprintf("%.5x", sum.Sum(nil))
})
