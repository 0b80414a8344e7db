package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// commandFlags say whether to run the command hooks of settings.
type commandFlags struct{ runCommands bool }

func (f *commandFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.runCommands, "run-commands", false,
		"really run the command hooks of settings, after asking if there is a terminal")
}

// allowPrinted allows the commands of what will be printed: all, or those of one event or one hook.
func (f *replayFlags) allowPrinted(cmd *cobra.Command, r *replayed) error {
	if !f.runCommands {
		return nil
	}
	events, hooks := r.Session().Events(), r.hooks()
	ev, only, err := findNamed(r.Session(), hooks, f.event, f.hook)
	if err != nil {
		return err
	}
	if ev != nil {
		events = []*sessions.Event{ev}
	}
	if only != nil {
		hooks = []*replay.Hook{only}
	}
	return allowCommands(cmd, r.runner, hooks, r.options().Machine.Project, events)
}

// allowShown allows every command before the screen opens. That takes the session, so it returns an opener for the same
// one.
func (f *replayFlags) allowShown(
	cmd *cobra.Command, open opener, runner *settings.Runner, hooks []*replay.Hook,
) (opener, error) {
	if !f.runCommands {
		return open, nil
	}
	return f.openEarly(open, hooks, func(s *sessions.Session, o replay.Options) error {
		return allowCommands(cmd, runner, hooks, o.Machine.Project, s.Events())
	})
}

// openEarly lets prepare work on the session before the screen opens, and returns an opener for the same session.
func (f *replayFlags) openEarly(
	open opener, hooks []*replay.Hook, prepare func(*sessions.Session, replay.Options) error,
) (opener, error) {
	s, err := open(sessions.Options{})
	if err != nil {
		return nil, err
	}
	o, err := f.options(s, hooks)
	if err == nil {
		err = prepare(s, o)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return func(sessions.Options) (*sessions.Session, error) { return s, nil }, nil
}

// allowCommands says what will run, and asks where there is a terminal. With none, the flag is the consent.
func allowCommands(
	cmd *cobra.Command, runner *settings.Runner, hooks []*replay.Hook, project *replay.Project,
	events []*sessions.Event,
) error {
	plan := runner.Plan(hooks, project, events...)
	var list strings.Builder
	total := 0
	for _, p := range plan {
		total += p.Runs
		fmt.Fprintf(&list, "%6d × %s  (%s)\n", p.Runs, display.Line(p.Command), display.Line(p.Hook.Source.String()))
	}
	dir := display.Line(runner.Dir(project))
	switch {
	case total == 0:
		notice(cmd.ErrOrStderr(), "--run-commands: there is no command to run")
	case !canAsk(cmd):
		notice(cmd.ErrOrStderr(), "running in %s:\n%s", dir, strings.TrimSuffix(list.String(), "\n"))
	case !confirm(cmd, fmt.Sprintf("These commands will really run, in %s:\n%sRuns in all: %d. Go ahead?", dir, &list,
		total)):
		return errors.New("no command was run; leave out --run-commands to replay without them")
	}
	for _, ev := range events {
		runner.Allow(ev.Position, hooks...)
	}
	return nil
}
