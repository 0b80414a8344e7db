package sessions

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/hooktui/hooktui/sessions/internal/record"
)

// A Transcript is a transcript file as a hook saw it: cut at an event, and read as captain-hook reads it, where
// every line that is one JSON object counts and nothing is repaired. It is a small value that shares its file's
// index, and is safe for concurrent use. The zero value is empty and has no path.
type Transcript struct {
	ix     *index
	n      int
	moment int    // the number of the event that it was cut at; 0 for a whole file
	path   string // in place of the file's own, if not ""
}

// A Use sums up a tool call.
type Use struct {
	Line     int
	ID, Name string
	Path     string // "" for a call that names no file, and for a MultiEdit with no edits
	Kind     Kind
}

// An Answer sums up a tool result.
type Answer struct {
	Line    int
	ID      string // of its call; "" if the file has no such call
	Errored bool
}

// ParseTranscript is the transcript in data, which it keeps. The path is only a name, and may be empty.
// The rest are the data of its subagents' files.
func ParseTranscript(path string, data []byte, subagents ...[]byte) Transcript {
	file := bytes.NewReader(data)
	scanned, _ := record.Scan(file, file.Size(), nil) // reading from memory cannot fail
	ix := &index{path: path, file: file, size: file.Size()}
	ix.fill(scanned)
	for _, data := range subagents {
		ix.subagents = append(ix.subagents, ParseTranscript("", data).ix)
	}
	return ix.whole()
}

func (ix *index) whole() Transcript { return Transcript{ix: ix, n: len(ix.lines)} }

// Path is the file's path, or "".
func (t Transcript) Path() string {
	if t.ix == nil {
		return ""
	}
	return cmp.Or(t.path, t.ix.path)
}

// Len is the number of lines before the cut.
func (t Transcript) Len() int { return t.n }

// Key is comparable, and the same for all cuts of one file.
func (t Transcript) Key() any { return t.ix }

func (t Transcript) at(i int) indexLine {
	if i < 0 || i >= t.n {
		return indexLine{}
	}
	return t.ix.lines[i]
}

// Type is the type of line i: user, assistant, system, progress, queued_command (that attachment), attachment or other.
func (t Transcript) Type(i int) string { return t.at(i).typ.String() }

// ToolsOnly reports, without decoding it, whether line i is a message that has neither text nor thinking.
func (t Transcript) ToolsOnly(i int) bool { return t.at(i).flags.Has(record.ToolsOnly) }

// Raw is the JSON of line i. It is nil if the file has changed since it was opened.
func (t Transcript) Raw(i int) []byte {
	if t.ix == nil {
		return nil
	}
	return t.at(i).Read(t.ix.file)
}

// Offset is how many bytes of the file lie before the cut.
func (t Transcript) Offset() int64 {
	switch {
	case t.n == 0:
		return 0
	case t.n == len(t.ix.lines):
		return t.ix.size
	}
	return t.ix.lines[t.n].Off
}

// Prompts is the indexes of the lines that open a turn. The slice is shared: do not change it.
func (t Transcript) Prompts() []int {
	if t.ix == nil {
		return nil
	}
	return slices.Clip(t.ix.prompts[:sort.SearchInts(t.ix.prompts, t.n)])
}

// TurnStart is the index of the current turn's first line.
func (t Transcript) TurnStart() int {
	if prompts := t.Prompts(); len(prompts) > 0 {
		return prompts[len(prompts)-1]
	}
	return 0
}

// Uses is the tool calls, in order. The slice is shared: do not change it.
func (t Transcript) Uses() []Use {
	if t.ix == nil {
		return nil
	}
	uses := t.ix.uses()
	return slices.Clip(uses[:sort.Search(len(uses), func(i int) bool { return uses[i].Line >= t.n })])
}

// Result reports whether Uses()[use] has a result before the cut, and whether the last one is an error.
func (t Transcript) Result(use int) (answered, errored bool) {
	a, answered := t.ix.answerAt(t.ix.calls[use], t.n)
	return answered, a.errored
}

// Answers is the tool results, in order. The slice is shared: do not change it.
func (t Transcript) Answers() []Answer {
	if t.ix == nil {
		return nil
	}
	answers := t.ix.results()
	return slices.Clip(answers[:sort.Search(len(answers), func(i int) bool { return answers[i].Line >= t.n })])
}

// Call decodes Uses()[use].
func (t Transcript) Call(use int) *Call { return decodeUse(t.ix.calls[use].Use, t.ix) }

func decodeUse(u *record.Use, ix *index) *Call {
	c := ParseCall(u.Name, u.Input.Read(ix.file))
	c.ID = u.ID
	return c
}

// Subagents is the files of the session's subagents folder that existed at this moment, each as it then stood.
func (t Transcript) Subagents() []Transcript {
	if t.ix == nil {
		return nil
	}
	var out []Transcript
	for _, sub := range t.ix.subagents {
		if t.moment == 0 {
			out = append(out, sub.whole())
		} else if i := sort.Search(len(sub.stages), func(i int) bool { return int(sub.stages[i].moment) > t.moment }); i > 0 {
			out = append(out, Transcript{ix: sub, n: int(sub.stages[i-1].lines), moment: t.moment})
		}
	}
	return out
}
