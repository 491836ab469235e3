package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/modctl/modctl/internal/editor"
	"github.com/modctl/modctl/internal/sys/procgroup"
)

func newEdit(s *settings) *cobra.Command {
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "edit [PATH]",
		Short: "Build, try and test a mod in the browser",
		Long: "Open a page with forms for a mod, its YAML beside them, and a simulated session to try it in.\n" +
			"PATH is a mod, or where a new one should go. The page is for this computer only, and needs no network.",
		Example: "  modctl edit\n  modctl edit my-mod",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) > 1 {
				return wrongCall(cmd, "edit takes one mod; put quotes around a name with spaces")
			}
			e, err := editor.Listen(cmd.Context(), cmp.Or(strings.Join(paths, ""), "."), runForEditor)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "The editor is at\n\n  %s\n\nKeep that address to yourself. Press Ctrl+C here when you are done.\n", s.style.Bold(e.URL()))
			if !noBrowser && openBrowser(e.LaunchURL()) != nil {
				fmt.Fprintln(cmd.OutOrStdout(), "No browser could be opened, so copy the address into one.")
			}
			return e.Serve(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	return cmd
}

// oneAtATime keeps two pages from running commands at once.
var oneAtATime sync.Mutex

// runForEditor is an editor.Runner.
func runForEditor(ctx context.Context, args ...string) (string, error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	var out strings.Builder
	root := newRoot()
	root.SetArgs(append([]string{"--color=never"}, args...))
	root.SetOut(&out)
	root.SetErr(io.Discard)
	if err := root.ExecuteContext(ctx); err != nil {
		return out.String(), errors.New(strings.TrimSpace(out.String() + "\n" + err.Error()))
	}
	return out.String(), nil
}

func openBrowser(address string) error {
	argv := map[string][]string{"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"}}[runtime.GOOS]
	if argv == nil {
		argv = []string{"xdg-open"}
	}
	// The browser may be started by this, and must outlast Ctrl+C.
	opener := exec.CommandContext(context.Background(), argv[0], append(argv[1:], address)...)
	procgroup.Lead(opener)
	return opener.Start()
}
