package backups

import (
	"archive/tar"
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/modctl/modctl/internal/sys/disk"
)

// A pack is a tar file with copies of files, each under its full path. One large file is written far faster than many small ones.
func (p project) packPath(id string) string { return p.path("packs", id+".tar") }

func memberName(path string) string { return strings.TrimPrefix(path, "/") }

// An index says which pack has the copy for each line.
type index map[line]string

func (p project) readIndex() index {
	text, _ := os.ReadFile(p.path("packs", "index")) // Without it, all is copied again.
	entries := parseListing(string(text))
	x := make(index, len(entries))
	for _, entry := range entries {
		if pack, copied, ok := strings.Cut(string(entry), " "); ok {
			x[line(copied)] = pack
		}
	}
	return x
}

// pack copies files into a new pack, and adds them to the index. It leaves out those that cannot be read.
func (p project) pack(files listing, x index) (err error) {
	if len(files) == 0 {
		return nil
	} else if err := disk.MkdirAll(p.path("packs"), 0o700); err != nil {
		return err
	}
	id := newID()
	out, err := os.OpenFile(p.packPath(id), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriterSize(out, 1<<20)
	archive := tar.NewWriter(buffer)
	var packed listing
	for _, one := range files {
		// A backup, being JSON, could not hold a name that is not UTF-8.
		if header, content := readMember(one.path()); header != nil && err == nil && utf8.ValidString(header.Name) {
			if err = archive.WriteHeader(header); err == nil {
				_, err = archive.Write(content)
			}
			packed = append(packed, one)
		}
	}
	if err = errors.Join(err, archive.Close(), buffer.Flush(), out.Close()); err == nil {
		// The first lineEnd closes a line that a kill has cut short.
		err = appendTo(p.path("packs", "index"), packed.appendText([]byte(lineEnd), id+" "))
	}
	if err != nil || packed == nil {
		_ = os.Remove(out.Name()) // Pruning removes it otherwise.
		return err
	}
	for _, one := range packed {
		x[one] = id
	}
	return nil
}

// readMember gives no header for a file that cannot be read. It reads first, since a header has the size, which another program may be changing.
func readMember(path string) (header *tar.Header, content []byte) {
	info, err := os.Lstat(path)
	target := ""
	switch {
	case err != nil:
	case info.Mode().IsRegular():
		content, err = os.ReadFile(path)
	default:
		target, err = os.Readlink(path)
	}
	if err != nil {
		return nil, nil
	}
	header = &tar.Header{Typeflag: tar.TypeReg, Name: memberName(path), Mode: int64(info.Mode().Perm()), ModTime: info.ModTime(), Size: int64(len(content)), Format: tar.FormatPAX}
	if header.Uid, header.Gid = max(os.Getuid(), 0), max(os.Getgid(), 0); target != "" {
		header.Typeflag, header.Linkname = tar.TypeSymlink, target
	}
	return header, content
}

func appendTo(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}

// unpack writes the members of a pack that paths has, by their names. The caller looks at what has become of each.
func (p project) unpack(id string, paths map[string]string) {
	file, err := os.Open(p.packPath(id))
	if err != nil {
		p.unpackCopies(id, paths)
		return
	}
	defer func() { _ = file.Close() }()
	for archive := tar.NewReader(file); len(paths) > 0; {
		header, err := archive.Next()
		if err != nil {
			return
		} else if path, isWanted := paths[header.Name]; isWanted {
			delete(paths, header.Name)
			_ = writeMember(path, header, archive)
		}
	}
}

// unpackCopies is unpack for the packs of a plugin that has no tar, which copies.js describes.
func (p project) unpackCopies(id string, paths map[string]string) {
	text, _ := os.ReadFile(p.path("packs", id+".list")) // Without it, nothing comes back.
	for i, one := range parseListing(string(text)) {
		if path, isWanted := paths[memberName(one.path())]; isWanted {
			if header, content := readMember(p.path("packs", id, strconv.Itoa(i))); header != nil {
				_ = writeMember(path, header, bytes.NewReader(content))
			}
		}
	}
}

// writeMember takes the place of what is at path in one step, and so never writes through a link there.
func writeMember(path string, header *tar.Header, content io.Reader) (err error) {
	// The name is always the same, so that the next try removes what a kill has left.
	temp := filepath.Join(filepath.Dir(path), fmt.Sprintf(".modctl-%.8x", sha256.Sum256([]byte(path))))
	_ = os.Remove(temp)
	defer func() { _ = os.Remove(temp) }() // Gone already, unless something failed.
	switch header.Typeflag {
	case tar.TypeSymlink:
		if err = os.Symlink(header.Linkname, temp); err == nil {
			err = setLinkTime(temp, header.ModTime)
		}
	case tar.TypeReg:
		var file *os.File
		if file, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			_, err = io.Copy(file, content)
			err = errors.Join(err, file.Chmod(header.FileInfo().Mode()), file.Close(), os.Chtimes(temp, header.ModTime, header.ModTime))
		}
	default:
		err = errors.ErrUnsupported
	}
	if err != nil {
		return err
	}
	return os.Rename(temp, path)
}
