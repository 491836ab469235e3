package receipt_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/dev/filetree"
	"github.com/modctl/modctl/internal/sys/outdir"
)

func TestDamageIsFoundButNotGitsLineEndings(t *testing.T) {
	dir := t.TempDir()
	for _, file := range new(receipt.Receipt).Add([]outdir.File{{Path: "same", Data: []byte("a\n")}, {Path: "edited"}, {Path: "removed"}}) {
		if file.Path != "removed" {
			filetree.Write(t, dir, map[string]string{file.Path: strings.ReplaceAll(string(file.Data), "\n", "\r\n")})
		}
	}
	filetree.Write(t, dir, map[string]string{"edited": "more"})
	r, err := receipt.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	if got := r.Damaged(dir); !slices.Equal(got, []string{"edited", "removed"}) {
		t.Errorf("got %q", got)
	}
}

func TestReadSaysWhyItCannot(t *testing.T) {
	for text, want := range map[string]string{
		"": "is damaged", "{}": "is damaged", `{"format": 1, "files": 3}`: "is damaged",
		`{"format": 2, "files": 3}`: "newer modctl", "\xe9": "cannot read",
	} {
		dir := t.TempDir()
		filetree.Write(t, dir, map[string]string{receipt.FileName: text})
		if _, err := receipt.Read(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
	if _, err := receipt.Read(t.TempDir()); !errors.Is(err, receipt.ErrForeign) {
		t.Errorf("a folder without one gives %v", err)
	}
	if r, err := receipt.Read(filepath.Join(t.TempDir(), "none")); r != nil || err != nil {
		t.Errorf("no folder gives %v, %v", r, err)
	}
}
