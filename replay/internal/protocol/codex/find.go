package codex

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// Find implements [protocol.Client]. It lists the files of the home, and then of each .codex from the top of the
// repository down to the project.
func (c Client) Find(at protocol.Places) protocol.Found {
	found := protocol.Found{Load: func(path, _ string) (*protocol.Declared, error) { return c.Load(path, at) }}
	for _, dir := range layers(at) {
		for _, name := range []string{hooksFile, configFile} {
			if path := filepath.Join(dir, name); disk.Exists(path) && !slices.Contains(found.Files, path) {
				found.Files = append(found.Files, path)
			}
		}
	}
	return found
}

// layers lists the folders that configure a project, each of which overrides those before it.
func layers(at protocol.Places) (dirs []string) {
	if at.Project != "" {
		project := disk.Absolute(at.Project)
		top := repo.Top(project)
		for dir := project; ; dir = filepath.Dir(dir) {
			dirs = append(dirs, filepath.Join(inMainTree(dir), folder))
			if top == "" || repo.Top(filepath.Dir(dir)) != top || dir == filepath.Dir(dir) {
				break
			}
		}
	}
	if at.Home != "" {
		dirs = append(dirs, disk.Absolute(at.Home))
	}
	slices.Reverse(dirs)
	return dirs
}

// inMainTree is the folder of a repository's main working tree that stands for dir. In a linked worktree the client
// takes the hooks from there.
func inMainTree(dir string) string {
	top := repo.Top(dir)
	if top == "" || disk.Exists(filepath.Join(top, ".git", "HEAD")) {
		return dir
	}
	trees := repo.Worktrees(top)
	below, err := filepath.Rel(top, disk.Resolve(dir))
	if len(trees) < 2 || err != nil || !disk.Exists(filepath.Join(trees[1], ".git", "HEAD")) {
		return dir
	}
	return filepath.Join(trees[1], below)
}

// Claims implements [protocol.Client].
func (Client) Claims(path, home string) bool {
	return isTOML(path) || isProjects(path) || homeOf(path, home) != ""
}

func isTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

func isProjects(path string) bool { return filepath.Base(filepath.Dir(disk.Absolute(path))) == folder }

// homeOf is the client's home in which a file lies, or "". A copy of a home is known by its record of trust.
func homeOf(path, home string) string {
	dir := filepath.Dir(disk.Absolute(path))
	if home != "" && disk.Resolve(dir) == disk.Resolve(home) {
		return dir
	}
	config, _ := protocol.TOML.Read(filepath.Join(dir, configFile)) // most folders have none
	if config.Get("hooks").Get("state") != nil && !isProjects(path) {
		return dir
	}
	return ""
}
