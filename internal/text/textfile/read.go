package textfile

import (
	"fmt"
	"io"
	"os"
)

// MaxBytes is the most that is read of a person's file, as all of it is held in memory.
const MaxBytes = 32 << 20

// ReadFile is os.ReadFile, with an error for a file past MaxBytes.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadAll(file, path)
}

// ReadAll is the same for a stream, which has this name in the error.
func ReadAll(r io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxBytes>>20)
	}
	return data, err
}
