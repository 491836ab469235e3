package backups

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

func setLinkTime(path string, t time.Time) error {
	link, err := os.OpenFile(path, os.O_WRONLY|windows.O_FILE_FLAG_OPEN_REPARSE_POINT|windows.O_FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return err
	}
	stamp := windows.NsecToFiletime(t.UnixNano())
	return errors.Join(windows.SetFileTime(windows.Handle(link.Fd()), nil, nil, &stamp), link.Close())
}
