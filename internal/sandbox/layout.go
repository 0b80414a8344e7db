package sandbox

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
)

// layout is where everything stands in a box.
type layout struct {
	mode            Mode
	self, dir, home string
	env             []string
	places          []Mount // the copy and the mounts, each where it really is
	view            *view   // but not in mode Off
	rules           []rule  // on macOS
}

// arrange lays a box out, and builds what that takes in scratch.
func arrange(config Config, home, scratch string) (*layout, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if config.Copy == "" {
		return nil, errors.New("it needs a copy of the project")
	}
	config.Mounts = slices.Clone(config.Mounts)
	paths := []*string{&config.Copy, &config.Project}
	for i := range config.Mounts {
		paths = append(paths, &config.Mounts[i].From)
	}
	for _, path := range paths {
		if *path != "" {
			*path, _ = filepath.Abs(*path)
			if _, err := os.Stat(*path); err != nil && path != &config.Project {
				return nil, err
			}
		}
	}
	if config.Project != "" {
		config.Project = disk.Resolve(config.Project)
		if within(config.Project, disk.Resolve(config.Copy)) {
			return nil, errors.New("the copy is the project itself")
		}
	}
	l := &layout{mode: config.Mode, self: disk.Resolve(self), dir: config.Copy, home: home}
	if l.mode == Off {
		l.env = os.Environ()
		return l, l.link(config)
	}
	l.view = &view{
		root: filepath.Join(scratch, "root"), binds: map[string]bind{}, copies: map[string]time.Time{},
	}
	if err := os.Mkdir(l.view.root, 0o755); err != nil {
		return nil, err
	}
	l.home = filepath.Clean(home)
	if !filepath.IsAbs(home) || !exists(home) || holdsAny(disk.Resolve(l.home), shared) {
		l.home = "/run/hooktui/home"
	}
	l.view.hidden = append(secretPaths(disk.Resolve(l.home)), scratch)
	l.env = allowedEnv(l.mode)
	if runtime.GOOS == "darwin" {
		err = l.arrangeLinks(config, scratch)
	} else {
		err = l.arrangeMounts(config, scratch)
	}
	return l, cmp.Or(err, l.view.err)
}

// inCopy gives the path in the copy at which a mount is wanted, if it is wanted there.
func inCopy(mount Mount, config Config) (name string, ok bool) {
	at, recorded := filepath.Clean(mount.At), filepath.Clean(config.At)
	if filepath.IsAbs(recorded) && within(at, recorded) && !holdsAny(recorded, shared) {
		at = rebase(at, recorded, ".")
	}
	return at, at != "." && filepath.IsLocal(at) && !strings.Contains(filepath.ToSlash(at), `\`)
}

// link lays out a box without mounts: each thing is at its own path, and the copy has links to what belongs in it.
func (l *layout) link(config Config) error {
	root, err := os.OpenRoot(config.Copy)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, mount := range config.Mounts {
		name, ok := inCopy(mount, config)
		if ok && root.MkdirAll(filepath.Dir(name), 0o755) == nil && root.Symlink(mount.From, name) == nil {
			l.places = append(l.places, Mount{From: mount.From, At: filepath.Join(config.Copy, name)})
		}
	}
	return nil
}

// setHome gives the variables of the home folder, whose paths in the box begin with prefix.
func (l *layout) setHome(prefix, temp string) {
	l.home = prefix + l.home
	l.env = append(l.env, "HOME="+l.home, "TMPDIR="+temp)
	if lookupEnv(l.env, "PATH") == "" {
		l.env = append(l.env, "PATH=/usr/local/bin:/usr/bin:/bin")
	}
	for _, name := range stateFolders {
		moved := os.Getenv(movedBy[name])
		if filepath.IsAbs(moved) {
			l.env = append(l.env, movedBy[name]+"="+prefix+moved)
		}
	}
}

// arrangeLinks lays out a box for sandbox-exec, which can refuse but not mount. The home folder is the view's
// skeleton, with a link in place of each bind.
func (l *layout) arrangeLinks(config Config, scratch string) error {
	v, temp := l.view, filepath.Join(scratch, "tmp")
	if exists(l.home) {
		v.showHome(l.home)
	}
	v.note(errors.Join(os.MkdirAll(v.root+disk.Resolve(l.home), 0o755), os.Mkdir(temp, 0o700)))
	for at, b := range v.binds {
		v.note(errors.Join(os.Remove(v.root+at), os.Symlink(b.from, v.root+at)))
	}
	if config.Project != "" && !within(disk.Resolve(l.home), config.Project) {
		l.rules = append(l.rules, rule{noAccess, config.Project})
	}
	l.rules = append(l.rules, rule{mayRead, l.self}, rule{mayWrite, disk.Resolve(config.Copy)})
	for _, program := range config.Programs {
		l.rules = append(l.rules, rule{mayRead, installation(disk.Resolve(filepath.Dir(program)))})
	}
	for _, mount := range config.Mounts {
		access := mayRead
		if mount.Writable {
			access = mayWrite
		}
		l.rules = append(l.rules, rule{access, disk.Resolve(mount.From)})
	}
	for _, secret := range v.hidden {
		l.rules = append(l.rules, rule{noAccess, secret})
	}
	l.rules = append(l.rules, rule{mayWrite, scratch})
	l.home = disk.Resolve(l.home)
	l.setHome(v.root, temp)
	return l.link(config)
}
