package history

import (
	"hash/maphash"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/sessions"
)

// openSource is a source whose session is open. Replay all its events, since later ones depend on earlier fires,
// and report those for which Counts is true.
type openSource struct {
	Source
	Session *sessions.Session
	// Bundle is nil for a transcript.
	Bundle *bundle.Bundle

	order   int // among the sources
	since   time.Time
	project *replay.Project
	copies  []bool // by event
	reached func(event int)
	slow    bool // commands run at its events
}

// Options are those of an engine for these hooks: base, with the project if it is this session's, and a bundle's state.
func (o *openSource) Options(base replay.Options, hooks []*replay.Hook) replay.Options {
	base.Machine.Project = o.project
	if o.Bundle != nil {
		return o.Bundle.Options(base, hooks)
	}
	return base
}

// IsCopy reports whether an earlier source has this event too, as when a resumed session repeats its history.
// A bundle is no copy, and makes none.
func (o *openSource) IsCopy(ev *sessions.Event) bool {
	return o.copies != nil && o.copies[ev.Position-1]
}

// Counts reports whether an event is no copy, and is not known to be older than the query allows.
func (o *openSource) Counts(ev *sessions.Event) bool {
	return !o.IsCopy(ev) && (ev.Time.IsZero() || !ev.Time.Before(o.since))
}

// Reached moves the progress on to an event. It is cheap enough to call for each, and may be left out.
func (o *openSource) Reached(ev *sessions.Event) { o.reached(ev.Position) }

// opener opens the sources of one run.
type opener struct {
	Query
	extra   func(name string) bool
	project func() (*replay.Project, error)
	seed    maphash.Seed
	seen    map[uint64]struct{}
}

func newOpener(q Query, hooks []*replay.Hook) *opener {
	project := sync.OnceValues(func() (*replay.Project, error) { return replay.OpenProject(q.Project) })
	return &opener{q, replay.ExtraEvents(hooks, q.AllEvents), project, maphash.MakeSeed(), map[uint64]struct{}{}}
}

func (p *opener) open(src Source, progress func(done, total int64)) (*openSource, error) {
	o := &openSource{Source: src, since: p.Since}
	var err error
	if !src.IsBundle {
		options := sessions.Options{Progress: progress, Captures: store.FindCaptures, Extra: p.extra}
		o.Session, err = sessions.Open(src.Path, options)
	} else {
		o.Bundle, err = bundle.Open(src.Path)
		if err == nil {
			o.Session = o.Bundle.Session()
		}
	}
	if err != nil {
		return nil, err
	}
	if p.Named || !src.IsBundle && p.Project != "" && repo.Holds(p.Project, o.Session.Root()) {
		o.project, err = p.project()
		if err != nil {
			o.Session.Close()
			return nil, err
		}
		o.Session.UseProject(o.project.Dir())
	}
	return o, nil
}

// markCopies finds the events that an earlier source has too. It must be called for one source at a time, in order. The
// last one's events need not be remembered.
func (p *opener) markCopies(o *openSource, last bool) {
	if o.IsBundle || last && len(p.seen) == 0 {
		return
	}
	events := o.Session.Events()
	keys := make([]uint64, len(events))
	o.copies = make([]bool, len(events))
	for i, ev := range events {
		if id := ev.Key(); id != nil {
			keys[i] = maphash.Comparable(p.seed, id)
			_, o.copies[i] = p.seen[keys[i]]
		}
	}
	if !last {
		for _, key := range keys {
			p.seen[key] = struct{}{}
		}
	}
}
