package claude

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
)

// An index lists the lines of one file as captain-hook sees them: a damaged line is skipped, not repaired.
type index struct {
	path  string
	file  io.ReaderAt
	size  int64
	lines []indexLine

	rule      promptRule
	prompts   []int
	calls     []indexCall
	answers   []answer
	subagents []core.TranscriptFile
	stages    []stage // how far a subagent's file had got as the session went on

	growth  growth
	uses    func() []core.Use
	results func() []core.Answer
	waits   func() *waitLog
}

type indexLine struct {
	record.Span
	number int32
	typ    record.Type
	role   record.Role
	flags  record.Flags
}

type indexCall struct {
	*record.Use
	line   int32
	answer int32 // 1 + the place in answers of the last result; 0 if there is none
}

type answer struct {
	line    int32
	earlier int32 // like indexCall.answer, for the result before this one
	errored bool
}

// A stage says that from the event numbered moment on, the file had so many lines.
type stage struct{ moment, lines int32 }

// fill lists the lines of an index that so far only names its file.
func (ix *index) fill(found *record.File) {
	records, calls := found.Records, found.Calls
	ix.lines = make([]indexLine, 0, len(records))
	ix.calls, ix.answers = make([]indexCall, 0, calls), make([]answer, 0, calls)
	keys, last := make([]record.Key, 0, calls), make(map[record.Key]int32, calls)
	for _, r := range records {
		if !r.Flags.Has(record.Plain) {
			continue
		}
		at := int32(len(ix.lines))
		ix.lines = append(ix.lines, indexLine{r.Span, r.Line, r.Type, r.Role, r.Flags})
		for _, b := range r.Blocks {
			if b.Use != nil {
				ix.calls, keys = append(ix.calls, indexCall{Use: b.Use, line: at}), append(keys, b.Key)
			} else if b.Key != 0 {
				ix.answers = append(ix.answers, answer{at, last[b.Key], b.Errored})
				last[b.Key] = int32(len(ix.answers))
			}
		}
	}
	for i, key := range keys {
		ix.calls[i].answer = last[key]
	}
	ix.findPrompts(firstCwd(records))
	ix.noteGrowth(found)
	ix.uses, ix.waits = sync.OnceValue(ix.listUses), sync.OnceValue(ix.logWaits)
	ix.results = sync.OnceValue(ix.listAnswers)
}

func firstCwd(records []*record.Record) string {
	for _, r := range records {
		if r.Env.Cwd != "" {
			return r.Env.Cwd
		}
	}
	return ""
}

// A promptRule says which lines open a turn: those with a flag of Opens and none of Except.
type promptRule struct{ Opens, Except record.Flags }

// conductorLines is how many of a file's first lines may show that the app Conductor ran it.
const conductorLines = 50

// findPrompts picks captain-hook's classifier for the file, and applies it.
func (ix *index) findPrompts(root string) {
	ix.rule = promptRule{Opens: record.OpensNative}
	switch {
	case !slices.ContainsFunc(ix.lines, isOwnUserLine) || inSubagents(ix.path):
		ix.rule.Opens = record.OpensLane
	case strings.Contains(root, "conductor/workspaces"), strings.Contains(ix.path, "conductor-workspaces"),
		slices.ContainsFunc(ix.lines[:min(conductorLines, len(ix.lines))], func(l indexLine) bool {
			return l.flags.Has(record.Conductor)
		}):
		ix.rule.Except = record.Wrapped
	}
	ix.prompts = ix.rule.appendPrompts(nil, ix.lines, 0)
}

func isOwnUserLine(l indexLine) bool { return l.typ == record.User && !l.flags.Has(record.Sidechain) }

// appendPrompts appends the indexes of the lines that open a turn, counting from first.
func (r promptRule) appendPrompts(prompts []int, lines []indexLine, first int) []int {
	for i, l := range lines {
		if l.flags.Has(r.Opens) && !l.flags.Has(r.Except) {
			prompts = append(prompts, first+i)
		}
	}
	return prompts
}

// inSubagents reports whether path is an agent's file in a session's subagents folder.
func inSubagents(path string) bool {
	_, named := agentOfFile(filepath.Base(path))
	return named && strings.Contains("/"+filepath.ToSlash(path), "/subagents/")
}

// agentOfFile is the id in a name like agent-a52886dc.jsonl.
func agentOfFile(name string) (id string, ok bool) {
	id, prefixed := strings.CutPrefix(name, "agent-")
	id, suffixed := strings.CutSuffix(core.TrimGzip(id), ".jsonl")
	return id, prefixed && suffixed && id != ""
}

func (ix *index) listUses() []core.Use {
	uses := make([]core.Use, len(ix.calls))
	for i, c := range ix.calls {
		uses[i] = core.Use{Line: int(c.line), ID: c.ID, Name: c.Name, Kind: core.Kind(c.Kind.String())}
		if !c.NoEdits {
			uses[i].Path = c.Path()
		}
	}
	return uses
}

func (ix *index) listAnswers() []core.Answer {
	answers := make([]core.Answer, len(ix.answers))
	for i, a := range ix.answers {
		answers[i] = core.Answer{Line: int(a.line), Errored: a.errored}
	}
	for _, c := range ix.calls {
		for i := c.answer; i > 0 && answers[i-1].ID == ""; i = ix.answers[i-1].earlier {
			answers[i-1].ID = c.ID
		}
	}
	return answers
}

// answerAt is the last result of a call within the first n lines. One written before its call stands just behind it.
func (ix *index) answerAt(c indexCall, n int) (answer, bool) {
	for i := c.answer; i > 0; i = ix.answers[i-1].earlier {
		if a := ix.answers[i-1]; int(max(a.line, c.line+1)) < n {
			return a, true
		}
	}
	return answer{}, false
}

// callAlone is the call on a line that says nothing else, or nil. Only its input need be read.
func (ix *index) callAlone(line int) *record.Use {
	if !ix.lines[line].flags.Has(record.ToolsOnly) {
		return nil
	}
	i, found := slices.BinarySearchFunc(ix.calls, line, func(c indexCall, line int) int { return int(c.line) - line })
	if !found || !ix.calls[i].Alone {
		return nil
	}
	return ix.calls[i].Use
}

// cutAt counts the lines that start before a record. Up to the first damaged or blank line, its number tells.
func (ix *index) cutAt(r *record.Record) int32 {
	if i := r.Line - 1; i >= 0 && int(i) < len(ix.lines) && ix.lines[i].Off == r.Off {
		return i
	}
	return ix.linesBefore(r.Off)
}

// linesBefore counts the lines that start before an offset in the file.
func (ix *index) linesBefore(off int64) int32 {
	n, _ := slices.BinarySearchFunc(ix.lines, off, func(l indexLine, off int64) int { return cmp.Compare(l.Off, off) })
	return int32(n)
}
