package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"

	"github.com/modctl/modctl/internal/sys/outdir"
)

// fixedTime makes the same files give the same archive.
var fixedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func modeOf(file outdir.File) fs.FileMode {
	if file.Executable {
		return 0o755
	}
	return 0o644
}

func tarball(files []outdir.File) ([]byte, error) {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	for _, file := range files {
		if err := archive.WriteHeader(&tar.Header{Name: file.Path, Size: int64(len(file.Data)), Mode: int64(modeOf(file)), ModTime: fixedTime}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.Data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return data.Bytes(), err
}

func zipped(files []outdir.File) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, file := range files {
		header := &zip.FileHeader{Name: file.Path, Method: zip.Deflate, Modified: fixedTime}
		header.SetMode(modeOf(file))
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(file.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}
