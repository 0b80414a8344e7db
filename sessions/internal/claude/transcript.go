package claude

import (
	"sort"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// cut is the first n lines of the file at the event numbered moment. A missing file, which is nil, is empty.
func (ix *index) cut(n, moment int) core.Transcript {
	if ix == nil {
		return core.Transcript{}
	}
	return core.Cut(ix, n, moment)
}

func (ix *index) whole() core.Transcript { return ix.cut(len(ix.lines), 0) }

// The exported methods of index make it a [core.TranscriptFile].

func (ix *index) Path() string            { return ix.path }
func (ix *index) Len() int                { return len(ix.lines) }
func (ix *index) Type(i int) string       { return ix.lines[i].typ.String() }
func (ix *index) ToolsOnly(i int) bool    { return ix.lines[i].flags.Has(record.ToolsOnly) }
func (ix *index) Raw(i int) []byte        { return ix.lines[i].Read(ix.file) }
func (ix *index) Prompts() []int          { return ix.prompts }
func (ix *index) Uses() []core.Use        { return ix.uses() }
func (ix *index) Answers() []core.Answer  { return ix.results() }
func (ix *index) Call(use int) *core.Call { return decodeUse(ix.calls[use].Use, ix) }
func (ix *index) Waiting(n int) string    { return ix.waitAt(n).why }

func (ix *index) Offset(n int) int64 {
	if n == len(ix.lines) {
		return ix.size
	}
	return ix.lines[n].Off
}

func (ix *index) Result(use, n int) (answered, errored bool) {
	a, answered := ix.answerAt(ix.calls[use], n)
	return answered, a.errored
}

func (ix *index) Subagents() []core.TranscriptFile { return ix.subagents }

func (ix *index) LenAt(moment int) (int, bool) {
	reached := sort.Search(len(ix.stages), func(i int) bool { return int(ix.stages[i].moment) > moment })
	if reached == 0 {
		return 0, false
	}
	return int(ix.stages[reached-1].lines), true
}

func decodeUse(u *record.Use, ix *index) *core.Call {
	return core.DecodeCall(&u.Summary, u.Input.Read(ix.file))
}
