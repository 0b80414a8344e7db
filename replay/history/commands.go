package history

import (
	"iter"
	"slices"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
)

// Selection says which hooks a scan or a comparison is about, and whether their commands run.
type Selection struct {
	// Only, if not nil, leaves the other hooks out of the result. They are still decided, since one hook's fire can
	// silence another, but their commands do not run.
	Only []*replay.Hook
	// RunCommands runs command hooks at the events that count, each session in a sandbox of its own.
	RunCommands bool
	Sandbox     sandbox.Mode
}

func (s Selection) has(hook *replay.Hook) bool { return s.Only == nil || slices.Contains(s.Only, hook) }

// engine makes the engine for one source. Call done in place of its Close.
func (s Selection) engine(o *openSource, hooks []*replay.Hook, options replay.Options) (e *replay.Engine, done func()) {
	hooks = replay.HooksOf(o.Session.Client(), hooks)
	runner := settings.NewRunner(s.Sandbox)
	if s.RunCommands {
		runner.Use(settings.Scene{Session: o.Session, Project: o.project, Hooks: hooks})
		selected := slices.DeleteFunc(slices.Clone(hooks), func(hook *replay.Hook) bool { return !s.has(hook) })
		for _, ev := range o.Session.Events() {
			if o.Counts(ev) {
				runner.Allow(selected, ev)
			}
		}
		options.Machine.Commands, o.slow = runner, true
	}
	e = replay.New(hooks, options)
	return e, func() {
		runner.Close()
		e.Close()
	}
}

// results decides all the events of a source. Slow ones go one by one, so that the progress keeps up with them.
func (o *openSource) results(e *replay.Engine) iter.Seq[*replay.Result] {
	if !o.slow {
		return e.Survey(o.Session.Events())
	}
	return func(yield func(*replay.Result) bool) {
		for _, ev := range o.Session.Events() {
			if !yield(e.Advance(ev)) {
				return
			}
		}
	}
}

// EditedScripts names the selected command hooks whose two versions differ in what they run. Only running them can
// tell what that changes.
func (c Comparison) EditedScripts() (names []string) {
	if c.Old == nil {
		return nil
	}
	pairs := replay.Pair(c.Old.Hooks, c.New.Hooks)
	for _, old := range c.Old.Hooks {
		now := pairs[old]
		if now != nil && c.has(now) && !settings.SameCode(old, now) {
			names = append(names, now.Name)
		}
	}
	return names
}
