package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/sessions"
)

// replayed is the workspace of a command that prints.
type replayed struct {
	*workspace.Workspace
	runner *settings.Runner
}

func (r *replayed) hooks() []*replay.Hook { return r.HookSet().Hooks }

func (r *replayed) options() replay.Options { return r.Run().Engine.Options() }

// Close closes the workspace and its session.
func (r *replayed) Close() error { return errors.Join(r.Workspace.Close(), r.Session().Close()) }

// open readies a replay that prints, and prints the notices about its input. The caller closes it.
func (f *engineFlags) open(cmd *cobra.Command, open opener) (*replayed, error) {
	r := &replayed{runner: settings.NewRunner(f.sandbox)}
	set, err := f.loadOrExamples(cmd)
	if err != nil {
		return nil, err
	}
	s, err := f.withExtra(open, set.Hooks)(sessions.Options{})
	if err != nil {
		set.Close()
		return nil, err
	}
	printNotices(cmd, s)
	f.narrowed = cmd.Flags().Changed("hook") || cmd.Flags().Changed("event")
	config := f.workspace(set, r.runner)
	config.Hooks.Spare = config.Hooks.Spare && !asksAboutHooks(cmd)
	r.Workspace, err = workspace.Open(config, s, sayOn(cmd))
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// asksAboutHooks reports whether a flag was given that means nothing without hooks.
func asksAboutHooks(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"hook", "verdict", "fire", "pass", "block", "no-block"}, cmd.Flags().Changed)
}

// workspace is the configuration that the debugger and the commands that print have in common.
func (f *engineFlags) workspace(set *hookset.Set, runner *settings.Runner) workspace.Config {
	return workspace.Config{
		Hooks: f.hookSet(set), Options: f.options, Project: f.openProject, Runner: runner, Tail: f.tail,
	}
}

func (f *engineFlags) hookSet(set *hookset.Set) *workspace.HookSet {
	return &workspace.HookSet{
		Hooks: set.Hooks, Label: set.Label, Examples: set.Examples, Export: f.setup(set), Close: set.Close,
		Spare:   set.Examples && len(f.paths) == 0,
		Notices: func(s *sessions.Session) []string { return f.hookNotices(set, s) },
	}
}

// hookNotices say what a replay of this session lacks, or has in place of the user's hooks.
func (f *engineFlags) hookNotices(set *hookset.Set, s *sessions.Session) []string {
	notices := slices.Concat(set.Notices(), idleSwitches(f.blocks, set.Hooks))
	if set.Examples && len(f.paths) == 0 {
		notices = append(notices,
			"this project has no hooks, so these are the example gates; name yours with --hooks")
	} else if set.Empty() {
		notices = append(notices, f.noHooks(set).Error())
	}
	if printed := strings.TrimSpace(set.Printed); printed != "" {
		notices = append(notices, "Python files printed while loading:\n  "+strings.ReplaceAll(printed, "\n", "\n  "))
	}
	if f.demo != nil || f.bundle != nil || f.narrowed {
		return notices
	}
	if coverage := set.Coverage(s); coverage != "" {
		notices = append(notices, coverage)
	}
	return notices
}
