package history

import (
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/sessions"
)

// Version is one version of the hooks, with the marks that it is graded against, if any.
type Version struct {
	// Hooks, if Own, give way to a bundle's own hook.
	Hooks []*replay.Hook
	Own   bool
	Marks *marks.Sheet
}

// Rehearse replays the batch only so that the options' judge sees each prompt, as one that counts them needs to.
func Rehearse(b *Batch, options replay.Options, versions ...Version) {
	var all []*replay.Hook
	for _, v := range versions {
		all = append(all, v.Hooks...)
	}
	walk(b, all, func(o *openSource) (none struct{}, err error) {
		for _, v := range versions {
			o.rehearse(options, v)
		}
		return none, nil
	}, func(Source, struct{}, error) {}) // the real run reports what cannot be read
}

func (o *openSource) rehearse(options replay.Options, v Version) {
	hooks := engine.WithoutCommands(replay.HooksOf(o.Session.Client(), v.Hooks))
	if o.IsBundle && v.Own {
		own, err := o.Bundle.Load()
		if err != nil {
			return
		}
		hooks = []*replay.Hook{own}
	}
	e, room := replay.New(hooks, o.asking(o.Options(options, hooks), v.Marks)), new(engine.Room)
	defer e.Close()
	for _, ev := range o.Session.Events() {
		engine.PassOver(e, ev, room)
	}
}

// Reports is a [replay.Verdicts.AskWhere] that keeps calls for the selected hooks.
func (s Selection) Reports(h *replay.Hook, _ *sessions.Event) bool {
	return s.has(h)
}

// asking spends calls of the judge only where they will be reported: at the marks if there are any, and otherwise at
// the events that count. It narrows the AskWhere that the options already have.
func (o *openSource) asking(options replay.Options, sheet *marks.Sheet) replay.Options {
	wanted := options.Verdicts.AskWhere
	options.Verdicts.AskWhere = func(h *replay.Hook, ev *sessions.Event) bool {
		if wanted != nil && !wanted(h, ev) {
			return false
		}
		if sheet != nil {
			return sheet.Has(o.Session, ev, h)
		}
		return o.Counts(ev)
	}
	return options
}
