package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/hookset"
)

// replayed is an open session with an engine that has seen none of it.
type replayed struct {
	*sessions.Session
	set     *hookset.Set
	runner  *settings.Runner
	project *replay.Project
	engine  *replay.Engine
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
	o, err := f.options(s, r.set.Hooks)
	if r.project, r.engine = o.Project, replay.New(r.set.Hooks, o); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// hookNotices say what a replay of this session lacks, or has in place of the user's hooks.
func (f *engineFlags) hookNotices(set *hookset.Set, s *sessions.Session) []string {
	notices := set.Notices()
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
		r.engine.Advance(earlier)
	}
	return r.engine.Replay(ev)
}
