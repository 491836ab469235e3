//go:build !release

package portable

var released []byte
