// Package repo finds the project that a folder belongs to, by reading git's files.
package repo

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
)

// Root is the nearest folder at or above dir that is a repository, or has a .claude or a .codex that is not the user's
// own. With none, it is dir.
func Root(dir string) string {
	home, _ := os.UserHomeDir()
	for at := dir; ; at = filepath.Dir(at) {
		configured := disk.Exists(filepath.Join(at, ".claude")) || disk.Exists(filepath.Join(at, ".codex"))
		if isTop(at) || at != home && configured {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// Top is the top folder of the repository that holds dir, or "" if none does.
func Top(dir string) string {
	for at := disk.Resolve(dir); ; at = filepath.Dir(at) {
		if isTop(at) {
			return at
		}
		if at == filepath.Dir(at) {
			return ""
		}
	}
}

// isTop reports whether dir has a .git that git would take for one: a folder with a HEAD, or a file that points to such
// a folder. An empty .git, as some sandboxes leave behind, does not count.
func isTop(dir string) bool {
	gitDir := filepath.Join(dir, ".git")
	return disk.Exists(filepath.Join(cmp.Or(pointer(dir, gitDir, "gitdir: "), gitDir), "HEAD"))
}

// Worktrees lists root and every other working tree of its repository.
func Worktrees(root string) []string {
	trees := []string{root}
	add := func(dotGit string) {
		if tree := filepath.Dir(dotGit); filepath.Base(dotGit) == ".git" && tree != root {
			trees = append(trees, tree)
		}
	}
	common := filepath.Join(root, ".git")
	if private := pointer(root, common, "gitdir: "); private != "" {
		common = pointer(private, filepath.Join(private, "commondir"), "")
		add(common)
	}
	entries, _ := os.ReadDir(filepath.Join(common, "worktrees"))
	for _, entry := range entries {
		private := filepath.Join(common, "worktrees", entry.Name())
		add(pointer(private, filepath.Join(private, "gitdir"), ""))
	}
	return trees
}

// pointer reads a file that holds one path, which may be relative to base. It is "" when there is no such file.
func pointer(base, file, prefix string) string {
	text, err := disk.ReadText(file, 64<<10)
	if err != nil {
		return ""
	}
	path := strings.TrimPrefix(strings.TrimSpace(text), prefix)
	if !filepath.IsAbs(path) {
		return filepath.Join(base, path)
	}
	return filepath.Clean(path)
}

// Holds reports whether dir lies in one of root's working trees.
func Holds(root, dir string) bool {
	for _, tree := range Worktrees(root) {
		resolved, _ := filepath.EvalSymlinks(tree)
		if filepath.IsAbs(dir) && (disk.Holds(tree, dir) || disk.Holds(resolved, dir)) {
			return true
		}
	}
	return false
}
