package live

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
)

//go:embed all:witness
var witnessFiles embed.FS

const witnessName = "modctl-witness"

// writeOtherPlugins writes the witness and the neighbours, and returns the folders of all the session's plugins, outermost first.
func (c *client) writeOtherPlugins(scratch string) ([]string, error) {
	above, beneath := []string{filepath.Join(scratch, "witness")}, []string{c.plugin}
	files, _ := fs.Sub(witnessFiles, "witness") // It is embedded.
	if err := os.CopyFS(above[0], files); err != nil {
		return nil, err
	}
	for _, neighbour := range c.stage.Neighbours {
		dir := filepath.Join(scratch, "neighbours", neighbour.Name)
		if err := outdir.Write(dir, neighbourFiles(neighbour)); err != nil {
			return nil, err
		}
		if neighbour.Above {
			above = append(above, dir)
		} else {
			beneath = append(beneath, dir)
		}
	}
	return append(above, beneath...), nil
}

func neighbourFiles(n session.Neighbour) []outdir.File {
	hooks := ""
	if n.FailsOn != lang.SessionStart.Name {
		hooks = "  on('session.start', ($, e, next) => next(e))\n"
	}
	if n.FailsOn != "" {
		function := "function"
		if n.FailsOn == lang.TurnStep.Name {
			function = "function*"
		}
		hooks += fmt.Sprintf("  on(%q, async %s () { throw new Error('It fails on purpose.') })\n", n.FailsOn, function)
	}
	if n.Drops != "" {
		hooks += fmt.Sprintf("  on('prompt.submit', ($, e, next) => (e.text.includes(%s) ? { drop: %q } : next(e)))\n", plainjson.Compact(n.Drops), session.Dropped)
	}
	return []outdir.File{
		{Path: ".claude-plugin/plugin.json", Data: fmt.Appendf(nil, `{"name": %q}`, n.Name)},
		{Path: "hooks/hooks.json", Data: []byte(`{"modules": ["./register.js"]}`)},
		{Path: "hooks/register.js", Data: []byte("export function register(on) {\n" + hooks + "}\n")},
	}
}

func (c *client) Reload() error {
	entry := filepath.Join(c.plugin, "hooks", "register.js")
	code, err := os.ReadFile(entry)
	if err != nil {
		return err
	}
	c.update(func() { c.reloading = true })
	if err := c.beginAwaitedMove(""); err != nil {
		return err
	}
	if err := os.WriteFile(entry, append(code, "// Changed.\n"...), 0o666); err != nil {
		return err
	}
	return c.Settle()
}
