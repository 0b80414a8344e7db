package store

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hooktui/hooktui/internal/disk"
)

const maxBookmarkBytes = 16 << 20

// A BookmarkFile keeps what sessions.ResumeTranscript needs of one transcript. It is only a cache: each build of
// hooktui has its own, and one that cannot be read or written costs nothing but time.
type BookmarkFile struct {
	path string // "" if there is no place for it
	// Saved is what the file held when it was opened, or nil.
	Saved []byte
}

// BookmarkOf opens the bookmark of the transcript at a path.
func BookmarkOf(transcript string) BookmarkFile {
	program, _ := os.Executable() // without it, Stat fails
	build, err := os.Stat(program)
	if err != nil {
		return BookmarkFile{}
	}
	name := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", build.Size(), build.ModTime().UnixNano(), transcript))
	path, err := statePath("bookmarks", fmt.Sprintf("%x", name))
	if err != nil {
		return BookmarkFile{}
	}
	saved, _ := disk.ReadHead(path, maxBookmarkBytes)
	return BookmarkFile{path, saved}
}

// Save keeps a bookmark, if it is a new one.
func (f BookmarkFile) Save(bookmark []byte) {
	if f.path == "" || bookmark == nil || bytes.Equal(bookmark, f.Saved) {
		return
	}
	dir := filepath.Dir(f.path)
	if f.Saved == nil {
		pruneOld(dir)
	}
	if os.MkdirAll(dir, 0o700) == nil {
		_ = disk.Replace(f.path, bookmark)
	}
}
