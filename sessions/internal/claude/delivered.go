package claude

import (
	"path"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/hookreply"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

func (e *event) Delivered() []core.Delivery {
	if !e.MayHaveMessages() {
		return nil
	}
	l := e.readRuns(nil)
	if slices.ContainsFunc(l.runs, rewroteOutput) && e.call != nil {
		l.deliver(core.DeliveredOutput, l.find(rewroteOutput).Command, e.call.resultText())
	}
	for i := range l.delivered {
		d := &l.delivered[i]
		source := l.find(func(r core.HookRun) bool {
			return py.Strip(r.Message) == d.Text || py.Strip(r.Context) == d.Text
		})
		if source != nil && d.Command == "" {
			d.Command = source.Command
		}
		if note, cut := hookreply.ReadNote(d.Text); cut {
			e.measureCut(d, note, source)
		}
	}
	return l.delivered
}

func rewroteOutput(r core.HookRun) bool { return r.UpdatedOutput != "" }

func (l *runList) deliver(kind, command, text string) {
	text = py.Strip(text)
	if text != "" && len(l.delivered) < maxRuns {
		l.delivered = append(l.delivered, core.Delivery{Kind: kind, Command: command, Text: text, Chars: py.Len(text)})
	}
}

// measureCut fills in a delivery whose text is the client's note. source is the run that made it, or nil.
func (e *event) measureCut(d *core.Delivery, note hookreply.Note, source *core.HookRun) {
	whole := ""
	if source != nil {
		whole = printedContext(e.Name, source.Stdout)
	}
	if whole == "" || !strings.HasPrefix(py.LStrip(whole), note.Preview) {
		whole = e.thread.session.toolResult(note.Path)
	}
	d.Preview, d.Chars, d.Estimated = note.Preview, note.Size, true
	if whole != "" && strings.HasPrefix(py.LStrip(whole), note.Preview) {
		d.Whole, d.Chars, d.Estimated = whole, py.Len(whole), false
	}
	d.Clipped = max(d.Chars-note.Kept, 0)
}

// printedContext is the context in a hook's stdout, before the cap.
func printedContext(event, stdout string) string {
	if reply, err := hookreply.Parse(event, stdout); err == nil {
		return reply.Context
	}
	return py.Strip(stdout)
}

// toolResult reads a text that the client moved out of the transcript, or is "". Only the last part of the recorded
// path is used, so that a transcript cannot name a file outside its own folder.
func (s *session) toolResult(recorded string) string {
	name := recorded[strings.LastIndexAny(recorded, `/\`)+1:]
	if !core.PlainName(name) {
		return ""
	}
	data, _ := s.folder.ReadFile(path.Join(s.folder.sessionDir(), "tool-results", name))
	return py.Decode(data)
}
