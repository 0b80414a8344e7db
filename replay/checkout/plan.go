package checkout

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/sessions"
)

// A plan is what the working tree of the copy should hold.
type plan struct {
	files     map[string]entry
	sources   map[string]Source // where that is not the ground's
	uncertain []string          // nil until it is asked for
}

// makePlan lays over the ground, in this order: the strays, the session's edits, the hooks' own files and the extras.
func (c *Copy) makePlan() *plan {
	p := &plan{files: maps.Clone(c.ground.files), sources: map[string]Source{}}
	for name, e := range p.files {
		if e.mode == gitstore.Submodule {
			p.sources[name] = Source{sessions.Unknown, "a submodule is left empty", false}
		} else if e.convert.Filtered {
			p.sources[name] = Source{sessions.Recorded, "as git stores it, without its filter or encoding", false}
		}
	}
	for name, e := range c.strays {
		if _, tracked := p.files[name]; !tracked {
			p.files[name] = e
			p.sources[name] = Source{sessions.Disk, "untracked today, and older than the session", false}
		}
	}
	c.layEdits(p)

	maps.DeleteFunc(p.files, func(name string, _ entry) bool { return c.isOwn(name) || c.folder.isShared(name) })
	maps.DeleteFunc(p.sources, func(name string, _ Source) bool { return c.isOwn(name) })
	p.cover(c.own, Source{sessions.Disk, "a hook's own file, as it is today", true})
	p.cover(c.extra, Source{sessions.Disk, "given by the test", true})
	for name := range p.files {
		if _, blocked := above(name, p.files); blocked {
			delete(p.files, name)
			p.sources[name] = Source{sessions.Unknown, "a file stands where its folder should", false}
		}
	}
	return p
}

// cover adds files, and removes those that stand where their folders should.
func (p *plan) cover(files map[string]entry, source Source) {
	for dir := range gitstore.Folders(files) {
		delete(p.files, dir)
	}
	for name, e := range files {
		p.files[name], p.sources[name] = e, source
	}
}

// layEdits goes by the order of the paths, so that what happened to a folder comes before what is known of its files.
func (c *Copy) layEdits(p *plan) {
	folders, laid := gitstore.Folders(c.ground.files), map[string]sessions.File{}
	for _, recorded := range slices.Sorted(maps.Keys(c.edits)) {
		f := c.edits[recorded]
		source := Source{f.Origin, f.Note, f.Certain}
		name, ok := c.locate(f)
		if other, twice := laid[name]; twice && (other.Text != f.Text || !f.Known()) {
			// The records do not say which of the two texts is newer. One that git does not have is the likelier.
			if committed, _ := c.ground.files[name].read(c.repo); other.Text != committed {
				f = other
			}
			source = Source{f.Origin, "the session also reached it through a symbolic link", false}
		}
		switch {
		case !ok:
			continue
		case folders[name]:
			p.touchFolder(name, f)
			continue
		case f.Absent:
			delete(p.files, name)
		case c.folder.isShared(name):
			continue
		case f.Known():
			p.files[name] = entry{mode: c.modeFor(name), text: f.Text, convert: c.ground.conversions[name]}
		default:
			source = c.guess(p, name, source)
		}
		p.sources[name], laid[name] = source, f
	}
	for dir := range gitstore.Folders(p.files) {
		if _, isFile := p.files[dir]; !isFile {
			delete(p.sources, dir)
		}
	}
}

// touchFolder follows a command that named a whole folder, such as `rm -r docs` or `ruff format src`.
func (p *plan) touchFolder(dir string, f sessions.File) {
	for name := range p.files {
		if within(name, dir) {
			p.sources[name] = Source{sessions.Rebuilt, "a command removed or changed its folder", f.Absent && f.Certain}
			if f.Absent {
				delete(p.files, name)
			}
		}
	}
}

// guess fills in for a text that no record shows: the ground's stays, or else today's stands in.
func (c *Copy) guess(p *plan, name string, source Source) Source {
	if _, ok := p.files[name]; ok || c.source == "" {
		return source
	}
	today := filepath.Join(disk.Resolve(c.source), name)
	if e, ok := entryOf(today); ok && e.from != "" && disk.Resolve(today) == today {
		p.files[name], source.Origin = e, sessions.Disk
	}
	return source
}

// modeFor is the mode of a file that the session wrote. A new file has today's, since chmod is not followed.
func (c *Copy) modeFor(name string) gitstore.Mode {
	e, tracked := c.ground.files[name]
	if !tracked && c.source != "" {
		e, _ = entryOf(filepath.Join(c.source, name))
	}
	if e.mode == gitstore.Executable {
		return e.mode
	}
	return gitstore.Regular
}

// locate is the path in the copy that a record is about. It follows the ground's symbolic links, as the client did,
// and fails for a path that leaves the working tree.
func (c *Copy) locate(f sessions.File) (name string, ok bool) {
	const maxLinks = 16
	name = c.prefix + f.Path
	for range maxLinks {
		if !isPlain(name) {
			break
		}
		link, found := above(name, c.ground.files)
		if !found && !f.Absent { // removing a link leaves its target alone
			link = name
		}
		if c.ground.files[link].mode != gitstore.Link {
			return name, true
		}
		target, err := c.ground.files[link].read(c.repo)
		if err != nil || path.IsAbs(target) {
			break
		}
		name = path.Join(path.Dir(link), target, strings.TrimPrefix(name, link))
	}
	return "", false
}
