// Package scan adds up what each hook does over many sessions.
package scan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/tui/internal/batch"
)

// Config says what to replay.
type Config struct {
	Hooks []*replay.Hook
	// OwnHooks makes a bundle replay its own hook in their place.
	OwnHooks bool
	Options  replay.Options
	// Places keeps, for each count, the events that make it up.
	Places bool
	// Notice is told what is wrong with the input, in the order of the sources.
	Notice func(format string, args ...any)
}

// Totals are the result of a scan.
type Totals struct {
	// Sessions are those with an event that counts. Copies are the events that an earlier session has too.
	Sessions, Events, Copies int
	Unreadable               []Unreadable
	Hooks                    []*Hook
}

// Unreadable is a file that was left out.
type Unreadable struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// Session names a source to a person.
type Session struct{ Path, Title string }

// part is the totals of one source.
type part struct {
	Totals
	notices []string
}

// Run replays every source of a batch.
func Run(b *batch.Batch, c Config) *Totals {
	all := &Totals{Hooks: hooksOf(c.Hooks, c.Options.Upstream, nil)}
	batch.Run(b, c.survey, func(src batch.Source, p *part, err error) {
		if err != nil {
			c.Notice("%v", err)
			all.Unreadable = append(all.Unreadable, Unreadable{src.Path, err.Error()})
			return
		}
		switch len(p.notices) {
		case 0:
		case 1:
			c.Notice("%s", p.notices[0])
		default:
			c.Notice("%s (and %d more, which `hooktui replay` lists)", p.notices[0], len(p.notices)-1)
		}
		all.add(&p.Totals, src.IsBundle && c.OwnHooks)
	})
	return all
}

func (c Config) survey(o *batch.Opened) (*part, error) {
	hooks := c.Hooks
	if o.IsBundle && c.OwnHooks {
		own, err := o.Bundle.Load()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.Path, err)
		}
		hooks = []*replay.Hook{own}
	}
	var session *Session
	if c.Places {
		session = &Session{o.Path, strings.Clone(o.Session.Title())}
	}
	options := o.Options(c.Options, hooks)
	p := &part{Totals: Totals{Hooks: hooksOf(hooks, options.Upstream, session)}}
	for _, n := range o.Session.Notices() {
		p.notices = append(p.notices, n.String())
	}
	totals := make(map[*replay.Hook]*Hook, len(hooks))
	for _, h := range p.Hooks {
		totals[h.Hook] = h
	}
	engine := replay.New(hooks, options)
	defer engine.Close()
	for result := range engine.Survey(o.Session.Events()) {
		ev := result.Event
		if o.Reached(ev); o.IsCopy(ev) {
			p.Copies++
		} else if o.Counts(ev) {
			p.Sessions, p.Events = 1, p.Events+1
			for i := range result.Decisions {
				totals[result.Decisions[i].Hook].count(&result.Decisions[i], ev.Number)
			}
		}
	}
	return p, nil
}

// add merges the totals of one source. The own hooks of bundles are the same hook when their names are.
func (t *Totals) add(part *Totals, own bool) {
	t.Sessions, t.Events, t.Copies = t.Sessions+part.Sessions, t.Events+part.Events, t.Copies+part.Copies
	for i, h := range part.Hooks {
		if own {
			i = slices.IndexFunc(t.Hooks, func(other *Hook) bool { return other.Name == h.Name && other.Kind == h.Kind })
		}
		if i < 0 {
			t.Hooks = append(t.Hooks, h)
		} else {
			t.Hooks[i].add(h)
		}
	}
}
