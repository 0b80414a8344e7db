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

	failed         map[string]bool // the ids of the edits that are known to have failed
	lines, answers int             // how many the transcript had when that was last checked
}

type editedFile struct {
	path   json.RawMessage
	uses   []int
	failed int // how many of the first uses have failed
	listed bool
}

// touched lists the files with an edit that has not failed.
func (e *edits) touched(t sessions.Transcript) json.RawMessage {
	uses := t.Uses()
	if e.places == nil {
		e.places, e.failed = map[string]int{}, map[string]bool{}
	}
	e.review(t)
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
		if f := &e.files[i]; f.listed != f.touched(t, uses, e.failed) {
			f.listed, e.list = !f.listed, nil
		}
	}
	if len(e.failed) > 0 {
		e.answers = len(t.Answers())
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

// review forgets which edits have failed, if t is cut earlier than the last transcript or has another answer to one.
func (e *edits) review(t sessions.Transcript) {
	answeredAgain := func(a sessions.Answer) bool { return e.failed[a.ID] }
	if len(e.failed) > 0 && (t.Len() < e.lines || slices.ContainsFunc(t.Answers()[e.answers:], answeredAgain)) {
		clear(e.failed)
		for i := range e.files {
			e.files[i].failed = 0
		}
	}
	e.lines = t.Len()
}

// touched reports whether one of the file's edits among the uses has not failed.
func (f *editedFile) touched(t sessions.Transcript, uses []sessions.Use, failed map[string]bool) bool {
	for ; f.failed < len(f.uses) && f.uses[f.failed] < len(uses); f.failed++ {
		use := f.uses[f.failed]
		if _, errored := t.Result(use); !errored {
			return true
		}
		failed[uses[use].ID] = true
	}
	return false
}
