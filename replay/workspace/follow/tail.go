// Package follow keeps up with a session that is still being written.
//
// A [Tail] opens the session again when its files change, [Renumber] finds the same events in the new one, and a
// [Queue] says which events are ready to be printed.
package follow

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/sessions"
)

const (
	// minDelay is the pause between two looks at the files. Looking works where notifications do not, as over a
	// network.
	minDelay = 200 * time.Millisecond
	// restRatio is how many times longer a follower rests than it works.
	restRatio = 4
	// sampleBytes is how much of the transcript's end is kept, to tell an append from a rewrite.
	sampleBytes = 1 << 10
	// maxFirstLine is the size up to which a file may be a first record that is still being written.
	maxFirstLine = 1 << 20
)

// Delay is how long to wait before the next poll, when the last one and the replay after it took that long.
func Delay(cost time.Duration) time.Duration { return max(minDelay, restRatio*cost) }

// A Tail watches a transcript and its subagents' files. It is for one goroutine at a time.
type Tail struct {
	// Extra is as in sessions.Options.
	Extra func(name string) bool

	path    string
	seen    state
	failing bool
	memory  sessions.Memory
}

// state is what the files were like at one moment.
type state struct {
	main   fs.FileInfo // nil if it is missing
	end    []byte
	agents map[string]int64 // their sizes
}

// New notes how the files stand. Open the session after it, so that no write falls between the two.
func New(path string) *Tail { return &Tail{path: path, seen: look(path)} }

// Include has the next poll open the session again with these kinds of extra event, unless it has had them already.
func (t *Tail) Include(names []string) {
	earlier := t.Extra
	has := func(name string) bool { return earlier != nil && earlier(name) }
	if slices.ContainsFunc(names, func(name string) bool { return !has(name) }) {
		t.Extra, t.seen = func(name string) bool { return has(name) || slices.Contains(names, name) }, state{}
	}
}

// Unwritten reports whether a file is empty, or has only the start of its first record.
func Unwritten(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFirstLine {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && (len(data) == 0 || data[0] == '{' && !bytes.Contains(data, []byte("\n")) && !json.Valid(data))
}

// An Update is the result of a poll.
type Update struct {
	// Session is the session as it is now, for the caller to close. It is nil if there is nothing new to read.
	Session *sessions.Session
	// Notice is a sentence about anything but plain growth, or "".
	Notice string
}

// Poll opens the session again if its files have changed. A file that cannot be opened is reported once, and waited
// for.
func (t *Tail) Poll() (u Update) {
	was, now := t.seen, look(t.path)
	if now.equals(was) {
		return u
	}
	t.seen = now
	what := ""
	switch {
	case was.main == nil || now.main == nil:
	case !os.SameFile(was.main, now.main):
		what = "replaced"
	case now.main.Size() < was.main.Size():
		what = "truncated"
	case !bytes.Equal(was.end, sample(t.path, was.main.Size())):
		what = "replaced"
	}
	s, err := sessions.Open(t.path, sessions.Options{Captures: store.FindCaptures, Extra: t.Extra, Memory: &t.memory})
	switch {
	case err != nil && t.failing:
	case err != nil && what != "":
		u.Notice = "the transcript was " + what + "; waiting, since it cannot be read yet"
	case err != nil:
		u.Notice = "waiting for the transcript: " + err.Error()
	case what != "":
		u.Notice = "the transcript was " + what + ", and has been reopened"
	case t.failing:
		u.Notice = "the transcript has been reopened"
	}
	u.Session, t.failing = s, err != nil
	return u
}

func look(path string) (s state) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return s
	}
	s = state{main: info, end: sample(path, info.Size()), agents: map[string]int64{}}
	for _, name := range sessions.AgentFiles(path) {
		if info, err := os.Lstat(name); err == nil {
			s.agents[name] = info.Size()
		}
	}
	return s
}

func (s state) equals(o state) bool {
	if s.main == nil || o.main == nil {
		return s.main == o.main
	}
	return os.SameFile(s.main, o.main) && s.main.Size() == o.main.Size() && s.main.ModTime().Equal(o.main.ModTime()) &&
		maps.Equal(s.agents, o.agents)
}

// sample is the bytes just before an offset, as far as they can be read.
func sample(path string, end int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data := make([]byte, min(end, sampleBytes))
	n, _ := file.ReadAt(data, end-int64(len(data)))
	return data[:n]
}

// Notices are the session's, without those that are only about what has not been written yet.
func Notices(s *sessions.Session) []sessions.Notice {
	return slices.DeleteFunc(slices.Clone(s.Notices()), func(n sessions.Notice) bool { return n.Unfinished })
}
