package checkout

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/sessions"
)

// commitAll sets the head, rebuilding the commits that the repository lacks, and gives what the index holds.
func (g *gitDir) commitAll(c *Copy, p *plan) (index gitstore.Tree, err error) {
	g.head, index = c.ground.commit, maps.Clone(c.ground.index)
	if g.head == "" {
		if index, err = g.commitToday(c); err != nil {
			return nil, err
		}
	}
	for _, commit := range c.shown.Commits() {
		before := maps.Clone(index)
		if err := g.stage(c, p, index, commit.Files); err != nil {
			return nil, err
		}
		if commit.Hash == "" && maps.Equal(before, index) {
			continue
		}
		name := strings.TrimSpace("commit " + commit.Hash)
		subject := cmp.Or(commit.Subject, "Rebuild "+name)
		message := subject + "\n\nhooktui rebuilt this " + name + " from the session's edits."
		if err := g.commit(index, message, c.began()); err != nil {
			return nil, err
		}
		g.notes = append(g.notes, fmt.Sprintf("the session's %s is not in the repository, and was rebuilt as %s", name,
			g.head[:7]))
	}
	return index, g.stage(c, p, index, c.shown.Staged())
}

// commitToday makes a first commit of today's files, with those that the session shows as it found them.
func (g *gitDir) commitToday(c *Copy) (gitstore.Tree, error) {
	if g.standIn == nil {
		tree := gitstore.Tree{}
		for name, e := range c.ground.files {
			text, err := e.read(c.repo)
			if err != nil {
				return nil, err
			}
			hash, err := g.store("blob", text)
			if err != nil {
				return nil, err
			}
			tree[name] = gitstore.Entry{Mode: e.mode, Hash: hash}
		}
		if c.Session != nil {
			if err := g.stage(c, &plan{}, tree, c.Session.FilesAt(c.Session.Events()[0]).All()); err != nil {
				return nil, err
			}
		}
		g.standIn = tree
	}
	g.notes = append(g.notes, "the first commit in the copy is made up from the files at the start")
	return maps.Clone(g.standIn), g.commit(g.standIn, "The files at the start, as hooktui rebuilt them", c.began())
}

// stage puts the session's texts into a tree. For a text that is not known, the tree keeps its own, or else takes the
// working tree's.
func (g *gitDir) stage(c *Copy, p *plan, tree gitstore.Tree, files []sessions.File) error {
	for _, f := range files {
		name, ok := c.locate(f)
		_, tracked := tree[name]
		work, exists := p.files[name]
		switch {
		case !ok:
			continue
		case f.Absent:
			maps.DeleteFunc(tree, func(other string, _ gitstore.Entry) bool { return within(other, name) })
			continue
		case !f.Known() && (tracked || !exists):
			continue
		case !f.Known():
			f.Text, _ = work.read(c.repo) // the file is marked uncertain already
		}
		hash, err := g.store("blob", c.ground.conversions[name].Undo(f.Text))
		if err != nil {
			return err
		}
		tree[name] = gitstore.Entry{Mode: c.modeFor(name), Hash: hash}
	}
	return nil
}

// commit puts a tree on top of the head. The same arguments give the same hash.
func (g *gitDir) commit(tree gitstore.Tree, message string, when time.Time) error {
	key := g.hash(fmt.Append(nil, tree)) // fmt sorts a map
	if g.trees[key] == "" {
		if err := g.setIndex("commit-index", tree); err != nil {
			return err
		}
		hash, err := g.on(g.dir, "commit-index").Run("", "write-tree", "--missing-ok")
		if err != nil {
			return err
		}
		g.trees[key] = strings.TrimSpace(hash)
	}
	text := "tree " + g.trees[key] + "\n"
	if g.head != "" {
		text += "parent " + g.head + "\n"
	}
	who := fmt.Sprintf("hooktui <> %d +0000", max(when.Unix(), 0))
	hash, err := g.store("commit", text+"author "+who+"\ncommitter "+who+"\n\n"+message+"\n")
	g.head = hash
	return err
}

func (g *gitDir) hash(data []byte) string {
	if g.format == "sha256" {
		return fmt.Sprintf("%x", sha256.Sum256(data))
	}
	return fmt.Sprintf("%x", sha1.Sum(data))
}

// object is what git hashes and stores for a content.
func object(kind, content string) []byte {
	return fmt.Appendf(nil, "%s %d\x00%s", kind, len(content), content)
}

// store writes a loose object, which is quicker than starting git for it.
func (g *gitDir) store(kind, content string) (hash string, err error) {
	data := object(kind, content)
	hash = g.hash(data)
	file := filepath.Join(g.dir, "objects", hash[:2], hash[2:])
	if disk.Exists(file) {
		return hash, nil
	}
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.NoCompression) // the level is valid
	_, err = w.Write(data)
	return hash, errors.Join(err, w.Close(), os.MkdirAll(filepath.Dir(file), 0o700),
		os.WriteFile(file, packed.Bytes(), 0o600))
}

// began is when the session began, or now.
func (c *Copy) began() time.Time {
	if c.Session == nil || len(c.Session.Events()) == 0 {
		return time.Now()
	}
	return c.Session.Events()[0].Time
}
