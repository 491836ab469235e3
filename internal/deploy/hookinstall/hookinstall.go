// Package hookinstall installs mods as a command hook of a client.
//
// A client's folder gets one named modctl, with a copy of the program and a
// folder for each mod. The client's settings get one entry for each event,
// or its plugins one script, whatever the mods are, so that a new mod needs no new consent.
package hookinstall

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/modctl/modctl/internal/agent"
	"github.com/modctl/modctl/internal/agent/registry"
	"github.com/modctl/modctl/internal/deploy/install"
	"github.com/modctl/modctl/internal/deploy/receipt"
	"github.com/modctl/modctl/internal/host/cmdhook"
	"github.com/modctl/modctl/internal/mod/modfile"
	"github.com/modctl/modctl/internal/sys/disk"
	"github.com/modctl/modctl/internal/sys/outdir"
	"github.com/modctl/modctl/internal/text/plainjson"
	"github.com/modctl/modctl/interp/lang"
)

// A Place is where a client's mods are.
type Place struct {
	Client *agent.Client
	Dir    string
	// Project is the folder that they are for, or empty for all. A project's files are shared, and run through the modctl of whoever has them.
	Project string
}

// For returns the person's place for a client.
func For(client *agent.Client) (Place, error) {
	configDir, err := client.ConfigDir()
	return Place{Client: client, Dir: filepath.Join(configDir, "modctl")}, err
}

// InProject returns a project's place for a client.
func InProject(client *agent.Client, project string) Place {
	return Place{Client: client, Dir: filepath.Join(project, client.ProjectFolder, "modctl"), Project: project}
}

// SessionsDir is for cmdhook.Hook.
func (p Place) SessionsDir() string { return filepath.Join(p.Dir, "sessions") }

// SettingsPath is the client's file that names the hook.
func (p Place) SettingsPath() string {
	return filepath.Join(filepath.Dir(p.Dir), p.Client.SettingsFile)
}

const programName = "modctl"

// Program is the copy of modctl that the client runs.
func (p Place) Program() string {
	if onWindows {
		return filepath.Join(p.Dir, programName+".exe")
	}
	return filepath.Join(p.Dir, programName)
}

// Mods is the folder of its mods.
func (p Place) Mods() install.Place {
	return install.Place{Dir: filepath.Join(p.Dir, "mods"), Host: p.Client.Name, Project: p.Project}
}

// List returns the mods that are installed.
func (p Place) List() []install.Installed {
	mods := p.Mods().List()
	install.NoteRepeats(mods)
	program, err := os.Stat(p.Program())
	for i, m := range mods {
		if m.Receipt != nil && p.Project == "" && (err != nil || program.Size() == 0 || program.Mode()&0o100 == 0 && !onWindows) {
			mods[i].NeedsRebuild = true
		}
		o, _ := readOutline(m.Folder) // A mod without one is reported as broken.
		mods[i].NoteOptions(o.Options)
		if o.IsPartial {
			caveat := fmt.Sprintf("some of this never runs in %s; modctl validate --host %s says what", cmp.Or(p.Client.HookTitle, p.Client.Title), p.Client.Name)
			mods[i].Caveats = append(mods[i].Caveats, caveat)
		}
	}
	return mods
}

// Places are the person's for all the clients, and those of the working folder and the folders above it.
func Places() (places []Place) {
	cwd, _ := os.Getwd() // Without one, there is no project.
	for _, client := range registry.Clients {
		if place, err := For(client); err == nil {
			places = append(places, place)
		}
		for dir := cwd; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if place := InProject(client, dir); exists(filepath.Join(place.Dir, markerFile)) {
				places = append(places, place)
			}
		}
	}
	return places
}

// Load returns the mods for the hook to run, by name. Those that are damaged have their Trouble.
func (p Place) Load() (mods []cmdhook.Entry) {
	entries, err := os.ReadDir(p.Mods().Dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return []cmdhook.Entry{cmdhook.Unreadable("that is installed", err.Error()+".")}
	}
	for _, entry := range entries {
		name, dir := entry.Name(), filepath.Join(p.Mods().Dir, entry.Name())
		if !entry.IsDir() || strings.HasPrefix(name, ".") {
			continue
		}
		trouble := fmt.Sprintf("its files in %s have been changed or removed. Install it again, or run: modctl uninstall --host %s %s.", dir, p.Client.Name, name)
		o, ok := readOutline(dir)
		if !ok && !exists(filepath.Join(dir, outlineFile)) && !exists(filepath.Join(dir, receipt.FileName)) {
			continue // It holds only what the person had added to a mod that is gone.
		} else if !ok {
			mods = append(mods, cmdhook.Unreadable(name, trouble))
			continue
		}
		m, isWhole := o.entry(dir, name)
		if !isWhole {
			m.Trouble = trouble
		}
		mods = append(mods, m)
	}
	return mods
}

// Options gives those that a mod has been installed with.
func (p Place) Options(name string) map[string]any {
	o, _ := readOutline(filepath.Join(p.Mods().Dir, name)) // Without one, it has none.
	options := map[string]any{}
	maps.Copy(options, o.Options)
	return options
}

// Install puts a valid mod in place, with these settings over those that it had.
// It returns its receipt, and that of the mod that it replaces, if any.
func (p Place) Install(mod *modfile.Mod, settings map[string]any) (now, before *receipt.Receipt, err error) {
	m, options := mod.Manifest, p.Options(mod.Name())
	maps.Copy(options, settings)
	maps.DeleteFunc(options, func(name string, _ any) bool {
		return !slices.ContainsFunc(m.Options, func(o lang.Option) bool { return o.Name == name })
	})
	if err := modfile.Alone(mod).CheckSettings(options); err != nil {
		return nil, nil, err
	}
	files, err := mod.Shipped()
	if err != nil {
		return nil, nil, err
	}
	for i := range files {
		files[i].Path = "mod/" + files[i].Path
	}
	var o outline
	if p.Project != "" {
		o, err = sharedOutline(mod, options)
	} else {
		o, err = outlineOf(mod, options, filepath.Join(p.Mods().Dir, mod.Name()))
	}
	if err != nil {
		return nil, nil, err
	}
	now, before, err = p.Mods().Put(mod, append(files, outdir.File{Path: outlineFile, Data: []byte(plainjson.Compact(o))}))
	return now, before, cmp.Or(err, p.noteGuards())
}

// Connect makes the client run a copy of this program. It reports whether that has changed the client's settings.
func (p Place) Connect(program string) (changed bool, err error) {
	if p.Project != "" {
		return p.connectProject()
	} else if onWindows && p.Client.Adapter == nil && strings.ContainsAny(p.Dir, "%$`^&") {
		return false, fmt.Errorf("no hook can be started from %s, as cmd and PowerShell take one of its characters for a command", p.Dir)
	}
	s, err := p.readLink()
	if err == nil {
		_, err = s.connection()
	}
	if err != nil {
		return false, err
	}
	data, err := os.ReadFile(program)
	if err != nil {
		return false, fmt.Errorf("cannot copy modctl: %w", err)
	}
	// Options and sessions may hold secrets.
	if err := errors.Join(disk.MkdirAll(filepath.Dir(p.SettingsPath()), 0o777), disk.MkdirAll(p.Dir, 0o700)); err != nil {
		return false, err
	}
	// The batch is for its lock, under which any temporary file is a killed install's.
	batch, err := outdir.Begin(p.Dir)
	if err != nil {
		return false, err
	}
	defer batch.Close()
	disk.RemoveLeftovers(p.Dir)
	if err := disk.Replace(p.Program(), data, 0o755); err != nil {
		return false, err
	} else if onWindows && p.Client.Adapter == nil {
		if err := disk.Replace(p.batchFile(), []byte(p.batchScript()), 0o755); err != nil {
			return false, err
		}
	}
	return s.connect()
}

// Uninstall removes a mod, and with the last one the hook. It reports whether other files are left in the mod's folder.
func (p Place) Uninstall(name string) (othersLeft bool, err error) {
	s, settingsErr := p.readLink()
	if settingsErr != nil {
		if mods := p.Mods().List(); len(mods) == 1 && mods[0].Name == name {
			return false, settingsErr
		}
	}
	// A hook that has been left without mods is taken out all the same.
	othersLeft, err = p.Mods().Uninstall(name)
	if err = cmp.Or(err, p.noteGuards()); len(p.Mods().List()) > 0 || settingsErr != nil {
		return othersLeft, err
	}
	if err := s.disconnect(); err != nil {
		return othersLeft, err
	}
	for _, path := range []string{p.Program(), p.batchFile(), p.SessionsDir(), p.launcherFile(), filepath.Join(p.Dir, markerFile)} {
		err = cmp.Or(err, os.RemoveAll(path))
	}
	disk.RemoveLeftovers(p.Dir)
	_ = os.Remove(p.Mods().Dir) // Only an empty one goes.
	_ = os.Remove(p.Dir)        // Likewise.
	if dir := filepath.Dir(p.SettingsPath()); dir != filepath.Dir(p.Dir) {
		_ = os.Remove(dir) // Likewise.
	}
	if p.Project != "" {
		_ = os.Remove(filepath.Dir(p.Dir)) // Likewise.
	}
	return othersLeft, err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
