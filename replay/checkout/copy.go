// Package checkout builds a project as it was at an event of a session, from git's objects and the session's edits.
//
// [Write] makes one such folder. A replay keeps one [Copy], and shows it to a sandbox:
//
//	c, err := checkout.New(checkout.Options{Session: s, Project: dir, Own: own, Unconfined: mode == sandbox.Off})
//	defer c.Close()
//	err = c.Move(event)
//	box, err := sandbox.Open(sandbox.Config{Mode: mode, Copy: c.Top(), At: c.At(), Project: dir, Mounts: c.Mounts()})
//	// For each event: c.Move(event), run a hook, and then c.Restore().
//
// Paths are relative to the top of the copy, with slashes, unless a comment says otherwise. Git is never run on the
// copy's own .git, which a hook can change.
package checkout

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/sessions"
)

// Options say what to copy.
type Options struct {
	// Session is nil for a copy of today's project, in which git does not see what is [Uncommitted].
	Session *sessions.Session
	// Project is the folder in which the project is today. With "", the copy has only what the session shows.
	Project string
	Own     []Own
	// Unconfined says that no sandbox will show [Copy.Mounts] read-only. Today's ignored files are then copied.
	Unconfined bool
}

// A Copy is a scratch folder with the project at one event. It is not safe for concurrent use.
type Copy struct {
	Options
	repo   *gitstore.Repo // nil if the project is in none
	source string         // today's folder that the top of the copy stands for
	prefix string         // from the top to the project, such as "packages/app/"
	remove func() error

	ownPrefix string // from the top to Options.Project

	folder *folder
	git    *gitDir
	shared map[string]string // today's folders and files that are not copied, by their paths in the copy

	shown  sessions.Files
	branch string
	ground *ground
	edits  map[string]sessions.File // by their paths in the project
	strays map[string]entry         // today's untracked files that were there before the session
	ownAt  map[string]string        // where the hooks' own files are today, by their paths in the copy
	own    map[string]entry
	extra  map[string]entry
	plan   *plan
}

// New makes an empty copy. The first [Copy.Move] fills it.
func New(o Options) (*Copy, error) {
	c, err := open(o, "")
	if err != nil {
		return nil, err
	}
	c.folder.watched = true
	c.ownAt, err = c.ownPaths()
	if err == nil {
		err = c.share()
	}
	if err == nil {
		c.own, err = c.readOwn()
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// open starts a copy in dir, or with "" in a scratch folder.
func open(o Options, dir string) (*Copy, error) {
	c := &Copy{Options: o, source: o.Project, shared: map[string]string{}}
	if o.Session != nil && o.Project != "" {
		o.Session.UseProject(o.Project)
		c.source = o.Session.FolderIn(o.Project)
	}
	c.repo = gitstore.Open(c.source)
	if c.repo != nil {
		c.source, c.prefix = c.repo.Dir, c.repo.Prefix
	} else if below, ok := strings.CutPrefix(c.source, disk.Resolve(o.Project)+string(filepath.Separator)); ok {
		c.source, c.prefix = o.Project, filepath.ToSlash(below)+"/"
	}
	scratch, remove, err := shutdown.TempDir("hooktui-copy-")
	if err != nil {
		return nil, err
	}
	c.remove = remove
	c.git, err = newGitDir(filepath.Join(scratch, "git"), c.repo)
	if err == nil {
		c.folder, err = openFolder(cmp.Or(dir, filepath.Join(scratch, "project")), c.repo, c.shared)
	}
	if err != nil {
		return nil, errors.Join(err, remove())
	}
	c.strays = c.findStrays()
	return c, nil
}

// Write builds the project at an event in dir, which must be new or empty. Its .git borrows the objects of the
// project's repository, as that of `git clone --shared` does.
func Write(s *sessions.Session, project string, e *sessions.Event, dir string) (State, error) {
	found, err := os.ReadDir(dir)
	isNew := errors.Is(err, os.ErrNotExist)
	if len(found) > 0 || err != nil && !isNew {
		return State{}, fmt.Errorf("%s is not a new or empty folder", dir)
	}
	c, err := open(Options{Session: s, Project: project}, dir)
	if err != nil {
		return State{}, err
	}
	defer c.Close()
	if err := c.Move(e); err != nil {
		c.folder.clear()
		if isNew {
			_ = os.Remove(dir) // the first error is the one to tell
		}
		return State{}, err
	}
	return c.State(), nil
}

// Close removes the copy.
func (c *Copy) Close() error {
	c.folder.close()
	return c.remove()
}

// Top is the folder of the copy. It stands for the top of the repository.
func (c *Copy) Top() string { return c.folder.root.Name() }

// Prefix is the path from the top to the project's folder, such as "packages/app/". It is usually "".
func (c *Copy) Prefix() string { return c.prefix }

// OwnPrefix is the path from the top to [Options.Project], where the session need not have begun.
func (c *Copy) OwnPrefix() string { return c.ownPrefix }

// At is where the top stood during the session, or where it stands today. It comes from the transcript.
func (c *Copy) At() string {
	if c.Session == nil || c.Session.Root() == "" {
		return c.source
	}
	at := c.Session.Root()
	for range strings.Count(c.prefix, "/") {
		at = filepath.Dir(at)
	}
	return at
}

// Move makes the copy show an event, earlier or later, by writing what differs. Without a session, e is nil.
// If a hook has run since the last [Copy.Restore], call that first.
func (c *Copy) Move(e *sessions.Event) error {
	var files sessions.Files
	if c.Session != nil {
		files = c.Session.FilesAt(e)
	}
	edited, branch := files.Since(c.shown), files.Branch()
	sameGit := c.plan != nil && files.SameGit(c.shown) && branch == c.branch
	c.shown, c.branch = files, branch
	if sameGit && len(edited) == 0 {
		return nil
	}
	// A text that is not known may also be one that the session has not touched yet. Only All tells the two apart.
	if c.plan == nil || slices.ContainsFunc(edited, func(f sessions.File) bool { return !f.Known() }) {
		c.edits, edited = map[string]sessions.File{}, files.All()
	}
	for _, f := range edited {
		c.edits[f.Path] = f
	}
	return c.write(!sameGit)
}

// Refresh brings in the hooks' own files as they are now. Call it when one is saved.
func (c *Copy) Refresh() error {
	own, err := c.readOwn()
	if err != nil || maps.Equal(own, c.own) {
		return err
	}
	c.own = own
	if c.plan == nil {
		return nil
	}
	return c.write(true)
}

// Lay puts texts over the copy, by their paths in the project, in place of those of the last call. They stay through
// moves.
func (c *Copy) Lay(texts map[string]string) error {
	extra := map[string]entry{}
	for name, text := range texts {
		at := path.Clean(c.prefix + filepath.ToSlash(name))
		switch {
		case !isPlain(path.Clean(filepath.ToSlash(name))):
			return fmt.Errorf("%s is not a path inside the project", name)
		case c.folder.isShared(at):
			return fmt.Errorf("%s is among the files that git ignores, which are read-only", name)
		}
		extra[at] = entry{mode: gitstore.Regular, text: text}
	}
	if maps.Equal(extra, c.extra) {
		return nil
	}
	c.extra = extra
	if c.plan == nil {
		return nil
	}
	return c.write(len(c.ground.uncommitted) > 0) // git must see a text that covers uncommitted work
}

// write plans the copy and writes what differs. After a failure, the next Move starts afresh.
func (c *Copy) write(withGit bool) (err error) {
	c.plan = nil
	if withGit {
		if c.ground, err = c.groundAt(c.shown.Head()); err != nil {
			return err
		}
	}
	p := c.makePlan()
	if withGit {
		err = c.git.update(c, p)
	}
	if err == nil && !c.folder.filled {
		// The index learns the files' sizes and times once, so that a hook's git status need not read them all.
		err = c.folder.fill(p.files)
		err = cmp.Or(err, c.git.refresh(c.Top()))
	}
	if err != nil {
		return err
	}
	all := maps.Clone(p.files)
	maps.Copy(all, c.git.files)
	if err := c.folder.show(all); err != nil {
		return err
	}
	c.plan = p
	return nil
}

// Restore lists what was written to the copy since the last call, outside .git, and puts all of it back as it was.
// No hook may be running.
func (c *Copy) Restore() ([]Change, error) { return c.folder.restore() }
