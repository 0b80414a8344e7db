package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/marks"
)

// Scan adds up what each hook does over many sessions.
type Scan struct {
	Hooks []*replay.Hook
	// OwnHooks makes a bundle replay its own hook in their place.
	OwnHooks bool
	Options  replay.Options
	Selection
	// Marks, if not nil, grades the hooks.
	Marks *marks.Sheet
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
	Funnels                  []*Funnel
	// Marks is nil where none were given.
	Marks *marks.Report
	Overview
}

// Unreadable is a file that was left out.
type Unreadable struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// Session names a source to a person.
type Session struct {
	Path, Title string

	order int // among the sources
}

// scanPart is the totals of one source.
type scanPart struct {
	Totals
	records records
	notices []string
}

// Run replays every source of a batch.
func (c Scan) Run(b *Batch) *Totals {
	all := &Totals{Funnels: funnelsOf(c.Hooks, c.Options.Upstream, nil)}
	recorded := records{}
	walk(b, c.Hooks, c.survey, func(src Source, p *scanPart, err error) {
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
		recorded.add(p.records)
	})
	all.Marks = c.Marks.Report()
	all.Overview = recorded.overview(c.Hooks)
	all.Funnels = slices.DeleteFunc(all.Funnels, func(f *Funnel) bool { return !c.has(f.Hook) })
	return all
}

func (c Scan) survey(o *openSource) (*scanPart, error) {
	hooks := c.Hooks
	if o.IsBundle && c.OwnHooks {
		own, err := o.Bundle.Load()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.Path, err)
		}
		hooks = []*replay.Hook{own}
	}
	past := newTally(&Session{Path: o.Path, order: o.order}, c.Places)
	var session *Session
	if c.Places {
		session = past.session
		session.Title = strings.Clone(o.Session.Title())
	}
	options := o.asking(o.Options(c.Options, hooks), c.Marks)
	p := &scanPart{Totals: Totals{Funnels: funnelsOf(hooks, options.Upstream, session)}, records: past.records}
	for _, n := range o.Session.Notices() {
		p.notices = append(p.notices, n.String())
	}
	totals := make(map[*replay.Hook]*Funnel, len(hooks))
	for _, h := range p.Funnels {
		totals[h.Hook] = h
	}
	engine, done := c.engine(o, hooks, options)
	defer done()
	for result := range o.results(engine) {
		ev := result.Event
		o.Reached(ev)
		c.Marks.Grade(o.Session, engine, result)
		if o.IsCopy(ev) {
			p.Copies++
		} else if o.Counts(ev) {
			p.Sessions, p.Events = 1, p.Events+1
			for i := range result.Decisions {
				totals[result.Decisions[i].Hook].count(&result.Decisions[i], ev)
			}
			past.count(ev, func() []replay.Decision {
				if o.project == nil { // another project's settings prove nothing about this session
					return nil
				}
				return result.Decisions
			})
		}
	}
	return p, nil
}

// add merges the totals of one source. The own hooks of bundles are the same hook when their names are.
func (t *Totals) add(part *Totals, own bool) {
	t.Sessions, t.Events, t.Copies = t.Sessions+part.Sessions, t.Events+part.Events, t.Copies+part.Copies
	for i, h := range part.Funnels {
		if own {
			i = slices.IndexFunc(t.Funnels, func(other *Funnel) bool {
				return other.Name == h.Name && other.Kind == h.Kind
			})
		}
		if i < 0 {
			t.Funnels = append(t.Funnels, h)
		} else {
			t.Funnels[i].add(h)
		}
	}
}
