// Package fakeprog gives made-up programs a body in a live test. Each is a link
// to modctl, which reports how it was started and then does as the test says.
package fakeprog

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/modctl/modctl/internal/modtest/session"
	"github.com/modctl/modctl/interp/protocol"
)

// addressVariable holds the address of the test's Server.
const addressVariable = "MODCTL_STAND_IN"

// shellName is the stand-in that takes the place of Claude's shell commands.
const shellName = "modctl-shell"

// bashName is the one that takes the place of Git Bash, without which Claude Code has no Bash tool on Windows.
const bashName = "bash"

// TakeOver plays a stand-in and exits, if that is what this process was started as.
func TakeOver() {
	address, name := os.Getenv(addressVariable), strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if address == "" || name == "modctl" {
		return
	}
	code, err := play(address, name)
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: the test is over: %v\n", name, err)
		code = 1
	}
	os.Exit(code)
}

func play(address, name string) (int, error) {
	terminated := make(chan os.Signal, 1)
	signal.Notify(terminated, syscall.SIGTERM)

	launch := session.Launch{Argv: append([]string{name}, os.Args[1:]...), Env: map[string]string{}}
	launch.Dir, _ = os.Getwd() // Without one, no check of it passes.
	for _, entry := range os.Environ() {
		key, value, _ := strings.Cut(entry, "=")
		launch.Env[key] = value
	}
	if fromMod(launch) {
		stdin, err := io.ReadAll(os.Stdin)
		if err != nil {
			return 0, err
		}
		launch.Stdin = string(stdin)
	}

	conn, err := new(net.Dialer).DialContext(context.Background(), "tcp", address)
	if err != nil {
		return 0, err
	}
	reports := json.NewEncoder(conn)
	if err := reports.Encode(launch); err != nil {
		return 0, err
	}
	go func() {
		for range terminated {
			_ = reports.Encode("TERM") // If the test is gone, the loop below ends.
		}
	}()
	for orders := json.NewDecoder(conn); ; {
		var piece protocol.Piece
		if err := orders.Decode(&piece); err != nil {
			return 0, err
		}
		fmt.Fprint(os.Stdout, piece.Stdout)
		fmt.Fprint(os.Stderr, piece.Stderr)
		if piece.Exit != nil {
			return piece.Exit.Code, nil
		}
	}
}

// fromMod tells a mod's program from one that Claude Code runs for itself, such as git.
func fromMod(launch session.Launch) bool { return launch.Env["CLAUDE_PLUGIN_ROOT"] != "" }
