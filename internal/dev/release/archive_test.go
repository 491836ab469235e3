package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestZipHoldsItsFiles(t *testing.T) {
	data, err := zipped(fstest.MapFS{"modctl.exe": archived([]byte("program"), 0o755)})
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
