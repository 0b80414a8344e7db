package claude

import (
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/claude/streamlog"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// LogReader is the [core.Reader] of the logs that `claude -p --output-format stream-json` prints. No live hook is given
// such a log as its transcript, so it differs from [Reader] only in sessions.
type LogReader struct{ Reader }

// Recognizes reports whether the first record is a log's.
func (LogReader) Recognizes(file core.Handle) bool { return streamlog.Is(file) }

// ReadSession reads the log as the transcript that it stands for. No file beside a log belongs to it.
func (LogReader) ReadSession(file core.Opened, o core.Options) (core.Contents, error) {
	if file.DiskPath != "" {
		disk.NoteInput(file.DiskPath)
	}
	transcript, err := streamlog.Translate(file.Handle, file.Path)
	if err != nil {
		return core.Contents{}, err
	}
	s, err := load(folder{}, file.Path, transcript.Handle, o)
	if err != nil {
		transcript.Close()
		return core.Contents{}, err
	}
	file.Close()
	s.notices, s.keepsNoRuns = append(s.notices, transcript.Notices...), !transcript.HasRuns
	return s.contents(file.Size), nil
}

// unloggedPrompt adds the event of a prompt that a log leaves out, if a run of a hook is recorded at it. Its payload
// has no prompt.
func (t *deriver) unloggedPrompt(i int, r *record.Record) {
	if slices.ContainsFunc(t.records[i+1:t.nextSpoken(i)], func(later *record.Record) bool {
		return later.Role == record.HookRun && later.Text == core.UserPromptSubmit
	}) {
		t.emit(core.UserPromptSubmit, r, &detail{label: r.Text})
	}
}
