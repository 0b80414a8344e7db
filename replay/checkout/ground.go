package checkout

import (
	"fmt"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/sessions"
)

// A ground is what the session's edits are laid over: a commit, or else today's files.
type ground struct {
	head        sessions.Head
	commit      string        // "" if today's files stand in and git has no commit
	tree, index gitstore.Tree // of that commit, and what is staged
	conversions map[string]gitstore.Conversion
	files       map[string]entry
	source      Source // of those files
	note        string
	// uncommitted has the paths at which a copy of today's project differs from the commit. A session's has none.
	uncommitted map[string]bool
}

func (c *Copy) groundAt(head sessions.Head) (*ground, error) {
	switch {
	case c.ground != nil && c.ground.head == head:
		return c.ground, nil
	case head.Hash == "":
		return c.todaysGround()
	}
	tree, err := c.repo.Tree(head.Hash)
	g := &ground{head: head, commit: head.Hash, tree: tree, index: tree, files: make(map[string]entry, len(tree))}
	g.conversions = c.repo.Conversions(tree)
	g.note = fmt.Sprintf("built on commit %s: %s", head.Hash[:7], head.Note)
	g.source = Source{sessions.Recorded, "as in commit " + head.Hash[:7], !head.Guess}
	for name, e := range tree {
		if isPlain(name) {
			g.files[name] = entry{mode: e.Mode, blob: e.Hash, convert: g.conversions[name]}
		}
	}
	return g, err
}

// The most that is copied of a folder that is no repository, and so may be no project either.
const (
	maxLooseFiles = 50_000
	maxLooseBytes = 1 << 30
)

func (c *Copy) todaysGround() (*ground, error) {
	g := &ground{files: map[string]entry{}, source: Source{sessions.Disk, "as it is today", c.Session == nil}}
	switch {
	case c.source == "":
		g.note = "the project is not at hand, so there are only the files that the session shows"
		return g, nil
	case c.Session == nil:
		g.note = "the files are today's"
	default:
		g.note = "no commit of that time was found, so today's files stand in"
	}
	names, err := c.listToday("--cached", "--others")
	if err != nil {
		return nil, err
	}
	size := int64(0)
	for _, name := range names {
		if e, ok := entryOf(filepath.Join(c.source, name)); ok && isPlain(name) && !c.isTranscript(name) {
			g.files[name], size = e, size+e.stamp.size
		}
	}
	if c.repo == nil && (len(g.files) > maxLooseFiles || size > maxLooseBytes) {
		return nil, fmt.Errorf("%s is no repository, and too large to copy: it has over 50,000 files or 1 GB", c.source)
	}
	if c.repo != nil {
		g.commit = c.repo.Line("rev-parse", "--quiet", "--verify", "HEAD")
	}
	if g.commit == "" {
		return g, nil
	}
	if g.tree, err = c.repo.Tree(g.commit); err != nil {
		return nil, err
	}
	if c.Session == nil {
		g.index, g.uncommitted = g.tree, c.differences(g)
		return g, nil
	}
	g.index, err = c.repo.Index()
	return g, err
}

// listToday runs git ls-files on today's folder. One that is no repository is treated as a new one would be.
func (c *Copy) listToday(flags ...string) ([]string, error) {
	args := append([]string{"ls-files", "-z", "--exclude-standard"}, flags...)
	if c.repo != nil {
		return c.repo.List("", args...)
	}
	return c.git.on(c.source, "none").List("", args...)
}

// findStrays lists today's untracked files that are older than the session, if its record leaves room for them.
func (c *Copy) findStrays() map[string]entry {
	if c.repo == nil || c.Session == nil || len(c.Session.Events()) == 0 {
		return nil
	}
	first, strays := c.Session.Events()[0], map[string]entry{}
	if c.Session.FilesAt(first).Unlisted() == "" {
		return nil
	}
	names, _ := c.listToday("--others") // State notes that files may be missing
	for _, name := range names {
		e, ok := entryOf(filepath.Join(c.source, name))
		if ok && e.from != "" && isPlain(name) && e.stamp.modified < first.Time.UnixNano() && !c.isTranscript(name) {
			strays[name] = e
		}
	}
	return strays
}
