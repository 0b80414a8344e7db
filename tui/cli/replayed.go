package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// replayed is an open session with an engine that has seen none of it.
type replayed struct {
	*sessions.Session
	set    *hookset.Set
	runner *settings.Runner
	engine *replay.Engine
	// idle is told why a --fire or --pass had no effect. It is nil without those flags.
	idle func(text string)
}

// open readies a replay that prints. The caller closes it.
func (f *engineFlags) open(cmd *cobra.Command, open opener) (*replayed, error) {
	s, err := open(sessions.Options{})
	if err != nil {
		return nil, err
	}
	r := &replayed{Session: s, runner: settings.NewRunner("")}
	if r.set, err = f.loadOrExamples(cmd, r.runner); err != nil {
		s.Close()
		return nil, err
	}
	printNotices(cmd, s)
	for _, text := range f.hookNotices(r.set, s) {
		notice(cmd.ErrOrStderr(), "%s", text)
	}
	if len(f.fire)+len(f.pass) > 0 {
		said := map[string]bool{} // a follower may pass an event again
		r.idle = func(text string) {
			if !said[text] {
				said[text] = true
				notice(cmd.ErrOrStderr(), "%s", text)
			}
		}
	}
	o, err := f.options(s, r.set.Hooks)
	if r.engine = replay.New(r.set.Hooks, o); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// hookNotices say what a replay of this session lacks, or has in place of the user's hooks.
func (f *engineFlags) hookNotices(set *hookset.Set, s *sessions.Session) []string {
	notices := slices.Concat(set.Notices(), idleSwitches(f.blocks, set.Hooks))
	if set.Examples && len(f.paths) == 0 {
		notices = append(notices, "this project has no hooks, so these are the example gates; name yours with --hooks")
	} else if set.Empty() {
		notices = append(notices, f.noHooks(set).Error())
	}
	if printed := strings.TrimSpace(set.Printed); printed != "" {
		notices = append(notices, "Python files printed while loading:\n  "+strings.ReplaceAll(printed, "\n", "\n  "))
	}
	if coverage := set.Coverage(s); coverage != "" && !f.demo && f.bundle == nil {
		notices = append(notices, coverage)
	}
	return notices
}

func (r *replayed) Close() error {
	return errors.Join(r.runner.Close(), r.engine.Close(), r.set.Close(), r.Session.Close())
}

// at replays the session up to one event, and that event in full.
func (r *replayed) at(ev *sessions.Event) *replay.Result {
	for _, earlier := range r.Events()[:ev.Number-1] {
		r.advance(earlier)
	}
	return r.replay(ev)
}

// advance passes an event that is not printed.
func (r *replayed) advance(ev *sessions.Event) {
	for c := range r.engine.Options().Verdicts.Chosen {
		if c.Event == ev.Number {
			r.replay(ev) // only a full decision says why a hook stopped
			return
		}
	}
	r.engine.Advance(ev)
}

// replay decides the next event in full, and tells of each verdict that was set there and not used.
func (r *replayed) replay(ev *sessions.Event) *replay.Result {
	result := r.engine.Replay(ev)
	for _, d := range result.Decisions {
		c := replay.Choice{Hook: d.Hook.Name, Event: ev.Number}
		if fires, ok := r.engine.Options().Verdicts.Chosen[c]; ok && d.Verdict == nil && r.idle != nil {
			r.idle(strings.TrimSuffix(outcome.Idle(c, fires, string(d.Reason))+": "+d.Detail, ": "))
		}
	}
	return result
}
