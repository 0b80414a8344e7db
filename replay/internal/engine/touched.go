package engine

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hooktui/hooktui/sessions"
)

// edits indexes a transcript's edits by file, for session.touched_files. Files are in the order of their first edit.
type edits struct {
	read   int
	files  []editedFile
	places map[string]int // in files
	list   []byte         // the JSON of the files that are listed; nil when those have changed
}

type editedFile struct {
	path   json.RawMessage
	uses   []int
	listed bool
}

// touched lists the files with an edit that has not failed.
func (e *edits) touched(t sessions.Transcript) json.RawMessage {
	uses := t.Uses()
	if e.places == nil {
		e.places = map[string]int{}
	}
	for ; e.read < len(uses); e.read++ {
		if u := uses[e.read]; u.Path != "" && u.Kind != sessions.KindRead {
			at, known := e.places[u.Path]
			if !known {
				at, e.places[u.Path] = len(e.files), len(e.files)
				e.files = append(e.files, editedFile{path: marshal(u.Path)})
			}
			e.files[at].uses = append(e.files[at].uses, e.read)
		}
	}
	for i := range e.files {
		if f := &e.files[i]; f.listed != f.touched(t, len(uses)) {
			f.listed, e.list = !f.listed, nil
		}
	}
	if e.list == nil {
		paths := make([][]byte, 0, len(e.files))
		for _, f := range e.files {
			if f.listed {
				paths = append(paths, f.path)
			}
		}
		e.list = slices.Concat([]byte("["), bytes.Join(paths, []byte(",")), []byte("]"))
	}
	return e.list
}

// touched reports whether one of the file's edits among the first n calls has not failed.
func (f *editedFile) touched(t sessions.Transcript, n int) bool {
	for _, use := range f.uses {
		if use >= n {
			break
		}
		if _, errored := t.Result(use); !errored {
			return true
		}
	}
	return false
}
