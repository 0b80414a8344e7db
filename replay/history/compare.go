package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset/revision"
	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// Side is one version of the hooks.
type Side struct {
	Hooks []*replay.Hook
	// Text gives a hook's file as it was loaded.
	Text func(file string) (string, error)
	// Tree is set if they were loaded from a commit.
	Tree *revision.Tree
	// Marks, if not nil, grades them.
	Marks *marks.Sheet
}

func (s Side) source(h *replay.Hook) string {
	if s.Tree != nil {
		return s.Tree.Source(h.Source)
	}
	return h.Source.String()
}

// Comparison says what to compare. Its methods are safe for concurrent use.
type Comparison struct {
	// Old is nil to compare each bundle's own hook with what it has become.
	Old *Side
	New Side
	// Options are those of both sides' engines.
	Options replay.Options
	// Mask hides secrets and home folders.
	Mask bool
	// Selection has, in Only, hooks of either side.
	Selection
}

// A comparer compares the two sides over one source.
type comparer struct {
	Comparison
	*openSource
	report Report
	pairs  map[*replay.Hook]*replay.Hook
	// rows has the hooks of both sides that are compared.
	rows map[*replay.Hook]*HookTally
	// own means that the old side is the bundle's own hook.
	own bool
}

// Run replays every source of a batch under both sides. A source that cannot be read is counted and given to skipped.
func (c Comparison) Run(b *Batch, skipped func(error)) Report {
	var report Report
	hooks := c.New.Hooks
	if c.Old != nil {
		hooks = slices.Concat(c.Old.Hooks, hooks)
	}
	walk(b, hooks, c.compare, func(src Source, part *Report, err error) {
		if err == nil {
			report.merge(part)
			return
		}
		report.Unreadable++
		if !strings.Contains(err.Error(), src.Path) {
			err = fmt.Errorf("%s: %w", src.Path, err)
		}
		skipped(err)
	})
	if c.Old != nil && c.Old.Marks != nil {
		report.Marks = &Grades{c.Old.Marks.Report(), c.New.Marks.Report()}
	}
	return report
}

// compare replays one session or bundle under both sides.
func (c Comparison) compare(o *openSource) (*Report, error) {
	j := &comparer{
		Comparison: c, openSource: o, report: Report{Sessions: 1}, rows: map[*replay.Hook]*HookTally{},
		own: c.Old == nil,
	}
	if o.IsBundle {
		j.report.Bundles = 1
	}
	compared, preferred := c.New.Hooks, c.New.Hooks
	if j.own {
		h, err := o.Bundle.Load()
		if err != nil {
			return nil, err
		}
		_, text := o.Bundle.Source()
		j.Old = &Side{Hooks: []*replay.Hook{h}, Text: func(string) (string, error) { return text, nil }}
		compared = successor(h, text, c.New.Hooks)
		// The bundle's fires and verdict go to the first hook that could be its own.
		preferred = slices.Concat(compared, c.New.Hooks)
		j.pairs = map[*replay.Hook]*replay.Hook{}
		for _, later := range compared {
			j.pairs[h] = later
		}
	} else {
		j.pairs = replay.Pair(j.Old.Hooks, compared)
	}
	j.list(compared)

	before, closeBefore := c.engine(o, j.Old.Hooks, o.asking(o.Options(c.Options, j.Old.Hooks), j.Old.Marks))
	defer closeBefore()
	after, closeAfter := c.engine(o, c.New.Hooks, o.asking(o.Options(c.Options, preferred), c.New.Marks))
	defer closeAfter()
	for _, ev := range o.Session.Events() {
		o.Reached(ev)
		if !o.Counts(ev) {
			j.Old.Marks.Grade(o.Session, before, before.Advance(ev))
			j.New.Marks.Grade(o.Session, after, after.Advance(ev))
			continue
		}
		j.report.Events++
		was, now := before.Replay(ev), after.Replay(ev)
		j.Old.Marks.Grade(o.Session, before, was)
		j.New.Marks.Grade(o.Session, after, now)
		for _, p := range outcome.Pairs(j.pairs, was, now) {
			j.weigh(ev, p)
		}
	}
	return &j.report, nil
}

// list gives each hook its row, whether or not an event will reach it.
func (j *comparer) list(later []*replay.Hook) {
	for _, h := range later {
		if !j.has(h) {
			continue
		}
		j.rows[h] = &HookTally{identity: identity{Name: h.Name, Status: Added, Source: j.New.source(h)}}
		j.rows[h].Upstream = h.UpstreamUnder(j.Comparison.Options.Upstream)
		j.report.Hooks = append(j.report.Hooks, j.rows[h])
	}
	for _, h := range j.Old.Hooks {
		row := j.rows[j.pairs[h]]
		if row == nil && !j.has(h) {
			continue
		} else if row == nil {
			row = &HookTally{identity: identity{Name: h.Name, Status: Removed}}
			j.report.Hooks = append(j.report.Hooks, row)
		} else {
			row.Status = Paired
		}
		if row.Name != h.Name {
			row.OldName = h.Name
		}
		j.rows[h] = row
		if !j.own { // each bundle has its own idea of where the hook was
			row.OldSource = j.Old.source(h)
		}
	}
}

// weigh counts a pair of decisions, and describes it if they differ.
func (j *comparer) weigh(ev *sessions.Event, p outcome.Pair) {
	was, now := p.Sides()
	row := j.rows[now.Hook]
	if row == nil {
		return
	}
	if now.Run != nil {
		row.noteOutdated(now.Run.Outdated)
	}
	ways := p.Differences()
	if j.Old.Tree != nil && len(ways) > 0 {
		p = reworded(p, j.Old.Tree.Restore)
		ways = p.Differences()
	}
	if was.Run != nil && now.Run != nil && len(ways) > 0 {
		ways = reworded(p, settings.Steady).Differences()
	}
	if j.own && len(ways) > 0 { // the bundle's hook may have been masked
		ways = reworded(reworded(p, j.masker(ev, p, p.Files()).Mask), maskAnyHome).Differences()
	}
	if was.Outcome == replay.Unknown || now.Outcome == replay.Unknown {
		j.report.unknownAnywhere = true
	}
	switch {
	case len(ways) > 0:
		row.Different++
		j.report.Differences = append(j.report.Differences, j.describe(ev, row, p, ways))
	case now.Outcome == replay.Unknown:
		row.Unknown++
	default:
		row.Same++
		if was.Partial || now.Partial {
			row.Partial++
		}
	}
}
