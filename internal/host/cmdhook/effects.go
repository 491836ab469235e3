package cmdhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/modctl/modctl/internal/agent/client"
	"github.com/modctl/modctl/internal/host/wire"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/interp/protocol"
)

// A world is where an event happens.
type world struct {
	client                    *Client
	session, cwd, root, model string
}

func (h *host) perform(r *protocol.Request) {
	var value any
	var err error
	switch r.Op {
	case protocol.Hold{}.Op():
		h.holds[r.ID] = true
		return
	case protocol.Sleep{}.Op():
		h.later(r, func(ctx context.Context) (any, error) { return nil, sleep(ctx, wire.Args[protocol.Sleep](r)) })
		return
	case protocol.Read{}.Op():
		h.later(r, h.running[wire.Args[protocol.Read](r).Process].read)
		return
	case protocol.Fetch{}.Op():
		h.later(r, func(ctx context.Context) (any, error) { return fetch(ctx, wire.Args[protocol.Fetch](r)) })
		return
	case protocol.Toast{}.Op(), protocol.Print{}.Op(), protocol.Notify{}.Op():
		h.show(wire.Args[protocol.Toast](r).Text)
	case protocol.Session{}.Op():
		value = h.facts()
	case protocol.Env{}.Op():
		value = os.Getenv(wire.Args[protocol.Env](r).Name)
	case protocol.Start{}.Op():
		value, err = h.start(h.ctx, wire.Args[protocol.Start](r), h.cwd)
	case protocol.Stop{}.Op():
		h.stop(wire.Args[protocol.Stop](r))
	case protocol.Record{}.Op():
		err = h.record(wire.Args[protocol.Record](r).Row)
	case protocol.Stat{}.Op():
		value = disk.Stat(wire.Args[protocol.Stat](r).Path)
	case protocol.List{}.Op():
		value = disk.List(wire.Args[protocol.List](r).Path)
	case protocol.ReadFile{}.Op():
		value, err = disk.Read(wire.Args[protocol.ReadFile](r).Path)
	case protocol.WriteFile{}.Op():
		err = disk.Write(wire.Args[protocol.WriteFile](r))
	case protocol.Which{}.Op():
		if path, err := exec.LookPath(wire.Args[protocol.Which](r).Name); err == nil {
			value = path
		}
	case protocol.Load{}.Op():
		value, err = useSaved(h.ctx, wire.Args[protocol.Load](r).Key, nil)
	case protocol.Save{}.Op():
		op := wire.Args[protocol.Save](r)
		var before protocol.Stored
		before, err = useSaved(h.ctx, op.Key, &op.Stored)
		value = before.Version == op.Version
	default:
		err = fmt.Errorf("%s has no means for that", h.client.Title)
	}
	h.answer(r.ID, value, err)
}

func sleep(ctx context.Context, op protocol.Sleep) error {
	select {
	case <-time.After(time.Duration(op.Millis) * time.Millisecond):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (w world) facts() fields {
	home, _ := os.UserHomeDir()          // Without one, ~ matches nothing.
	configDir, _ := w.client.ConfigDir() // Likewise.
	return fields{"id": w.session, "cwd": w.cwd, "root": w.root, "repo": disk.Repository(w.root), "home": home, "configDir": configDir, "model": w.model}
}

// record appends to the session's own file, among those that modctl stats reads. One write keeps a row whole.
func (w world) record(row string) error {
	configDir, err := client.ConfigDir()
	if err != nil {
		return err
	}
	dir := client.RecordsDir(configDir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(dir, w.client.Name+"-"+fileName(w.session)+".jsonl"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	n, err := file.WriteString(row + "\n")
	if info, statErr := file.Stat(); err != nil && statErr == nil {
		_ = file.Truncate(info.Size() - int64(n)) // A full disk may have taken half of it.
	}
	return errors.Join(err, file.Close())
}

// useSaved returns what is stored, and replaces it if that still has the version of changed.
func useSaved(ctx context.Context, key string, changed *protocol.Stored) (stored protocol.Stored, err error) {
	configDir, err := client.ConfigDir()
	if err != nil {
		return stored, err
	}
	name, _, _ := strings.Cut(key, "/")
	file, err := lockFile(ctx, filepath.Join(configDir, "mods", "saved", name+".json"))
	if err != nil {
		return stored, err
	}
	defer file.unlock()
	if err = file.read(&stored); err == nil && changed != nil && changed.Version == stored.Version {
		err = file.write(protocol.Stored{Value: changed.Value, Version: stored.Version + 1})
	}
	return stored, err
}

func fetch(ctx context.Context, op protocol.Fetch) (*protocol.Response, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(op.TimeoutMillis)*time.Millisecond, errors.New("it took too long"))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, op.Method, op.URL, strings.NewReader(op.Body))
	if err != nil {
		return nil, err
	}
	for name, value := range op.Headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		// Without the address, which may hold a secret.
		return nil, cmp.Or(context.Cause(ctx), errors.Unwrap(err), err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, protocol.MaxFileBytes+1))
	if len(body) > protocol.MaxFileBytes {
		err = errors.New("its answer is past the limit of 4 MiB")
	}
	return &protocol.Response{Status: response.StatusCode, Text: string(body)}, err
}
