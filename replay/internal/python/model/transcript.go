package model

import (
	"encoding/json"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// A shelf numbers the transcript files that one engine has shown to Python. Python says how much of a file it holds,
// so a child that is started again needs nothing reset here.
type shelf struct {
	serial  int64
	numbers map[any]int
	files   []sessions.Transcript // the longest cut of each
}

var shelves atomic.Int64

func shelfOf(s *engine.Scope) *shelf {
	type key struct{}
	sh := engine.Memo[shelf](s, key{})
	if sh.serial == 0 {
		sh.serial, sh.numbers = shelves.Add(1), map[any]int{}
	}
	return sh
}

func (sh *shelf) put(t sessions.Transcript) int {
	n, ok := sh.numbers[t.Key()]
	if !ok {
		n = len(sh.files)
		sh.numbers[t.Key()], sh.files = n, append(sh.files, t)
	}
	if t.Len() > sh.files[n].Len() {
		sh.files[n] = t
	}
	return n
}

// cuts gives the shelf number and the length at this event of the transcript, or of each subagent's transcript.
func cuts(s *engine.Scope, a struct{ Subagents bool }) (any, error) {
	if why := s.MissingTranscript(); why != nil {
		return nil, why
	}
	sh, own := shelfOf(s), s.Event.Transcript()
	files := []sessions.Transcript{own}
	if a.Subagents {
		files = own.Subagents()
	}
	return []any{sh.serial, each(files, func(t sessions.Transcript) [2]int { return [2]int{sh.put(t), t.Len()} })}, nil
}

// A fileQuestion is about the lines from Start up to Stop of a file on the shelf, or about its items At.
type fileQuestion struct {
	Shelf             int64
	File, Start, Stop int
	At                []int
	Token             string
}

func onFile(f func(sessions.Transcript, fileQuestion) (any, error)) answer {
	return atEvent(func(s *engine.Scope, q fileQuestion) (any, error) {
		sh := shelfOf(s)
		if q.Shelf != sh.serial || q.File < 0 || q.File >= len(sh.files) ||
			q.Start < 0 || q.Stop > sh.files[q.File].Len() {
			return nil, missing("the hook kept a transcript of another replay")
		}
		return f(sh.files[q.File], q)
	})
}

// within is the items whose line lies in the question's range.
func within[T any](items []T, q fileQuestion, line func(T) int) []T {
	from := func(n int) int { return sort.Search(len(items), func(i int) bool { return line(items[i]) >= n }) }
	return items[from(min(q.Start, q.Stop)):from(q.Stop)]
}

// indexOf sums up a range of lines without decoding any.
func indexOf(t sessions.Transcript, q fileQuestion) (any, error) {
	types := []string{}
	for i := q.Start; i < q.Stop; i++ {
		types = append(types, t.Type(i))
	}
	same := func(line int) int { return line }
	uses := within(t.Uses(), q, func(u sessions.Use) int { return u.Line })
	answers := within(t.Answers(), q, func(a sessions.Answer) int { return a.Line })
	return []any{
		orNone(t.Path()), types, each(within(t.Prompts(), q, same), same),
		each(uses,
			func(u sessions.Use) []any { return []any{u.Line, u.ID, u.Name, u.Kind, u.Path, condition.IsEdit(u)} }),
		each(answers, func(a sessions.Answer) []any { return []any{a.Line, a.ID, a.Errored} }),
	}, nil
}

func outside(at []int, n int) bool {
	return slices.ContainsFunc(at, func(i int) bool { return i < 0 || i >= n })
}

const changed = "the transcript has changed since it was opened"

func callsAt(t sessions.Transcript, q fileQuestion) (any, error) {
	if outside(q.At, len(t.Uses())) {
		return nil, missing(changed)
	}
	calls := make([]object, len(q.At))
	for i, use := range q.At {
		c := t.Call(use)
		if c.Kind != t.Uses()[use].Kind {
			return nil, missing(changed)
		}
		calls[i] = describeCall(c)
	}
	return calls, nil
}

// envelope is what a line says beside its message.
type envelope struct {
	Type             any `json:"type"`
	UUID             any `json:"uuid"`
	ParentUUID       any `json:"parentUuid"`
	SessionID        any `json:"sessionId"`
	Timestamp        any `json:"timestamp"`
	Cwd              any `json:"cwd"`
	GitBranch        any `json:"gitBranch"`
	IsSidechain      any `json:"isSidechain"`
	IsMeta           any `json:"isMeta"`
	IsCompactSummary any `json:"isCompactSummary"`
	Subtype          any `json:"subtype"`
	Content          any `json:"content"`
}

func envelopeOf(t sessions.Transcript, line int) (e envelope, ok bool) {
	err := json.Unmarshal(t.Raw(line), &e)
	return e, err == nil
}

func linesAt(t sessions.Transcript, q fileQuestion) (any, error) {
	lines := make([]object, len(q.At))
	for i, at := range q.At {
		e, ok := envelopeOf(t, at)
		if !ok {
			return nil, missing(changed)
		}
		line := t.Line(at)
		lines[i] = object{"envelope": e, "text": line.Text,
			"injected": line.Injected, "blocks": each(line.Blocks, describeBlock)}
	}
	return lines, nil
}

func describeBlock(b sessions.Block) []any {
	if b.Type == "tool_result" {
		b.Text = "" // it may be long, and is asked for by itself
	}
	return []any{b.Type, b.Text, b.ToolUseID, b.IsError}
}

// resultText is the content of the result on line Start that answers the call whose id is Token.
func resultText(t sessions.Transcript, q fileQuestion) (any, error) {
	for _, b := range slices.Backward(t.Line(q.Start).Blocks) {
		if b.Type == "tool_result" && b.ToolUseID == q.Token {
			return b.Text, nil
		}
	}
	return nil, missing(changed)
}

// findToken lists the lines that have the token in a message, a tool result or a system line's content.
func findToken(t sessions.Transcript, q fileQuestion) (any, error) {
	found := []int{}
	for i := q.Start; i < q.Stop; i++ {
		if holds(t, i, q.Token) {
			found = append(found, i)
		}
	}
	return found, nil
}

func holds(t sessions.Transcript, i int, token string) bool {
	switch t.Type(i) {
	case "user", "assistant":
		line := t.Line(i)
		return strings.Contains(line.Text, token) || slices.ContainsFunc(line.Blocks, func(b sessions.Block) bool {
			return b.Type == "tool_result" && strings.Contains(b.Text, token)
		})
	case "system":
		e, _ := envelopeOf(t, i)
		content, ok := e.Content.(string)
		return ok && strings.Contains(content, token)
	}
	return false
}
