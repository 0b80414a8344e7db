package worktree

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/internal/linediff"
)

// A Diff is a rebuilt git diff.
type Diff struct {
	Text      string
	Files     []linediff.File
	Uncertain []string // files that it may have wrong, or lacks
	Complete  bool     // the files that the session never names are known to have no changes
	Note      string
}

type patchKey struct{ before, after *node }

// Diff compares the working tree with the index ("uncommitted"), the index with HEAD ("staged"), or the working tree
// with a ref. It fails for a ref that the session does not show.
func (t *Tree) Diff(source string, m Moment) (Diff, error) {
	r := t.repoAt(m)
	unseen := r.unstaged
	var base *commit
	switch source {
	case "uncommitted":
	case "staged":
		unseen = r.staged
	default:
		var err error
		if base, err = r.head.find(source); err != nil {
			return Diff{}, err
		}
		if base != r.head {
			unseen = "the commits since " + source
		} else if unseen == "" {
			unseen = r.staged
		}
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	d := differ{tree: t, now: m}
	for _, f := range t.inRepo {
		work, s := f.workAt(m), f.stagingAt(m)
		switch {
		case source == "staged":
			d.compare(f, s, s.head, s.index)
		case base != nil && s.shaky && s.index.doubt == likely && f.involved <= m:
			d.Uncertain = append(d.Uncertain, f.path[len(t.root):])
		case base != nil && s.index.absent():
			d.compare(f, s, base.staging(f, m).head, t.gone)
		case base != nil:
			d.compare(f, s, base.staging(f, m).head, work)
		case !s.index.absent():
			d.compare(f, s, s.index, work)
		}
	}
	d.Text, d.Complete = strings.Join(d.patches, ""), unseen == ""
	d.Note = d.note(unseen)
	return d.Diff, nil
}

// A differ gathers a Diff.
type differ struct {
	Diff
	tree    *Tree
	now     Moment
	patches []string
	assumed bool  // some file's text at the start is taken to be git's
	cause   *node // of the first doubt
}

func (d *differ) compare(f *file, s staging, from, to *node) {
	if from == to || !f.knownBy(d.now) {
		return
	}
	t, name, involved := d.tree, f.path[len(d.tree.root):], f.involved <= d.now
	before, after := t.resolve(from), t.resolve(to)
	worst := before.doubted(after.doubt, after.cause)
	uncertain := false
	switch {
	case before.source == nil || after.source == nil:
		uncertain = involved && !same(from, to)
	case before.source.print.equals(after.source.print):
		uncertain = involved && (worst.doubt >= possible && !same(from, to) ||
			worst.doubt == likely && before.cause != after.cause)
	case before.source.print.absent && from == s.index && to != s.index && !from.absent():
		// The index lacks it, which is no change to git.
		uncertain = before.doubt == likely
	default:
		uncertain = worst.doubt >= possible || s.shaky
		d.assumed = d.assumed || s.assumed
		d.add(name, before.source, after.source)
	}
	if uncertain {
		d.Uncertain = append(d.Uncertain, name)
		if d.cause == nil {
			d.cause = worst.cause
		}
	}
}

func (d *differ) add(name string, before, after *node) {
	t := d.tree
	file := linediff.File{
		Path: name, Before: t.text(before), After: t.text(after), Created: before.print.absent,
		Deleted: after.print.absent,
	}
	key := patchKey{before, after}
	patch, ok := t.patches.get(key)
	if !ok {
		patch = linediff.Patch(file)
		t.patches.put(key, patch)
	}
	d.Files, d.patches = append(d.Files, file), append(d.patches, patch)
}

func (d *differ) note(unseen string) string {
	note := "plain git's diff, rebuilt from the session's edits and git commands"
	if d.cause != nil {
		note += fmt.Sprintf("; some files are uncertain because of %s", d.tree.describe(d.cause))
	}
	if d.assumed {
		note += "; the edited files are taken to have been tracked and unchanged at the start"
	}
	if unseen != "" {
		note += fmt.Sprintf("; it lacks any changes that %s left in other files", unseen)
	}
	return note
}
