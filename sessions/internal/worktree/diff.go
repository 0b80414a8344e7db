package worktree

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/linediff"
	"github.com/hooktui/hooktui/internal/py"
)

// A Diff is a rebuilt git diff.
type Diff struct {
	Text      string
	Files     []linediff.File
	Uncertain []string // files that it may have wrong, or lacks
	Complete  bool     // the files that the session never names are known to have no changes
	Note      string
	Omitted   int // characters that [Tree.DiffHead] left off the text
}

type patchKey struct{ before, after *node }

// Diff compares the working tree with the index ("uncommitted"), the index with HEAD ("staged"), or the working tree
// with a ref. It fails for a ref that the session does not show.
func (t *Tree) Diff(source string, m Moment) (Diff, error) { return t.DiffHead(source, m, Whole) }

// Whole is the limit with which [Tree.DiffHead] leaves nothing off.
const Whole = math.MaxInt

// DiffHead is [Tree.Diff] at a cost that does not grow with the diff. The text ends with the file that takes it past
// limit characters, Files is empty, and Uncertain has one name at most.
func (t *Tree) DiffHead(source string, m Moment, limit int) (Diff, error) {
	r := t.repoAt(m)
	unseen := r.unstaged
	var base *commit
	switch source {
	case "uncommitted":
	case "staged":
		unseen = r.staged
	default:
		var err error
		base, err = r.head.find(source)
		if err != nil {
			return Diff{}, err
		}
		unseen = cmp.Or(unseen, r.staged)
		if base != r.head {
			unseen = "the commits since " + source
		}
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	c, whole := t.cursorAt(source, base, m), limit == Whole
	d := Diff{Complete: unseen == "", Omitted: c.chars}
	var patches []string
	for i := range c.patched.all() {
		if c.chars-d.Omitted > limit {
			break
		}
		f, found := t.inRepo[i], c.files[i]
		patches, d.Omitted = append(patches, t.patch(f, found.patchKey)), d.Omitted-found.chars
		if whole {
			d.Files = append(d.Files, t.sides(f, found.patchKey))
		}
	}
	var cause *node
	doubted := c.uncertain
	unplaced := slices.ContainsFunc(t.unplaced, func(s span) bool { return s.from <= m && m < s.to })
	if unplaced {
		doubted = doubted.or(c.patched)
	}
	for i := range doubted.all() {
		cause = cmp.Or(cause, c.files[i].cause)
		if whole || d.Uncertain == nil {
			d.Uncertain = append(d.Uncertain, t.name(t.inRepo[i]))
		} else if cause != nil {
			break
		}
	}
	d.Text, d.Note = strings.Join(patches, ""), t.note(cause, c.assumed > 0, unseen)
	if unplaced && c.chars > 0 {
		d.Note += "; a commit that git shows only later may already have been made"
	}
	return d, nil
}

// A comparison is one file's part of a diff.
type comparison struct {
	patchKey       // zero if the file has no patch
	chars     int  // of the patch
	assumed   bool // the file's text at the start is taken to be git's
	uncertain bool
	cause     *node // of the doubt
}

// compareFile compares a file as a source of diffs does. base is the commit that the source names, if any.
func (t *Tree) compareFile(f *file, source string, base *commit, m Moment) comparison {
	work, s := f.workAt(m), f.stagingAt(m)
	switch {
	case source == "staged":
		return t.compare(f, m, s.head, s.index)
	case base != nil && s.shaky && s.index.doubt == likely && f.involved <= m:
		return comparison{uncertain: true}
	case base != nil && s.index.absent():
		return t.compare(f, m, base.staging(f, m).head, t.gone)
	case base != nil:
		return t.compare(f, m, base.staging(f, m).head, work)
	case !s.index.absent():
		return t.compare(f, m, s.index, work)
	}
	return comparison{}
}

func (t *Tree) compare(f *file, m Moment, from, to *node) (c comparison) {
	if from == to || !f.knownBy(m) {
		return c
	}
	s, involved := f.stagingAt(m), f.involved <= m
	before, after := t.resolve(from), t.resolve(to)
	worst := before.doubted(after.doubt, after.cause)
	c.cause = worst.cause
	switch {
	case before.source == nil || after.source == nil:
		c.uncertain = involved && !same(from, to)
	case before.source.print.equals(after.source.print):
		c.uncertain = involved && (worst.doubt >= possible && !same(from, to) ||
			worst.doubt == likely && before.cause != after.cause)
	case before.source.print.absent && from == s.index && to != s.index && !from.absent():
		// The index lacks it, which is no change to git.
		c.uncertain = before.doubt == likely
	default:
		c.uncertain, c.assumed = worst.doubt >= possible || s.shaky, s.assumed
		c.patchKey = patchKey{before.source, after.source}
		c.chars = py.Len(t.patch(f, c.patchKey))
	}
	return c
}

// name is the path of a file of the repository, relative to the root.
func (t *Tree) name(f *file) string { return f.path[len(t.root):] }

func (t *Tree) sides(f *file, key patchKey) linediff.File {
	return linediff.File{
		Path: t.name(f), Before: t.text(key.before), After: t.text(key.after), Created: key.before.print.absent,
		Deleted: key.after.print.absent,
	}
}

func (t *Tree) patch(f *file, key patchKey) string {
	text, ok := t.patches.get(key)
	if !ok {
		text = linediff.Patch(t.sides(f, key))
		t.patches.put(key, text)
	}
	return text
}

func (t *Tree) note(cause *node, assumed bool, unseen string) string {
	note := "plain git's diff, rebuilt from the session's edits and git commands"
	if cause != nil {
		note += fmt.Sprintf("; some files are uncertain because of %s", t.describe(cause))
	}
	if assumed {
		note += "; the edited files are taken to have been tracked and unchanged at the start"
	}
	if unseen != "" {
		note += fmt.Sprintf("; it lacks any changes that %s left in other files", unseen)
	}
	return note
}
