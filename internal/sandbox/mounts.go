package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
)

var (
	// unshown are the top folders that start empty: they have sockets, other people's files and other disks.
	unshown = strings.Fields("/proc /dev /run /tmp /home /root /mnt /media /lost+found")
	// reserved are the folders in which nothing is mounted, /usr/src apart.
	reserved = strings.Fields("/proc /dev /sys /etc /usr /bin /sbin /lib /lib32 /lib64 /boot /nix /run/hooktui")
	// shared are the folders that no mount may cover.
	shared = strings.Fields("/tmp /var/tmp /var/lib /opt /home /usr/src " + serverPath)
)

// arrangeMounts lays out a box for bubblewrap.
func (l *layout) arrangeMounts(config Config, scratch string) error {
	v, home := l.view, disk.Resolve(l.home)
	secrets := slices.Clone(v.hidden)
	hideProject := config.Project != "" && !holdsAny(config.Project, append([]string{home}, shared...))
	writable := l.showSystem()
	if hideProject {
		v.hidden = append(v.hidden, config.Project)
	}
	if exists(l.home) {
		writable = append(writable, v.showHome(l.home)...)
	}
	tools := l.showTools(config.Programs)
	v.note(os.MkdirAll(v.root+home, 0o755))
	if err := l.place(config, tools); err != nil {
		return err
	}
	v.note(errors.Join(placeholder(scratch, "folder", true), placeholder(scratch, "file", false)))
	for _, secret := range secrets {
		v.mask(secret, scratch)
	}
	if hideProject {
		l.maskProject(config.Project, scratch)
	}
	for _, dir := range append(writable, home) {
		if v.cover(dir) == "" {
			v.binds[dir] = bind{from: v.root + dir, writable: true}
		}
	}
	l.setHome("", "/tmp")
	return nil
}

// maskProject covers the real project with a folder of the skeleton, which has room for what is mounted inside it.
func (l *layout) maskProject(project, scratch string) {
	v := l.view
	if !v.binds[v.cover(project)].mirror || !exists(project) {
		return
	}
	blank := filepath.Join(scratch, "project")
	v.note(os.Mkdir(blank, 0o755))
	v.binds[project] = bind{from: blank}
	for _, at := range slices.Collect(maps.Keys(v.binds)) {
		info, err := os.Stat(v.binds[at].from)
		if err == nil && at != project && within(at, project) {
			v.note(placeholder(blank, at[len(project)+1:], info.IsDir()))
		}
	}
}

// showSystem shows this machine's top folders, and lists those that start empty and writable.
func (l *layout) showSystem() (writable []string) {
	v := l.view
	top, err := os.ReadDir("/")
	v.note(err)
	for _, entry := range top {
		path := "/" + entry.Name()
		if entry.Type()&os.ModeSymlink != 0 || entry.IsDir() && !slices.Contains(unshown, path) {
			v.show(path)
		}
	}
	v.note(errors.Join(placeholder(v.root, "proc", true), placeholder(v.root, "dev", true)))
	for _, dir := range []string{v.follow("/tmp"), v.follow("/var/tmp")} {
		v.openTo(filepath.Dir(dir))
		delete(v.binds, dir)
		v.note(placeholder(v.root, dir[1:], true))
		writable = append(writable, dir)
	}
	if l.mode == Network {
		v.show(v.follow("/etc/resolv.conf"))
	}
	return writable
}

// installation is the folder that a program in dir needs: /tmp/env for /tmp/env/bin.
func installation(dir string) string {
	if slices.Contains([]string{"bin", "sbin", "shims"}, filepath.Base(dir)) {
		return filepath.Dir(dir)
	}
	return dir
}

// showTools shows the folders of programs that lie where the box starts empty, such as a virtualenv in /tmp, with what
// they link to. It lists the folders on PATH.
func (l *layout) showTools(programs []string) (onPath []string) {
	v := l.view
	broad := slices.Concat(shared, unshown, []string{disk.Resolve(l.home)})
	show := func(path string) (real string) {
		if !filepath.IsAbs(path) || !exists(path) {
			return ""
		}
		real = v.follow(filepath.Clean(path))
		for _, dir := range []string{installation(real), real} {
			if !holdsAny(dir, broad) && !withinAny(dir, []string{"/proc", "/dev"}) {
				v.show(dir)
			}
		}
		return real
	}
	showProgram := func(path string) {
		show(filepath.Dir(path))
		show(filepath.Dir(disk.Resolve(path)))
		show(path)
	}
	for _, entry := range filepath.SplitList(os.Getenv("PATH")) {
		dir := show(entry)
		onPath = append(onPath, dir)
		if withinAny(dir, reserved) || within(dir, "/mnt") { // WSL puts thousands of Windows files on PATH
			continue
		}
		entries, _ := os.ReadDir(dir)
		for _, program := range entries {
			path := filepath.Join(dir, program.Name())
			if program.Type()&os.ModeSymlink != 0 && v.cover(disk.Resolve(path)) == "" {
				showProgram(path)
			}
		}
	}
	for _, name := range toolVariables {
		for _, path := range filepath.SplitList(os.Getenv(name)) {
			show(path)
		}
	}
	for _, program := range programs {
		showProgram(program)
	}
	return onPath
}

// place mounts this program, the copy and the caller's mounts: each where it is wanted if that is safe, or else at
// its own path.
func (l *layout) place(config Config, tools []string) error {
	v := l.view
	vital := append([]string{l.home, disk.Resolve(l.home)}, shared...)
	safe := func(at, own string) bool {
		const longest = 1024
		if !filepath.IsAbs(at) || len(at) > longest || strings.ContainsRune(at, 0) {
			return false
		}
		real := disk.Resolve(at)
		shadowsTools := holdsAny(real, tools) && real != config.Project && real != disk.Resolve(own)
		system := withinAny(at, reserved) || withinAny(real, reserved)
		taken := v.binds[real].from != "" && !v.binds[real].mirror
		hidesCopy := len(l.places) > 0 && within(disk.Resolve(l.dir), real)
		return !holdsAny(at, vital) && !holdsAny(real, vital) && !shadowsTools && !taken && !hidesCopy &&
			(!system || within(real, "/usr/src"))
	}
	put := func(mount Mount) (string, error) {
		from, at := disk.Resolve(mount.From), filepath.Clean(mount.At)
		name, inside := inCopy(mount, config)
		mounted := func(at string) bool { return v.mount(from, at, mount.Writable) == nil }
		switch {
		case inside && len(l.places) > 0 && mounted(filepath.Join(disk.Resolve(l.dir), name)):
			return filepath.Join(l.dir, name), nil
		case safe(at, from) && mounted(v.follow(at)):
			return at, nil
		case (safe(from, from) || len(l.places) == 0) && mounted(v.follow(mount.From)):
			return mount.From, nil
		}
		aside := fmt.Sprintf("/run/hooktui/%d/%s", len(l.places), filepath.Base(from))
		return aside, v.mount(from, aside, mount.Writable)
	}
	slices.SortStableFunc(config.Mounts, func(a, b Mount) int { // a folder before what is mounted in it
		depth := func(m Mount) int {
			name, inside := inCopy(m, config)
			if inside {
				return len(filepath.Join(config.At, name))
			}
			return len(cmp.Or(m.At, m.From))
		}
		return depth(a) - depth(b)
	})
	for i, mount := range slices.Insert(config.Mounts, 0, Mount{From: config.Copy, At: config.At, Writable: true}) {
		at, err := put(mount)
		if err != nil {
			return err
		}
		if i == 0 {
			l.dir = at
		}
		l.places = append(l.places, Mount{From: mount.From, At: at})
	}
	l.places = append(l.places, Mount{From: l.self, At: serverPath})
	return v.mount(l.self, serverPath, false)
}
