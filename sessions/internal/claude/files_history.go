package claude

import (
	"path"
	"time"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
	"github.com/hooktui/hooktui/sessions/internal/worktree/effects"
)

// A fileHistory lists the copies that the client kept of the files that it edited. The records that name them can be
// written long afterwards, so they are placed by their prompt or their time.
type fileHistory struct {
	atPrompt   map[record.Key][]fileCopy
	beforeEdit map[string][]fileCopy // by path
}

type fileCopy struct {
	path  string
	name  string // in the session's folder of file-history; "" if the file did not exist
	taken time.Time
}

func (s *session) hasFileHistory() bool {
	s.files.looked.Do(func() {
		if s.folder.hasConfig && core.PlainName(s.id) {
			info, err := s.folder.Lstat(path.Join("file-history", s.id))
			s.files.hasHistory = err == nil && info.IsDir()
		}
	})
	return s.files.hasHistory
}

func (s *session) readFileHistory(root string) fileHistory {
	h := fileHistory{map[record.Key][]fileCopy{}, map[string][]fileCopy{}}
	if !s.hasFileHistory() {
		return h
	}
	listed := map[fileCopy]bool{}
	read := func(name string, backup rawjson.Value) (fileCopy, bool) {
		file := backup.Get("backupFileName")
		c := fileCopy{path: effects.Path(root, name), name: file.Str()}
		c.taken, _ = time.Parse(time.RFC3339, backup.Get("backupTime").Str())
		c.taken = c.taken.UTC()
		return c, name != "" && (c.name != "" || string(file) == "null")
	}
	addFirst := func(c fileCopy, ok bool) {
		if ok && !listed[c] {
			listed[c], h.beforeEdit[c.path] = true, append(h.beforeEdit[c.path], c)
		}
	}
	for _, m := range s.marks {
		switch m.role {
		case record.Delta:
			delta := m.read()
			addFirst(read(delta.Get("trackingPath").Str(), delta.Get("backup")))
		case record.Snapshot:
			snapshot := m.read().Get("snapshot")
			var copies []fileCopy
			for name, backup := range snapshot.Get("trackedFileBackups").Members() {
				// A file's first copy joins the snapshot of the turn in which it is edited, and is younger than the
				// prompt.
				if c, ok := read(string(name), backup); string(backup.Get("version")) == "1" {
					addFirst(c, ok)
				} else if ok {
					copies = append(copies, c)
				}
			}
			if prompt := record.KeyOf(snapshot.Get("messageId").Bytes()); prompt != 0 && h.atPrompt[prompt] == nil {
				h.atPrompt[prompt] = copies
			}
		}
	}
	return h
}

// takenFor is the copy that the client took while it made an edit. It must be asked in the order of the edits.
func (h fileHistory) takenFor(path string, c *toolCall) (found fileCopy, ok bool) {
	for copies := h.beforeEdit[path]; len(copies) > 0 && !copies[0].taken.After(c.post.Time); {
		found, ok = copies[0], !copies[0].taken.Before(c.pre.Time) && !c.pre.Time.IsZero()
		copies = copies[1:]
		h.beforeEdit[path] = copies
	}
	return found, ok
}

func (l *fileLog) backup(c fileCopy) {
	s, name := l.session, c.name
	l.SeeCopy(c.path, name, "the file history", func() worktree.Observation {
		if name == "" {
			return worktree.Observation{Absent: true}
		}
		data, err := s.backup(name)
		if err != nil {
			return worktree.Observation{}
		}
		return worktree.Observation{Text: py.Decode(data), Whole: true}
	})
}
