package live

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"syscall"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/sessions"
)

const (
	maxImageBytes  = 64 << 20
	maxScriptBytes = 1_000_000
)

// inputs reads each input of an event when a hook first asks for it, and once.
type inputs struct {
	event   *sessions.Event
	project string

	opened *sessions.Transcript
	diffs  map[string]sessions.Diff
	// saveBookmark spares the next run from reading again what this one has read of the transcript.
	saveBookmark func()
}

func newInputs(payload []byte, project, client string) (in *inputs, err error) {
	in = &inputs{project: project, diffs: map[string]sessions.Diff{}, saveBookmark: func() {}}
	in.event, err = sessions.NewEvent(payload, sessions.Inputs{
		Client: client, Root: project, Diff: in.diff, Transcript: sync.OnceValue(in.transcript),
		Before:     sync.OnceValue(func() sessions.Input { return diskImage(in.event.Path()) }),
		FileBefore: diskImage,
		Script:     sync.OnceValue(func() sessions.Input { return script(in.event.Call().ScriptPath) }),
	})
	return in, err
}

func (in *inputs) transcript() sessions.Transcript {
	path := sessions.TranscriptPath(in.event)
	file := store.BookmarkOf(path)
	t, bookmark, err := sessions.ResumeTranscript(path, file.Saved)
	if err != nil {
		panic(err) // the engine makes it the error of each hook that asks, and runs the others
	}
	in.opened, in.saveBookmark = &t, func() { file.Save(bookmark()) }
	return t
}

func (in *inputs) diff(source string) sessions.Diff {
	diff, ok := in.diffs[source]
	if !ok {
		var err error
		if diff, err = takeDiff(in.project, source); err != nil {
			diff = sessions.Diff{Input: sessions.Input{Origin: sessions.Unknown, Note: err.Error()}}
		}
		in.diffs[source] = diff
	}
	return diff
}

func diskImage(path string) sessions.Input {
	data, err := disk.ReadHead(path, maxImageBytes+1)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return sessions.Input{Origin: sessions.Disk, Note: "the file does not exist yet"}
	case err != nil:
		return sessions.Input{Origin: sessions.Unknown, Note: err.Error()}
	case len(data) > maxImageBytes:
		return sessions.Input{
			Origin: sessions.Unknown, Note: fmt.Sprintf("%s has more than %d MiB", path, maxImageBytes>>20),
		}
	}
	return sessions.Input{Text: py.Decode(data), Origin: sessions.Disk, Note: "the file on disk"}
}

func script(path string) sessions.Input {
	data, err := disk.ReadHead(path, maxScriptBytes+1)
	if err != nil {
		return sessions.Input{Origin: sessions.Unknown, Note: err.Error()}
	}
	text := string(data)
	if len(data) <= maxScriptBytes { // a longer one must stay too long, which is how hooks know to refuse it
		text = strings.ToValidUTF8(text, "")
	}
	return sessions.Input{Text: text, Origin: sessions.Disk, Note: "the file at scriptPath"}
}
