// Package playground is the overlay in which to try an ast-grep pattern or a node kind: on the selected edit at each
// keystroke, and on all the session's edits in the background. Both answers come from [contexts.Introduced].
package playground

import (
	"cmp"
	"context"
	"path"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
)

// Msg is the result of background work. The root calls it on the UI goroutine, and runs the command that it returns.
type Msg func() tea.Cmd

// Playground implements pane.Overlay. The zero value is ready to open.
type Playground struct {
	bench *bench
	hook  *replay.Hook // nil unless it has a query
	keep  keepFunc     // the hook's, if that can run here
	note  string       // says why it cannot

	field   field.Field
	given   reading // the hook's, until the text is edited
	chosen  reading // the user's, until the text is cleared
	useKeep bool
	asTree  bool
	origin  *sessions.Event // where the user stands
	cursor  int             // among the hits; -1 shows the origin
	done    bool

	ctx     context.Context // ends with the next change of the query
	cancel  context.CancelFunc
	asked   int // counts the findings asked for
	trial   trial
	finding finding
	tally   tally
	waiting bool // for the latest query to be read

	pager         pager.Pager
	width, height int
}

// HasQuery reports whether a hook, which may be nil, has a query to start from.
func HasQuery(hook *replay.Hook) bool {
	_, ok := introducedOf(hook)
	return ok
}

// Open starts at an event with the query of a hook, which may be nil. What was typed before stays, unless the hook
// has a query and is another one.
func (p *Playground) Open(events []*sessions.Event, at *sessions.Event, hook *replay.Hook) tea.Cmd {
	if c, ok := introducedOf(hook); ok && (hook != p.hook || blank(p.field.Text())) {
		p.hook, p.keep, p.note, p.chosen = hook, c.Keep, "", guessed
		if ext := strings.ToLower(path.Ext(hook.Source.File)); c.Keep != nil && ext != ".yaml" && ext != ".yml" {
			p.keep, p.note = nil, "its Python keep is not applied" // it can run only within a replay
		}
		p.useKeep, p.given = p.keep != nil, asPattern
		if c.Query.ByKind() {
			p.given = asKind
		}
		p.field.Set(strings.ReplaceAll(c.Query.String(), "\n", newline))
	}
	p.bench = &bench{events: events, name: sessions.PreToolUse}
	if p.hook != nil && !p.hook.Listens(sessions.PreToolUse) && p.hook.Listens(sessions.PostToolUse) {
		p.bench.name = sessions.PostToolUse
	}
	p.origin, p.done, p.finding, p.cursor = at, false, finding{}, -1
	p.pager.Show(pager.Doc{}, false)
	return p.restart()
}

// shown is the event whose edit is on show.
func (p *Playground) shown() *sessions.Event {
	if p.cursor >= 0 {
		return p.tally.hits[p.cursor].event
	}
	return p.origin
}

// restart drops the work on the last query, and judges the edit on show and then the session by the new one.
func (p *Playground) restart() tea.Cmd {
	if p.cancel != nil {
		p.cancel()
	}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.origin, p.cursor, p.tally, p.waiting = p.shown(), -1, tally{}, true
	var keep keepFunc
	if p.useKeep {
		keep = p.keep
	}
	ctx, b, text, chosen := p.ctx, p.bench, p.field.Text(), cmp.Or(p.chosen, p.given)
	return func() tea.Msg {
		t := b.trial(text, chosen, keep)
		return Msg(func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			t.beforeKeep = keep == nil && (p.keep != nil || p.note != "")
			p.trial, p.waiting, p.tally.total = t, false, len(b.edits)
			return tea.Batch(p.examine(), p.pass())
		})
	}
}

func (p *Playground) examine() tea.Cmd {
	if p.waiting {
		return nil // it is asked for once the query is ready
	}
	p.asked++
	ctx, b, t, at, asTree, asked := p.ctx, p.bench, p.trial, p.shown(), p.asTree, p.asked
	return func() tea.Msg {
		f := b.examine(ctx, t, at, asTree)
		return Msg(func() tea.Cmd {
			if ctx.Err() == nil && asked == p.asked {
				p.finding = f
				p.pager.Show(f.doc, false)
				p.Resize(p.width, p.height)
				p.pager.Goto(f.first)
			}
			return nil
		})
	}
}

func (p *Playground) pass() tea.Cmd {
	ctx, b, t, from := p.ctx, p.bench, p.trial, p.tally
	if t.introduced.Query == nil || from.done == from.total {
		return nil
	}
	return func() tea.Msg {
		next := b.pass(ctx, t, from)
		return Msg(func() tea.Cmd {
			if ctx.Err() != nil {
				return nil
			}
			next.hits = append(p.tally.hits, next.hits...)
			p.tally = next
			return p.pass()
		})
	}
}
