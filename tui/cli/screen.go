package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/app"
)

// A screen holds the flags and the command runner, which last through every reload while the debugger is open.
type screen struct {
	*replayFlags
	open   opener
	runner *settings.Runner
	asked  replay.Options // has the answers of --verdict ask
	agreed []*replay.Hook // whose commands may run once the pending hooks have loaded
}

// debug opens the screen. Questions are asked first, while the terminal is still the shell's.
func (f *replayFlags) debug(cmd *cobra.Command, open opener) error {
	earlier, err := earlierMarks(f.marksFile)
	if err != nil {
		return err
	}
	sc := &screen{replayFlags: f, runner: settings.NewRunner(f.sandbox)}
	f.later = true // the screen opens while captain-hook imports the Python hooks
	set, err := f.loadOrExamples(cmd)
	f.later = false
	if err != nil {
		return err
	}
	if open = f.withExtra(open, set.Hooks); set.Pending {
		sc.open, err = sc.putOff(cmd, open, set.Hooks)
	} else if open, err = sc.askShown(cmd, open, set.Hooks); err == nil {
		sc.open, err = f.allowShown(cmd, open, sc.runner, set.Hooks)
	}
	if err != nil {
		set.Close()
		return err
	}
	config := sc.config(set)
	config.MarksFile, config.Marks = f.marksFile, earlier
	return app.Run(cmd.Context(), config)
}

func (sc *screen) config(set *hookset.Set) app.Config {
	ws := sc.workspace(set, sc.runner)
	ws.Hooks, ws.Judge = sc.reloadable(set), new(sc.judge())
	ws.IsOwn = func(s *sessions.Session) bool {
		return os.Getenv(trustSessions) == "1" || sc.bundle == nil && sc.isOwn(s.Path(), s.Root())
	}
	ws.Options = func(s *sessions.Session, hooks []*replay.Hook) (replay.Options, error) {
		o, err := sc.options(s, hooks)
		o.Verdicts.AskOnly, o.Verdicts.Answers = sc.asked.Verdicts.AskOnly, sc.asked.Verdicts.Answers
		return o, err
	}
	if set.Pending {
		ws.Options, ws.Complete = sc.withoutNames().options, sc.complete
	}
	return app.Config{
		Open: func(progress func(done, total int64)) (*sessions.Session, error) {
			return sc.open(sessions.Options{Progress: progress})
		},
		Workspace: ws,
		Start: app.Start{
			Event: cmp.Or(sc.event, sc.opensAt), Hook: sc.hook, Follow: sc.follow,
			Filter: sc.filter, Label: sc.label, Among: sc.among,
		},
		Theme:   sc.theme,
		NoMouse: sc.noMouse,
	}
}

// reloadable is a load of the hooks that can be loaded again, unless the hooks are inside a bundle.
func (sc *screen) reloadable(set *hookset.Set) *workspace.HookSet {
	hooks := sc.hookSet(set)
	hooks.Pending = set.Pending
	hooks.Spare = hooks.Spare && sc.hook == "" && sc.filter == ""
	if sc.bundle == nil || len(sc.paths) > 0 {
		hooks.Files = slices.Concat(set.Files, hookset.Expected(sc.hookOptions(nil)))
		hooks.Reload = func() (*workspace.HookSet, error) { return sc.reload(set) }
	}
	return hooks
}

// reload asks nothing: a folder of Python hooks that has had no yes stays unloaded, and a notice says so.
func (sc *screen) reload(earlier *hookset.Set) (*workspace.HookSet, error) {
	set, err := hookset.Load(sc.hookOptions(trusted))
	if err != nil {
		return nil, err
	}
	if problems := set.Broken(earlier); len(problems) > 0 {
		set.Close()
		return nil, &workspace.BrokenError{Problems: problems, Files: set.Files}
	}
	if set, err = sc.orExamples(set); err != nil {
		return nil, err
	}
	return sc.reloadable(set), nil
}
