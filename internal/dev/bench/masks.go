package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const madeUpPassword = "Wq7-plum-Tree"

// masks sets protect-files beside a hand-written masker.
func (b *bench) masks() error {
	built := filepath.Join(b.dir, "protect-files")
	byHand, err := b.scripted("masker", "masker.js", keysPattern)
	if err := cmp.Or(err, b.run(b.modctl, "build", "protect-files", "-o", built)); err != nil {
		return err
	}
	heading("Added to a search, median", "hand-written", "protect-files")
	for _, w := range []workload{{name: "400 lines", calls: 30, lines: 400}, {name: "20,000 lines", calls: 5, lines: 20_000}} {
		w.command = "sh found.sh"
		if err := b.compareCalls(w, [][]string{{byHand}, {built}}); err != nil {
			return err
		}
	}
	return nil
}

// plantSecrets gives a project a .env, and found.sh, which prints what a search would, with one of its secrets.
func plantSecrets(dir string, lines int) error {
	settings, found := "PORT=3000\nDB_PASSWORD="+madeUpPassword+"\n", []string{"app.log:1:login with " + madeUpPassword + " failed"}
	for i := range 10 {
		settings += fmt.Sprintf("SERVICE_%d_TOKEN=made-up-%[1]d-token\n", i)
	}
	for i := range lines - 1 {
		found = append(found, fmt.Sprintf("src/part%d/app.js:%d:  const key = env.get('item', %[2]d)", i/20, i))
	}
	return cmp.Or(os.WriteFile(filepath.Join(dir, ".env"), []byte(settings), 0o666),
		os.WriteFile(filepath.Join(dir, "found.sh"), []byte("cat <<'END'\n"+strings.Join(found, "\n")+"\nEND\n"), 0o666))
}
