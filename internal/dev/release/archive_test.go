package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"

	"github.com/modctl/modctl/internal/sys/outdir"
)

func TestZipHoldsItsFiles(t *testing.T) {
	data, err := zipped([]outdir.File{{Path: "modctl.exe", Data: []byte("program"), Executable: true}})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "modctl.exe"); string(got) != "program" {
		t.Errorf("got %q, %v", got, err)
	}
}
