package worktree

import "maps"

// A fileSet is some files of a tree.
type fileSet map[*file]bool

// pending holds the files on which a git command for the whole tree can have an effect. Without it, each of a thousand
// commits would visit each of a thousand files.
type pending struct {
	unstaged fileSet // the index may differ from the working tree
	staged   fileSet // HEAD may differ from the index
	programs int     // how many of the tree's programs unstaged accounts for
}

// touch notes that a file's chain or staging has grown.
func (t *Tree) touch(f *file) {
	if t.Holds(f.path) {
		t.pending.unstaged[f], t.pending.staged[f] = true, true
	}
}

// unstaged is the files whose index may differ from the working tree.
func (t *Tree) unstaged() fileSet {
	if t.pending.programs < len(t.programs) {
		t.pending.programs = len(t.programs)
		for _, f := range t.inRepo {
			t.work(f)
		}
	}
	t.pending.unstaged = t.pending.unstaged.where(func(f *file) bool {
		s := f.staging()
		return s.index != t.work(f) || s.assumed || s.shaky
	})
	return maps.Clone(t.pending.unstaged)
}

// staged is the files whose HEAD may differ from the index.
func (t *Tree) staged() fileSet {
	t.pending.staged = t.pending.staged.where(func(f *file) bool { return f.staging().head != f.staging().index })
	return maps.Clone(t.pending.staged)
}

// unsettled is the files that may be unstaged or staged.
func (t *Tree) unsettled() fileSet {
	files := t.unstaged()
	maps.Copy(files, t.staged())
	return files
}

// where makes a new set, since walking a map takes as long as when it was largest.
func (s fileSet) where(keep func(*file) bool) fileSet {
	kept := fileSet{}
	for f := range s {
		if keep(f) {
			kept[f] = true
		}
	}
	return kept
}
