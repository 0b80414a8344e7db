package codex

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

const (
	namePrefix  = "rollout-"
	historyFile = "history.jsonl"
	titlesFile  = "session_index.jsonl"
	dayFolders  = "sessions/*/*/*"
)

// A home is the client's folder that a session file lies in, or failing that the file's own directory.
type home struct {
	core.Folder
	dir string // under which it is shown
}

func homeOf(file core.Opened) home {
	if file.DiskPath == "" {
		return home{file.Folder, strings.TrimSuffix(file.Path, filepath.FromSlash(file.Folder.Name))}
	}
	dir, name := Locate(file.DiskPath)
	for _, input := range []string{name, historyFile, titlesFile} {
		disk.NoteInput(filepath.Join(dir, input))
	}
	return home{core.Folder{FS: os.DirFS(dir), Name: name}, dir}
}

// Locate splits the absolute path of a session file into its home and the rest, such as sessions/2026/12/29/a.jsonl.
func Locate(abs string) (dir, name string) {
	parts := strings.Split(filepath.ToSlash(abs), "/")
	depth := 1
	if n := len(parts); n > 5 && parts[n-5] == "sessions" {
		depth = 5
	} else if n > 2 && parts[n-2] == "archived_sessions" {
		depth = 2
	}
	name = path.Join(parts[len(parts)-depth:]...)
	return abs[:len(abs)-len(name)], name
}

// entries lists the JSON lines of a file that the client keeps beside its sessions. It may be missing.
func entries(f core.Folder, name string) (all []rawjson.Value) {
	data, _ := f.ReadFile(name)
	for text := range bytes.Lines(data) {
		all = append(all, bytes.Trim(text, filler))
	}
	return all
}

// Titles has the name of each session of a home that was given one, by its id.
func Titles(f core.Folder) map[string]string {
	titles := map[string]string{}
	for _, entry := range entries(f, titlesFile) {
		titles[entry.Get("id").Str()] = toolcall.Label(entry.Get("thread_name").Str())
	}
	return titles
}

// findBlockedPrompts takes the text of each blocked prompt from the history of what was typed: the one entry of the
// session from the seconds in which its turn began.
func (s *session) findBlockedPrompts() {
	history := sync.OnceValue(func() []rawjson.Value {
		return slices.DeleteFunc(entries(s.home.Folder, historyFile), func(entry rawjson.Value) bool {
			return !is(entry.Get("session_id"), s.main.id)
		})
	})
	for _, e := range s.main.events {
		if e.Name != core.UserPromptSubmit || e.blocked == none {
			continue
		}
		began := s.main.lines[e.turn.start].millis / 1000
		found := slices.DeleteFunc(slices.Clone(history()), func(entry rawjson.Value) bool {
			return max(integer(entry.Get("ts"))-began, began-integer(entry.Get("ts"))) > 1
		})
		if len(found) == 1 {
			e.typed = new(found[0].Get("text").Str())
			e.label = toolcall.Label(*e.typed)
		}
	}
}

// threadFiles lists the session files from the day of this one on, by the id that ends each name.
func (h home) threadFiles() map[string]string {
	files := map[string]string{}
	if h.FS == nil {
		return files
	}
	own := path.Dir(h.Name)
	days, _ := fs.Glob(h.FS, dayFolders)
	for _, dir := range append(slices.DeleteFunc(days, func(day string) bool { return day <= own }), own) {
		listed, _ := fs.ReadDir(h.FS, dir)
		for _, entry := range listed {
			if stem, ok := core.Stem(entry.Name()); ok {
				files[stem[max(len(stem)-idLength, 0):]] = path.Join(dir, entry.Name())
			}
		}
	}
	return files
}

const idLength = len("01a2bff9-d905-72e1-92fc-55503e6ccd38")

// addAgents reads the files of the subagents that the threads started, and of those that these did.
func (s *session) addAgents() {
	files, met := sync.OnceValue(s.home.threadFiles), map[string]bool{"": true, s.main.id: true}
	for queue := []*thread{s.main}; len(queue) > 0; queue = queue[1:] {
		for _, id := range queue[0].children {
			if met[id] {
				continue
			}
			met[id] = true
			agent, err := s.readAgent(files()[id])
			if err != nil {
				text := "the file of subagent " + id + " cannot be read: " + core.Cause(err).Error()
				s.notices = append(s.notices, core.Notice{File: s.main.path, Text: text, Unfinished: true})
			} else if agent.parentID == queue[0].id {
				agent.parent, s.agents, queue = queue[0], append(s.agents, agent), append(queue, agent)
			}
		}
	}
}

func (s *session) readAgent(name string) (*thread, error) {
	file, err := s.home.Open(name)
	if err != nil {
		return nil, err
	}
	shown := filepath.Join(s.home.dir, name)
	disk.NoteInput(shown)
	file, notices, err := core.Unpacked(file, shown)
	if err != nil {
		return nil, err
	}
	s.notices = append(s.notices, notices...)
	return s.read(file, shown, nil)
}
