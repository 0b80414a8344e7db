package worktree

import (
	"iter"
	"path"
	"sort"
	"strings"

	"github.com/hooktui/hooktui/internal/py"
)

// Paths selects files.
type Paths struct {
	Include, Exclude []Pattern
	Unsure           bool // the command may have reached only some of them, or none
}

// A Pattern is a file, a folder or a glob.
type Pattern struct {
	path  string
	glob  *py.Glob
	shell bool
}

// Literal selects a file, or all that is in a folder.
func Literal(path string) Pattern { return Pattern{path: path} }

// Pathspec is a glob of git's, in which * matches slashes too.
func Pathspec(glob string) Pattern { return Pattern{path: glob, glob: py.CompileGlob(glob)} }

// ShellGlob is a glob that the shell expands. Where it matches nothing, git gets it as a Pathspec.
func ShellGlob(glob string) Pattern {
	return Pattern{path: glob, glob: py.CompileGlob(strings.ReplaceAll(glob, "**/", "*")), shell: true}
}

// Only selects what Literal does.
func Only(path string) Paths { return Paths{Include: []Pattern{Literal(path)}} }

type match uint8

const (
	no      match = iota
	perhaps       // it may be among them
	among         // it is in a folder, or fits a glob
	named
)

func under(file, dir string) bool {
	return strings.HasPrefix(file, dir) && (dir == "/" || len(file) > len(dir) && file[len(dir)] == '/')
}

func (p Pattern) match(file string) match {
	switch {
	case file == p.path:
		return named
	case under(file, p.path), p.shell && expands(p.path, file):
		return among
	case p.glob == nil || !p.glob.Match(file):
		return no
	case p.shell:
		return perhaps
	}
	return among
}

// expands reports whether the shell turns a glob into the file or one of its folders.
func expands(glob, file string) bool {
	parts, names := strings.Split(glob, "/"), strings.Split(file, "/")
	if len(names) < len(parts) {
		return false
	}
	for i, part := range parts {
		ok, _ := path.Match(strings.ReplaceAll(part, "[!", "[^"), names[i])
		if !ok || strings.HasPrefix(names[i], ".") && !strings.HasPrefix(part, ".") {
			return false
		}
	}
	return true
}

func (p Paths) match(f *file) match {
	best := no
	for _, pattern := range p.Include {
		m := pattern.match(f.path)
		if pattern.shell && f.nodes[len(f.nodes)-1].absent() {
			m = min(m, perhaps)
		}
		best = max(best, m)
	}
	for _, pattern := range p.Exclude {
		if pattern.match(f.path) != no {
			return no
		}
	}
	return best
}

// isFolder reports whether some known file of the repository lies below a path.
func (t *Tree) isFolder(dir string) bool { return dir+"/" == t.root || len(t.below(dir)) > 0 }

// below lists the known files of the repository that lie below a path.
func (t *Tree) below(dir string) []*file {
	prefix := strings.TrimSuffix(dir, "/") + "/"
	files := t.inRepo[sort.Search(len(t.inRepo), func(i int) bool { return t.inRepo[i].path > prefix }):]
	return files[:sort.Search(len(files), func(i int) bool { return !strings.HasPrefix(files[i].path, prefix) })]
}

// onlyFiles reports whether p names files one by one.
func (t *Tree) onlyFiles(p Paths) bool {
	for _, pattern := range p.Include {
		if pattern.glob != nil || t.files[pattern.path] == nil || t.isFolder(pattern.path) {
			return false
		}
	}
	return true
}

// selected yields the files that p matches, in no order. If pool is not nil, folders and globs match only the files
// that it gives.
func (t *Tree) selected(p Paths, pool func() fileSet) iter.Seq2[*file, match] {
	return func(yield func(*file, match) bool) {
		files := fileSet{}
		switch {
		case t.onlyFiles(p):
		case pool != nil:
			files = pool()
		default:
			for _, f := range t.files {
				files[f] = true
			}
		}
		for _, pattern := range p.Include {
			if f := t.files[pattern.path]; f != nil {
				files[f] = true
			}
		}
		for f := range files {
			m := p.match(f)
			if m == no || m == named && t.isFolder(f.path) {
				continue
			}
			if p.Unsure {
				m = perhaps
			}
			if !yield(f, m) {
				return
			}
		}
	}
}

// reachesOthers reports whether p may select files of the repository that it does not name.
func (t *Tree) reachesOthers(p Paths) bool {
	for _, pattern := range p.Include {
		dir := pattern.path
		if i := strings.IndexAny(dir, "*?["); pattern.glob != nil && i >= 0 {
			dir = path.Dir(dir[:i])
		}
		if under(t.root, dir) || t.Holds(dir) && (p.Unsure || pattern.glob != nil || t.isFolder(dir)) {
			return true
		}
	}
	return false
}

// coversAll reports whether p surely selects the whole repository.
func (t *Tree) coversAll(p Paths) bool {
	for _, pattern := range p.Include {
		if pattern.glob == nil && under(t.root, pattern.path) {
			return len(p.Exclude) == 0 && !p.Unsure
		}
	}
	return false
}
