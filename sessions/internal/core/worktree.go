package core

import (
	"sync"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// A Worktree is what is known of a session's files. It is worked out when first needed.
type Worktree struct {
	// Build logs the session's edits, commands and observations of files, after passing heads to Log.Follow.
	Build func(heads []worktree.Head) *worktree.Tree
	// Branch, if not nil, gives the branch that the transcript names at an event, or "".
	Branch func(*Event) string

	session *Session

	mu      sync.Mutex
	project string
	tree    *worktree.Tree
	repo    *gitstore.Repo
}

// Tree joins the transcript with the commits of the project's repository, if one is in use.
func (w *Worktree) Tree() *worktree.Tree {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.tree == nil {
		w.tree, w.repo = w.Build(nil), gitstore.Open(w.project)
		if heads := findHeads(w); len(heads) > 0 {
			w.tree = w.Build(heads)
		}
	}
	return w.tree
}

// branchAt is the recorded branch if its name is safe, "HEAD" if HEAD was detached, and otherwise "".
func (w *Worktree) branchAt(e *Event) string {
	if w.Branch == nil {
		return ""
	}
	if name := w.Branch(e); name == "HEAD" || gitstore.IsBranchName(name) {
		return name
	}
	return ""
}

// UseProject says in which folder the session's project is today. From then on, that folder's git history helps to
// rebuild files and diffs. Git is not run until one of those is asked for.
func (s *Session) UseProject(dir string) {
	w := s.contents.Worktree
	if w == nil {
		return
	}
	dir = s.FolderIn(dir)
	w.mu.Lock()
	defer w.mu.Unlock()
	if dir != w.project {
		w.project, w.tree = dir, nil
	}
}

// FolderIn is the folder of a project that stands for the session's root. That is the root itself if it is a
// sub-folder or a linked worktree of the project, and otherwise the project.
func (s *Session) FolderIn(project string) string {
	root := disk.Resolve(s.Root())
	if project != "" && s.Root() != "" && disk.Exists(root) && repo.Holds(project, root) {
		return root
	}
	return project
}
