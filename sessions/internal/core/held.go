package core

import (
	"path/filepath"
	"strings"

	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// heldFiles says what the repository's commits hold. It keeps the listing of one commit at a time.
type heldFiles struct {
	repo        *gitstore.Repo
	ignores     gitstore.Ignores
	commit      string
	tree        gitstore.Tree // nil if it cannot be read
	folders     map[string]bool
	conversions map[string]gitstore.Conversion
}

func newHeldFiles(r *gitstore.Repo) *heldFiles {
	return &heldFiles{repo: r, ignores: gitstore.Ignores{Dir: r.Dir}}
}

func (h *heldFiles) list(commit string) gitstore.Tree {
	if commit != h.commit {
		tree, err := h.repo.Tree(commit)
		if err != nil {
			tree = nil
		}
		h.commit, h.tree, h.folders = commit, tree, gitstore.Folders(tree)
	}
	if h.conversions == nil {
		h.conversions = h.repo.Conversions(h.tree)
	}
	return h.tree
}

// changed lists the files of the project in which two commits differ.
func (h *heldFiles) changed(from, to string) (names []string) {
	for _, path := range gitstore.Differences(h.list(from), h.list(to)) {
		if name, ok := strings.CutPrefix(path, h.repo.Prefix); ok {
			names = append(names, name)
		}
	}
	return names
}

// in is what a commit has at a path, which is relative to the project.
func (h *heldFiles) in(commit, name string) worktree.Held {
	tree, path := h.list(commit), h.repo.Prefix+name
	entry, exists := tree[path]
	conversion, r := h.conversions[path], h.repo
	held := worktree.Held{Blob: entry.Hash}
	held.Opaque = tree == nil || conversion.Filtered || h.folders[path] || tree.Indirect(path)
	held.Look = func() worktree.Observation {
		if !exists {
			return worktree.Observation{Absent: true}
		}
		text, err := r.Blob(entry.Hash)
		return worktree.Observation{Text: conversion.Apply(text), Whole: err == nil}
	}
	if !exists && !held.Opaque {
		rule, err := h.ignores.Check(filepath.FromSlash(path))
		held.Ignored, held.Opaque = rule != gitstore.Rule{}, err != nil
	}
	return held
}
