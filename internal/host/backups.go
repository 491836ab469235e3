package host

import (
	"github.com/modctl/modctl/interp/backups"
	"github.com/modctl/modctl/interp/lang/limits"
	"github.com/modctl/modctl/interp/protocol"
)

// Backups has the handlers that watch files, keep them and bring them back.
func Backups(store *backups.Store) Handlers {
	return Handlers{
		Handle(func(op protocol.Watch) (any, error) { return store.Watch(op) }),
		Handle(func(op protocol.Compare) (any, error) { return store.Compare(op) }),
		Handle(func(op protocol.Backup) (any, error) { return nil, store.Backup(op) }),
		Handle(func(op protocol.Restore) (any, error) { return store.Restore(op) }),
		Give(func(op protocol.Backups) []protocol.BackupInfo { return store.List(op.Root, limits.MaxBackupsListed) }),
		Do(store.Unwatch),
	}
}
