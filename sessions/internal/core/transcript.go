package core

import (
	"cmp"
	"slices"
	"sort"
)

// A Transcript is a transcript file as a hook saw it: cut at an event, and read as captain-hook reads it, where
// every line that is one JSON object counts and nothing is repaired. It is a small value that shares its file's
// index, and is safe for concurrent use. The zero value is empty and has no path.
type Transcript struct {
	file   TranscriptFile
	n      int
	moment int    // the number of the event that it was cut at; 0 for a whole file
	path   string // in place of the file's own, if not ""
}

// A TranscriptFile is a reader's index of one whole file. Its dynamic type must be a pointer. In its methods, i is the
// index of a line that exists, and n is a cut: the number of lines that a hook saw. The methods of [Transcript] with
// the same names explain the rest.
type TranscriptFile interface {
	Path() string
	Len() int
	Offset(n int) int64

	Type(i int) string
	ToolsOnly(i int) bool
	Raw(i int) []byte
	Line(i int) Line
	Usage(i int) Usage

	// Prompts, Uses and Answers cover the whole file.
	Prompts() []int
	Uses() []Use
	Answers() []Answer
	Call(use int) *Call
	Result(use, n int) (answered, errored bool)

	ContextTokens(n int) int64
	// Submission is the prompt that e submits, or else the last one before the cut, if there is one.
	Submission(n int, e *Event) (Submission, bool)
	// Waiting says what background work is pending at the cut, or is "".
	Waiting(n int) string
	// Subagents is the files of the subagents, if this is their session's own file.
	Subagents() []TranscriptFile
	// LenAt is how many lines a subagent's file had at the event numbered moment. It is false before the agent began.
	LenAt(moment int) (int, bool)
}

// Cut is the first n lines of a file, as seen at the event numbered moment.
func Cut(file TranscriptFile, n, moment int) Transcript {
	return Transcript{file: file, n: n, moment: moment}
}

// Path is the file's path, or "".
func (t Transcript) Path() string {
	if t.file == nil {
		return ""
	}
	return cmp.Or(t.path, t.file.Path())
}

// Len is the number of lines before the cut.
func (t Transcript) Len() int { return t.n }

// Key is comparable, and the same for all cuts of one file.
func (t Transcript) Key() any { return t.file }

func (t Transcript) has(i int) bool { return 0 <= i && i < t.n }

// Type is the type of line i: user, assistant, system, progress, queued_command (that attachment), attachment or other.
func (t Transcript) Type(i int) string {
	if !t.has(i) {
		return "other"
	}
	return t.file.Type(i)
}

// ToolsOnly reports, without decoding it, whether line i is a message that has neither text nor thinking.
func (t Transcript) ToolsOnly(i int) bool { return t.has(i) && t.file.ToolsOnly(i) }

// Raw is the JSON of line i. It is nil if the file has changed since it was opened.
func (t Transcript) Raw(i int) []byte {
	if !t.has(i) {
		return nil
	}
	return t.file.Raw(i)
}

// Line decodes line i.
func (t Transcript) Line(i int) Line {
	if !t.has(i) {
		return Line{Type: t.Type(i)}
	}
	return t.file.Line(i)
}

// Usage is the tokens that line i reports. For a line that reports none it is zero, and nothing is read.
func (t Transcript) Usage(i int) Usage {
	if !t.has(i) {
		return Usage{}
	}
	return t.file.Usage(i)
}

// ContextTokens is how full the model's context was at the cut: the total usage of the last reply that reports any,
// subagents' aside. It is 0 if there is none since the session began, was cleared or was compacted. It reads one line.
func (t Transcript) ContextTokens() int64 {
	if t.file == nil {
		return 0
	}
	return t.file.ContextTokens(t.n)
}

// Offset is how many bytes of the file lie before the cut.
func (t Transcript) Offset() int64 {
	if t.n == 0 {
		return 0
	}
	return t.file.Offset(t.n)
}

// Prompts is the indexes of the lines that open a turn. The slice is shared: do not change it.
func (t Transcript) Prompts() []int {
	if t.file == nil {
		return nil
	}
	prompts := t.file.Prompts()
	return slices.Clip(prompts[:sort.SearchInts(prompts, t.n)])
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
	if t.file == nil {
		return nil
	}
	uses := t.file.Uses()
	return slices.Clip(uses[:sort.Search(len(uses), func(i int) bool { return uses[i].Line >= t.n })])
}

// UsesOn is the tool calls on line i. Unlike [Transcript.Uses], it makes no resumed transcript read its whole file.
func (t Transcript) UsesOn(i int) []Use {
	if !t.has(i) {
		return nil
	}
	if file, ok := t.file.(interface{ UsesOn(i int) []Use }); ok {
		return file.UsesOn(i)
	}
	uses := t.Uses()
	first := sort.Search(len(uses), func(n int) bool { return uses[n].Line >= i })
	end := first
	for end < len(uses) && uses[end].Line == i {
		end++
	}
	return uses[first:end:end]
}

// Result reports whether Uses()[use] has a result before the cut, and whether the last one is an error.
func (t Transcript) Result(use int) (answered, errored bool) { return t.file.Result(use, t.n) }

// Answers is the tool results, in order. The slice is shared: do not change it.
func (t Transcript) Answers() []Answer {
	if t.file == nil {
		return nil
	}
	answers := t.file.Answers()
	return slices.Clip(answers[:sort.Search(len(answers), func(i int) bool { return answers[i].Line >= t.n })])
}

// Call decodes Uses()[use].
func (t Transcript) Call(use int) *Call { return t.file.Call(use) }

// Subagents is the files of the session's subagents that existed at this moment, each as it then stood.
func (t Transcript) Subagents() (files []Transcript) {
	for _, whole := range t.EverySubagent() {
		if then, ok := t.Subagent(whole); ok {
			files = append(files, then)
		}
	}
	return files
}

// EverySubagent is the whole files of all the session's subagents, also of those that begin after this moment.
func (t Transcript) EverySubagent() []Transcript {
	if t.file == nil {
		return nil
	}
	files := t.file.Subagents()
	all := make([]Transcript, len(files))
	for i, file := range files {
		all[i] = Cut(file, file.Len(), 0)
	}
	return all
}

// Subagent cuts one of [Transcript.EverySubagent] to how it stood at this moment. It is false if it did not exist yet.
func (t Transcript) Subagent(whole Transcript) (Transcript, bool) {
	if t.moment == 0 {
		return whole, true
	}
	n, ok := whole.file.LenAt(t.moment)
	return Cut(whole.file, n, t.moment), ok
}
