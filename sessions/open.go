// Package sessions turns a Claude Code transcript into the hook events that fired during it.
//
// Each [Event] has the payload that a hook got on stdin, and the other things that a hook could have read at that
// moment: the transcript so far, the file before an edit, the git diff. Each of those says where it came from, and is
// unknown rather than guessed. A [Session] keeps offsets, not text, and reads its file again on demand.
//
// A transcript is untrusted data. Opening one runs nothing, and reads only its own subagents and file history.
package sessions

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/record"
)

// Options adjust how a session is opened.
type Options struct {
	// Progress, if not nil, is told how many bytes have been read. Calls come one at a time, from any goroutine.
	Progress func(done, total int64)
	// Captures, if not nil, gives what live hooks kept of the session with that id, oldest first.
	Captures func(sessionID string) []Capture
}

// Open reads the transcript at path, with its subagents' files. The session is the file as it is now: open it again
// to see what has been appended.
func Open(path string, o Options) (*Session, error) {
	f, abs, err := diskFolder(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	return openIn(f, abs, o)
}

// OpenFS is Open for the file name in fsys, which is laid out as a config folder: projects/ beside file-history/.
// Payloads and prompts give the transcript's path as shownPath.
func OpenFS(fsys fs.FS, name, shownPath string, o Options) (*Session, error) {
	return openIn(folder{fsys, name, filepath.Dir(shownPath), true}, shownPath, o)
}

// Read reads a transcript that has no path, and so no subagent files and no file history. It keeps it in memory.
func Read(r io.Reader, o Options) (*Session, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, unreadable("", err)
	}
	return load(folder{}, "", memorySource(data), o)
}

// OpenTranscript reads a whole file and its subagent files as a live hook does. A missing file gives an empty
// transcript. The files are closed when nothing refers to the transcript any more.
func OpenTranscript(path string) (Transcript, error) {
	f, _, err := diskFolder(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Transcript{}, nil
	}
	l := loader{Session: &Session{folder: f}}
	var main scanned
	if err == nil {
		main, err = l.scanFile(f.name, path)
	}
	if err != nil {
		return Transcript{}, unreadable(path, err)
	}
	for _, name := range f.agentFiles() {
		if sub, err := l.scanFile(name, f.shown(name)); err == nil {
			main.ix.subagents = append(main.ix.subagents, sub.ix)
		}
	}
	return main.ix.whole(), nil
}

// diskFolder finds the folder of the transcript that the user named. That one name may be a symlink.
func diskFolder(path string) (f folder, abs string, err error) {
	info, err := os.Stat(path)
	if err == nil {
		err = checkRegular(info)
	}
	if err == nil {
		abs, err = filepath.Abs(path)
	}
	target := abs
	if _, notLink := os.Readlink(abs); err == nil && notLink == nil {
		target, err = filepath.EvalSymlinks(abs)
	}
	if err != nil {
		return f, "", err
	}
	root, name, hasConfig := locate(target)
	f = folder{os.DirFS(root), name, filepath.Dir(target), hasConfig}
	f.protect(root)
	return f, abs, nil
}

func openIn(f folder, shownPath string, o Options) (*Session, error) {
	src, err := f.open(f.name)
	if err != nil {
		return nil, unreadable(shownPath, err)
	}
	return load(f, shownPath, src, o)
}

func unreadable(path string, err error) error {
	if path == "" {
		path = "the input"
	}
	return fmt.Errorf("cannot read %s as a transcript: %w", path, cause(err))
}

// cause drops the path from an error of the file system, since the message names the file already.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// whyNoTranscript explains a file in which nothing has the shape of a transcript's record. It is nil for any other.
func whyNoTranscript(src source, found *record.File) error {
	if slices.ContainsFunc(found.Records, func(r *record.Record) bool { return r.Flags.Has(record.Known) }) {
		return nil
	}
	head := make([]byte, min(src.size, 64<<10))
	n, _ := src.ReadAt(head, 0)
	head = bytes.TrimSpace(bytes.TrimPrefix(head[:n], []byte("\uFEFF")))
	document := rawjson.At(head, 0)
	document.Value()
	spansLines := bytes.Contains(head[:document.Pos()], []byte("\n")) && !errors.Is(document.Err(), rawjson.ErrSyntax)
	switch {
	case len(head) == 0 && len(found.Records) == 0 && len(found.Problems) == 0:
		return errors.New("it is empty")
	case bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")):
		return errors.New("it is UTF-16, and a transcript is UTF-8")
	case bytes.HasPrefix(head, []byte("[")) && !errors.Is(document.Err(), rawjson.ErrSyntax):
		return errors.New("it is a JSON array, and a transcript has one JSON object on each line (jq -c '.[]' converts it)")
	case bytes.HasPrefix(head, []byte("{")) && spansLines:
		return errors.New("it is pretty-printed JSON, and a transcript has one JSON object on each line (jq -c . converts it)")
	case len(found.Records) > 0:
		return errors.New("it has JSON lines, but none of them is a record of a Claude Code transcript")
	}
	first := found.Problems[0]
	return fmt.Errorf("no line of it is a JSON object (line %d: %s)", first.Line, first.Cause)
}
