package worktree

import (
	"cmp"
	"slices"
)

// A File is what the working tree, the index or a commit holds for one path.
type File struct {
	Path string // relative to the root
	Text
}

// A MadeCommit is a value that HEAD took during the session.
type MadeCommit struct {
	Hash    string // as abbreviated in the transcript; "" if it is never shown
	Subject string // likewise
	Files   []File // what differs from the commit before it in the list, or for the first from the base
}

// Base is the abbreviated hash that HEAD had when the session began, or "" if the transcript does not show it.
func (t *Tree) Base() string { return t.repos[0].head.hash }

// Unlisted names what may have made files that [Tree.Files] does not list differ from the base by m, or is "".
func (t *Tree) Unlisted(m Moment) string { return t.repoAt(m).strayed }

// Files lists the repository's files at m, as far as the session shows them. A file that was changed, and whose text
// no record shows, is listed as not known.
func (t *Tree) Files(m Moment) []File {
	return t.list(func(f *file) (*node, *node) { return nil, f.workAt(m) })
}

// Changed lists the files that differ between two moments, as they are at the second. It compares fingerprints, so
// that going from one event to the next fetches only the texts that changed.
func (t *Tree) Changed(from, to Moment) []File {
	return t.list(func(f *file) (*node, *node) { return f.workAt(from), f.workAt(to) })
}

// Staged lists the files in which the index differs from HEAD at m, as the index holds them.
func (t *Tree) Staged(m Moment) []File {
	return t.list(func(f *file) (*node, *node) { return f.stagingAt(m).head, f.stagingAt(m).index })
}

// Commits lists the commits from the base, or from [Tree.HeadAt], up to HEAD at m, oldest first.
// A commit that was amended is left out.
// After a command such as git pull, the list starts with what HEAD then became.
func (t *Tree) Commits(m Moment) (commits []MadeCommit) {
	base := t.foundation(m)
	for c := t.repoAt(m).head; c != nil && c != base; c = c.parent {
		parent := cmp.Or(c.parent, base)
		files := t.list(func(f *file) (*node, *node) { return parent.staging(f, m).head, c.staging(f, m).head })
		commits = append(commits, MadeCommit{c.hash, c.subject, files})
	}
	slices.Reverse(commits)
	return commits
}

// list gives, in git's order, each file for which the two nodes differ. A nil first node means "nothing is known".
func (t *Tree) list(pick func(f *file) (from, to *node)) (files []File) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, f := range t.inRepo {
		from, to := pick(f)
		if from != to && t.differs(f, from, to) {
			files = append(files, File{t.name(f), t.textOf(t.resolve(to))})
		}
	}
	return files
}

// differs reports whether the text of f, or how sure it is, is not the same at the two nodes.
func (t *Tree) differs(f *file, from, to *node) bool {
	before, after := view{}, t.resolve(to)
	if from != nil {
		before = t.resolve(from)
	}
	switch {
	case before.source == nil && after.source == nil:
		return !same(cmp.Or(from, f.nodes[0]), to)
	case before.source == nil || after.source == nil:
		return true
	}
	return !before.source.print.equals(after.source.print) || (before.doubt == none) != (after.doubt == none)
}
