// Release makes modctl's archives and their checksums.
//
// Usage, in the repository's folder:
//
//	go run ./internal/dev/release [-o dist] [-only linux/amd64] v1.2.3
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"golang.org/x/mod/semver"

	"github.com/modctl/modctl"
	"github.com/modctl/modctl/internal/sys/outdir"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	out := flag.String("o", "dist", "the `folder` for the archives")
	only := flag.String("only", "", "just this `platform`, such as linux/amd64")
	flag.Parse()
	if flag.NArg() != 1 || !semver.IsValid(flag.Arg(0)) || *only != "" && !slices.Contains(platforms, *only) {
		fmt.Fprintf(os.Stderr, "usage: go run ./internal/dev/release [-o dist] [-only %s] v1.2.3\n", strings.Join(platforms, "|"))
		os.Exit(2)
	}
	if *only != "" {
		platforms = []string{*only}
	}
	if err := release(context.Background(), flag.Arg(0), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(ctx context.Context, version, out string) error {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return fmt.Errorf("run this in the repository's folder: %w", err)
	}
	scratch, err := os.MkdirTemp("", "modctl-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	var archives []outdir.File
	var sums []byte
	for _, platform := range platforms {
		fmt.Println("Building for", platform)
		system, cpu, _ := strings.Cut(platform, "/")
		env := append(os.Environ(), "GOOS="+system, "GOARCH="+cpu, "CGO_ENABLED=0")
		program, pack, ending := "modctl", tarball, ".tar.gz"
		if system == "windows" {
			program, pack, ending = "modctl.exe", zipped, ".zip"
		}
		path := filepath.Join(scratch, program)
		if _, err := runGo(ctx, env, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid= -X main.released="+version, "-o", path, "./cmd/modctl"); err != nil {
			return err
		}
		notices, noticesErr := licenses(ctx, env)
		data, err := os.ReadFile(path)
		if err := errors.Join(noticesErr, err); err != nil {
			return err
		}
		archive := outdir.File{Path: fmt.Sprintf("modctl_%s_%s_%s%s", version[1:], system, cpu, ending)}
		archive.Data, err = pack(fstest.MapFS{
			program: archived(data, 0o755), "README.md": archived(readme, 0o644),
			"LICENSE": archived([]byte(modctl.License), 0o644), "THIRD-PARTY-LICENSES": archived(notices, 0o644),
		})
		if err != nil {
			return err
		}
		archives, sums = append(archives, archive), fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Data), archive.Path)
	}
	return outdir.Write(out, append(archives, outdir.File{Path: "checksums.txt", Data: sums}))
}

func runGo(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = env, os.Stderr
	return cmd.Output()
}

// licenses gathers the licences of the modules in the program, which must be passed on with it.
func licenses(ctx context.Context, env []string) ([]byte, error) {
	listed, err := runGo(ctx, env, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/modctl")
	var all bytes.Buffer
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listed)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, _ := os.ReadDir(dir) // An empty line names no folder.
		for _, entry := range entries {
			if name := strings.ToUpper(entry.Name()); strings.HasPrefix(name, "LICEN") || strings.HasPrefix(name, "NOTICE") {
				text, readErr := os.ReadFile(filepath.Join(dir, entry.Name()))
				fmt.Fprintf(&all, "== %s\n\n%s\n", module, text)
				err = errors.Join(err, readErr)
			}
		}
	}
	return all.Bytes(), err
}
