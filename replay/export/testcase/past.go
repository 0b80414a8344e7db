package testcase

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/sessions"
)

// A test holds texts of at most maxFile bytes each, and is tried with at most maxFiles bytes of them.
const (
	maxFile  = 128 << 10
	maxFiles = 512 << 10
)

// Past is the project as it was at an event, from which a test takes its files. A nil Past has none.
type Past struct {
	copy  *checkout.Copy
	today string
	own   []string
}

// OpenPast checks out an event. The session's project may be "". The test will run in the folder today, and own are the
// absolute paths of the hook's own files there, which it must not cover.
func OpenPast(s *sessions.Session, ev *sessions.Event, project, today string, own []string) (*Past, error) {
	c, err := checkout.New(checkout.Options{Session: s, Project: project})
	if err != nil {
		return nil, err
	}
	if err := c.Move(ev); err != nil {
		c.Close()
		return nil, err
	}
	return &Past{c, today, own}, nil
}

// Close removes the checkout.
func (p *Past) Close() error { return p.copy.Close() }

func (p *Past) root() string { return filepath.Join(p.copy.Top(), p.copy.Prefix()) }

// read gives a file's text then, if a test can hold it.
func (p *Past) read(name string) (string, bool) {
	root, err := os.OpenRoot(p.root())
	if err != nil {
		return "", false
	}
	defer root.Close()
	info, err := root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFile ||
		slices.Contains(p.own, filepath.Join(p.today, name)) {
		return "", false
	}
	data, err := root.ReadFile(name)
	return string(data), err == nil && fits(string(data))
}

// Edited has the files that a finished call touched. A test keeps them even if today's would do, since those change.
func (p *Past) Edited(ev *sessions.Event) map[string]string {
	files := map[string]string{}
	if p == nil || ev.Name != sessions.PostToolUse || ev.Kind() == sessions.KindRead {
		return files
	}
	for _, path := range ev.Paths() {
		name, inside := nameIn(ev, path)
		if text, ok := p.read(name); inside && ok {
			files[name] = text
		}
	}
	return files
}

// Changed has the files that are different, missing or uncommitted today.
func (p *Past) Changed() map[string]string {
	files, room := map[string]string{}, maxFiles
	if p == nil {
		return files
	}
	// What cannot be listed is left out.
	uncommitted, _ := checkout.Uncommitted(p.today)
	_ = fs.WalkDir(os.DirFS(p.root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		then, ok := p.read(name)
		if !ok || len(then) > room {
			return nil
		}
		now, err := disk.ReadHead(filepath.Join(p.today, name), maxFile+1)
		if err != nil || string(now) != then || uncommitted[name] {
			files[name], room = then, room-len(then)
		}
		return nil
	})
	return files
}

// nameIn is a recorded path from the session's root.
func nameIn(ev *sessions.Event, path string) (string, bool) {
	slashed := strings.NewReplacer(`\`, "/")
	name, inside := strings.CutPrefix(slashed.Replace(path), strings.TrimSuffix(slashed.Replace(ev.Root()), "/")+"/")
	return name, inside && ev.Root() != "" && filepath.IsLocal(name)
}
