package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	maxInputBytes   = 4 << 20
	maxSessionBytes = 64 << 20
	maxSessions     = 50
	// maxAge is how long a session's captures, fires and bookmark outlive their last change.
	maxAge = 30 * 24 * time.Hour
	// pruneEvery is about how many tool events pass between two looks at a session's size.
	pruneEvery = 32
)

// prune removes a session's oldest captures past its size and, if asked, the oldest other sessions. What cannot be
// removed now is tried again the next time.
func prune(dir string, others bool) {
	size := int64(0)
	for _, info := range newestFirst(dir) {
		size += info.Size()
		if size > maxSessionBytes {
			_ = os.Remove(filepath.Join(dir, info.Name()))
		}
	}
	if !others {
		return
	}
	for i, info := range newestFirst(filepath.Dir(dir)) {
		if i >= maxSessions || time.Since(info.ModTime()) > maxAge {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(dir), info.Name()))
		}
	}
}

// pruneOld removes old sessions' files, and the drafts of writers that were killed. What it cannot remove does no harm.
func pruneOld(dir string) {
	for _, info := range newestFirst(dir) {
		if info.Name() != lockName && time.Since(info.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(dir, info.Name()))
		}
	}
}

func newestFirst(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range slices.Backward(entries) {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortStableFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return infos
}
