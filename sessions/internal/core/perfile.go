package core

import (
	"cmp"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/patch"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// A Section is what a [Call] that is one file's share of a patch has besides the fields of an Edit or a Write.
type Section struct {
	Deletes            bool   // the file is gone afterwards, also if it was moved
	MovedFrom, MovedTo string // the other path of a file that is moved
	Added              string // the lines that are new, without the lines of context that Edits have

	hunks []patch.Hunk
}

// Files splits a patch into an Edit or a Write for each file, with paths resolved in dir. A deletion is a Write of
// nothing. A file that is moved makes two Edits: one that removes the old path, and one that changes the new.
// It is nil for any other call.
func (c *Call) Files(dir string) (files []*Call) {
	if c.Kind != KindPatch {
		return nil
	}
	add := func(path, section, key, other string) {
		input := rawjson.AppendQuote([]byte(`{"file_path":`), toolcall.Resolve(dir, path))
		if key != "" {
			input = rawjson.AppendQuote(append(input, `,"`+key+`":`...), toolcall.Resolve(dir, other))
		}
		input = rawjson.AppendQuote(append(input, `,"command":`...), patch.Wrap(section))
		file := ParseCall(c.Name, append(input, '}'))
		file.ID, files = c.ID, append(files, file)
	}
	for _, f := range patch.Parse(rawjson.Value(c.Input).Get("command").Str()) {
		if f.MoveTo == "" {
			add(f.Path, f.Text, "", "")
			continue
		}
		add(f.Path, string(patch.Update)+f.Path+"\n"+patch.MoveTo+f.MoveTo, "moved_to", f.MoveTo)
		add(f.MoveTo, f.Text, "moved_from", f.Path)
	}
	return files
}

// readSection fills in a call from the input that [Call.Files] gave it.
func (c *Call) readSection() {
	input := rawjson.Value(c.Input)
	f := patch.Parse(input.Get("command").Str())[0]
	s := &Section{MovedFrom: input.Get("moved_from").Str(), MovedTo: input.Get("moved_to").Str()}
	s.Deletes, c.Section = f.Op == patch.Delete || s.MovedTo != "", s
	if f.Op != patch.Update {
		c.Content = f.Content()
		s.Added = c.Content
		return
	}
	s.hunks, c.Edits = f.Hunks(), nil
	var added []string
	for _, h := range s.hunks {
		c.Edits = append(c.Edits, Replacement{Old: strings.Join(h.Old, "\n"), New: strings.Join(h.New, "\n")})
		added = append(added, h.Added...)
	}
	s.Added = strings.Join(added, "\n")
	if len(c.Edits) == 0 {
		c.Edits = []Replacement{{}}
	}
}

// apply is the text after an Edit or a MultiEdit.
func (c *Call) apply(before string) (string, bool) {
	switch {
	case c.Section == nil:
		return ApplyEdits(before, c.Edits)
	case c.Section.Deletes:
		return "", true
	}
	return patch.Apply(before, c.Section.hunks)
}

// A FileSource is a [Source] whose calls can change several files.
type FileSource interface {
	// FileBefore is [Event.Before] for one of them.
	FileBefore(path string) Input
}

// PerFile is the event as seen by each file that its call names. At a patch, each is a copy of the event whose Path,
// Kind, Call, Before and After are those of an Edit or a Write of one file: see [Call.Files]. The payload stays whole.
// Any other event is its own only entry.
func (e *Event) PerFile() []*Event {
	if e.Kind() != KindPatch {
		return []*Event{e}
	}
	var events []*Event
	for _, call := range e.Call().Files(e.Field("cwd")) {
		one := *e
		one.source = &oneFile{e.source, e, call, toolcall.Summarize(call.ID, call.Name, call.Input)}
		events = append(events, &one)
	}
	if len(events) == 0 { // the transcript has changed
		return []*Event{e}
	}
	return events
}

// oneFile is the source of an event from [Event.PerFile].
type oneFile struct {
	Source
	whole   *Event
	call    *Call
	summary toolcall.Summary
}

func (f *oneFile) Summary() *toolcall.Summary { return &f.summary }
func (f *oneFile) Call() *Call                { return f.call }

func (f *oneFile) pathBefore() string { return cmp.Or(f.call.Section.MovedFrom, f.call.Path) }

// PathBefore is [Event.Path], or for a file that a patch moves, the path that it had.
func (e *Event) PathBefore() string {
	if f, ok := e.source.(*oneFile); ok {
		return f.pathBefore()
	}
	return e.Path()
}

func (f *oneFile) Before() Input {
	path := f.pathBefore()
	if c, ok := f.Source.(*captured); ok {
		if text, kept := c.kept.Files[path]; kept {
			return text
		}
		if c.kept.Before != nil && path == f.whole.Path() {
			return *c.kept.Before
		}
	}
	if files, ok := f.whole.record().(FileSource); ok {
		return files.FileBefore(path)
	}
	return NotKnown("the file's earlier text was not given")
}

// firstFile is the event of a patch's first file, or else e itself.
func (e *Event) firstFile() *Event { return e.PerFile()[0] }
