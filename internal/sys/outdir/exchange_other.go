//go:build !linux && !darwin

package outdir

import "errors"

func exchange(string, string) error { return errors.ErrUnsupported }
