package sandbox

import (
	"path/filepath"
	"slices"
	"strings"
)

// within reports whether a clean path is dir, or lies under it.
func within(path, dir string) bool {
	const separator = string(filepath.Separator)
	return dir != "" && (path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator))
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(path, dir) })
}

func holdsAny(dir string, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return within(path, dir) })
}

// rebase moves a path from under one folder to under another.
func rebase(path, from, to string) string { return filepath.Join(to, path[len(from):]) }

// lineage lists the folders down to an absolute path: "/a/b" gives "/a" and "/a/b".
func lineage(path string) (paths []string) {
	for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
		paths = append(paths, path)
	}
	slices.Reverse(paths)
	return paths
}
