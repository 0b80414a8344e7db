package playground

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/sessions"
)

// batchTime is how long the pass over the session goes on before the screen hears of it.
const batchTime = 40 * time.Millisecond

// A bench holds the session's edits. It is used only off the UI goroutine.
type bench struct {
	events []*sessions.Event
	name   string // of the events at which edits are judged

	once  sync.Once
	edits []*sessions.Event
	langs []astdiff.Lang // of the edits, those with a grammar

	mu      sync.Mutex
	subject *contexts.Subject // of the edit on show, which is thus parsed once for all keystrokes
	root    *tree
}

func (b *bench) load() {
	b.once.Do(func() {
		tools := sessions.NewToolNames("Edit", "MultiEdit", "Write")
		for _, ev := range b.events {
			if ev.Name != b.name || ev.Path() == "" || !tools.Match(ev.Tool) {
				continue
			}
			for _, file := range ev.PerFile() {
				b.edits = append(b.edits, file)
				if l := astdiff.LangOf(file.Path()); l.Supported() && !slices.Contains(b.langs, l) {
					b.langs = append(b.langs, l)
				}
			}
		}
	})
}

// editAt is the edit that an event belongs to, or nil.
func (b *bench) editAt(at *sessions.Event) *sessions.Event {
	for _, ev := range b.edits {
		if sameCall(ev, at) {
			return ev
		}
	}
	return nil
}

func sameCall(edit, at *sessions.Event) bool {
	return at != nil && (edit.Position == at.Position ||
		edit.ToolUseID != "" && edit.ToolUseID == at.ToolUseID && edit.AgentID == at.AgentID)
}

// A trial is one query, with what it takes to judge an edit by it.
type trial struct {
	text       string
	reading    reading
	beforeKeep bool                // the hook has a keep that is not applied
	introduced contexts.Introduced // its Query is nil while nothing is typed
}

func (b *bench) trial(text string, r reading, keep keepFunc) trial {
	b.load()
	t := trial{text: text, reading: r}
	if r == guessed {
		t.reading = guess(text, b.langs)
	}
	if !blank(text) {
		t.introduced = contexts.NewIntroduced(t.reading.query(text))
		t.introduced.Keep = keep
	}
	return t
}

type keepFunc = func(*contexts.Subject, string) (bool, error)

// A hit is an edit that introduces the query.
type hit struct {
	event *sessions.Event
	count int
	first string
}

// A tally is how far the pass over the session has come.
type tally struct {
	hits        []hit
	done, total int
	undecided   int // edits whose answer cannot be known
	why         string
}

// pass judges the next few edits. The result's hits are only the new ones.
func (b *bench) pass(ctx context.Context, t trial, from tally) tally {
	next, start := from, time.Now()
	next.hits, next.total = nil, len(b.edits)
	for next.done < next.total && ctx.Err() == nil {
		ev := b.edits[next.done]
		next.done++
		switch content, err := t.introduced.Find(&contexts.Subject{Event: ev}); {
		case err != nil && t.introduced.Query.Dead(astdiff.LangOf(ev.Path())):
		case err != nil:
			next.undecided, next.why = next.undecided+1, cmp.Or(next.why, err.Error())
		case content.Text != "":
			next.hits = append(next.hits, hitOf(ev, content))
		}
		if time.Since(start) > batchTime {
			break
		}
	}
	return next
}

func hitOf(ev *sessions.Event, content contexts.Content) hit {
	h := hit{event: ev}
	for _, c := range content.Constructs {
		if c.Status == contexts.ConstructIntroduced {
			h.count++
			if h.count == 1 {
				h.first = display.Brief(c.Text, 200)
			}
		}
	}
	return h
}
