// Package sessions turns a coding agent's transcript into the hook events that fired during it.
//
// Each [Event] has the payload that a hook got on stdin, and the other things that a hook could have read at that
// moment: the transcript so far, the file before an edit, the git diff. Each of those says where it came from, and is
// unknown rather than guessed. A [Session] keeps offsets, not text, and reads its file again on demand.
//
// A transcript is untrusted data. Opening one runs nothing, and reads only its own subagents and file history.
package sessions

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/sessions/internal/claude"
	"github.com/hooktui/hooktui/sessions/internal/codex"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// readerOf picks the first reader that recognizes the file. Claude Code's comes last, since it takes any file.
func readerOf(file core.Handle) core.Reader {
	readers := []core.Reader{
		codex.Reader{},
		claude.LogReader{},
		claude.Reader{},
	}
	return readers[slices.IndexFunc(readers, func(r core.Reader) bool { return r.Recognizes(file) })]
}

// Open reads the transcript at path, with its subagents' files. The session is the file as it is now: open it again
// to see what has been appended. The file may also be a stream-json log or one hook payload, and may be gzipped.
func Open(path string, o Options) (*Session, error) {
	file, err := openOnDisk(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	return readSession(file, o)
}

// OpenFS is Open for the file name in fsys, which is laid out as a config folder: projects/ beside file-history/.
// Payloads and prompts give the transcript's path as shownPath.
func OpenFS(fsys fs.FS, name, shownPath string, o Options) (*Session, error) {
	folder := core.Folder{FS: fsys, Name: name}
	handle, err := folder.Open(name)
	if err != nil {
		return nil, unreadable(shownPath, err)
	}
	return readSession(core.Opened{Handle: handle, Path: shownPath, Folder: folder}, o)
}

// Read reads a transcript that has no path, and so no subagent files and no file history. It keeps it in memory,
// unless it is gzipped.
func Read(r io.Reader, o Options) (*Session, error) {
	var file core.Opened
	var err error
	stream := bufio.NewReader(r)
	if head, _ := stream.Peek(2); core.IsGzip(bytes.NewReader(head)) {
		file.Handle, file.Notices, err = core.Unpack(stream, "")
	} else {
		var data []byte
		data, err = io.ReadAll(stream)
		file.Handle = core.InMemory(data)
	}
	if err != nil {
		return nil, unreadable("", err)
	}
	return readSession(file, o)
}

// OpenTranscript reads a whole file and its subagent files as a live hook does. A missing file gives an empty
// transcript. The files are closed when nothing refers to the transcript any more.
func OpenTranscript(path string) (Transcript, error) {
	t, _, err := ResumeTranscript(path, nil)
	return t, err
}

// ResumeTranscript is [OpenTranscript] for a file that is opened again and again as it grows. Call bookmark when done
// with the transcript, and give its result as saved the next time: only what has been appended is then read at once,
// and the rest on demand. A bookmark that does not fit the file is ignored.
func ResumeTranscript(path string, saved []byte) (t Transcript, bookmark func() []byte, err error) {
	none := func() []byte { return nil }
	file, err := openOnDisk(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Transcript{}, none, nil
	}
	if err != nil {
		return Transcript{}, none, unreadable(path, err)
	}
	file.Path, bookmark = path, none
	switch reader := readerOf(file.Handle).(type) {
	case core.Resumer:
		t, bookmark, err = reader.ResumeTranscript(file, saved)
	default:
		t, err = reader.ReadTranscript(file)
	}
	if err != nil {
		file.Close()
		return Transcript{}, none, unreadable(path, err)
	}
	return t, bookmark, nil
}

// TranscriptPath is the file to give [OpenTranscript] for a live event: a subagent's own where
// Event.ReadsAgentTranscript says so, and otherwise the session's.
func TranscriptPath(e *Event) string {
	if e.Client() == core.Codex {
		return codex.TranscriptPath(e)
	}
	return claude.TranscriptPath(e)
}

// clientOf tells from a hook's stdin which client sent it.
func clientOf(e *Event) string {
	if codex.IsPayload(e) {
		return core.Codex
	}
	return core.Claude
}

// ParseTranscript is the transcript in data, which it keeps. The path is only a name, and may be empty.
// The rest are the data of its subagents' files.
func ParseTranscript(path string, data []byte, subagents ...[]byte) Transcript {
	return readerOf(core.InMemory(data)).ParseTranscript(path, data, subagents)
}

func readSession(file core.Opened, o Options) (*Session, error) {
	text, notices, err := core.Unpacked(file.Handle, file.Path)
	if err != nil {
		return nil, unreadable(file.Path, err)
	}
	file.Handle, file.Notices = text, append(file.Notices, notices...)
	if isPayload(text) {
		s, err := readPayload(file, o.Project)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s as a hook's payload: %w", cmp.Or(file.Path, "the input"), err)
		}
		return s, nil
	}
	contents, err := readerOf(file.Handle).ReadSession(file, o)
	if err != nil {
		file.Close()
		return nil, unreadable(file.Path, err)
	}
	contents.Notices = append(file.Notices, contents.Notices...)
	return core.NewSession(contents, o), nil
}

// Stem is the path of a transcript without its extensions: a/b for both a/b.jsonl and a/b.jsonl.gz. The folder of that
// name holds its subagents' files. ok is false for a name that ends otherwise.
func Stem(path string) (stem string, ok bool) { return core.Stem(path) }

// AgentFiles lists the files that may hold the subagents of the transcript at path, without opening any.
func AgentFiles(path string) []string {
	paths := codex.LaterFiles(path)
	stem, _ := core.Stem(path)
	// most sessions have no such folder
	_ = filepath.WalkDir(filepath.Join(stem, "subagents"), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			paths = append(paths, name)
		}
		return nil
	})
	return paths
}

// openOnDisk opens the transcript that the user named. That one name may be a symlink.
func openOnDisk(path string) (file core.Opened, err error) {
	info, err := os.Stat(path)
	if err == nil {
		err = core.CheckRegular(info)
	}
	if err == nil {
		file.Path, err = filepath.Abs(path)
	}
	file.DiskPath = file.Path
	if _, linkErr := os.Readlink(file.Path); err == nil && linkErr == nil { // it is a link
		file.DiskPath, err = filepath.EvalSymlinks(file.Path)
	}
	if err != nil {
		return file, err
	}
	opened, err := os.Open(file.DiskPath)
	file.Handle = core.Handle{ReaderAt: opened, Closer: opened, Size: info.Size()}
	return file, err
}

func unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s as a transcript: %w", cmp.Or(path, "the input"), core.Cause(err))
}
