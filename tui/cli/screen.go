package cli

import (
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/app"
)

// screen is what lasts from one load of the hooks to the next while the debugger is open.
type screen struct {
	*replayFlags
	open    opener
	runner  *settings.Runner
	project atomic.Pointer[replay.Project] // known once the session is open
	asked   replay.Options                 // has the answers of --verdict ask
}

// debug opens the screen. Questions are asked first, while the terminal is still the shell's.
func (f *replayFlags) debug(cmd *cobra.Command, open opener) error {
	sc := &screen{replayFlags: f, runner: settings.NewRunner("")}
	set, err := f.loadOrExamples(cmd, sc.runner)
	if err != nil {
		return err
	}
	if open, err = sc.askShown(cmd, open, set.Hooks); err == nil {
		sc.open, err = f.allowShown(cmd, open, sc.runner, set.Hooks)
	}
	if err != nil {
		set.Close()
		return err
	}
	return app.Run(cmd.Context(), sc.config(set))
}

func (sc *screen) config(set *hookset.Set) app.Config {
	c := app.Config{
		Open: func(progress func(done, total int64)) (*sessions.Session, error) {
			return sc.open(sessions.Options{Progress: progress})
		},
		Load: func(s *sessions.Session) (*replay.Engine, error) {
			o, err := sc.options(s, set.Hooks)
			o.Verdicts.AskOnly, o.Verdicts.Answers = sc.asked.Verdicts.AskOnly, sc.asked.Verdicts.Answers
			sc.project.Store(o.Machine.Project)
			return replay.New(set.Hooks, o), err
		},
		Reload:   func() (app.Config, error) { return sc.reload(set) },
		Hooks:    set.Hooks,
		Files:    slices.Concat(set.Files, hookset.Expected(sc.hookOptions(nil, nil))),
		Export:   sc.setup(set),
		Close:    set.Close,
		Notices:  func(s *sessions.Session) []string { return sc.hookNotices(set, s) },
		Commands: eventCommands{sc, set.Hooks}, HooksLabel: set.Label, Examples: set.Examples,
		Verdicts: sc.verdicts, Event: sc.event, Hook: sc.hook, Theme: sc.theme, NoMouse: sc.noMouse,
		Filter: sc.filter, Among: sc.among,
		Tail: sc.tail, Follow: sc.follow, Judge: new(sc.judge()),
	}
	if sc.bundle != nil && len(sc.paths) == 0 {
		c.Reload, c.Files = nil, nil // its hooks are inside it
	}
	return c
}

// reload asks nothing: a folder of Python hooks that has had no yes stays unloaded, and a notice says so.
func (sc *screen) reload(earlier *hookset.Set) (app.Config, error) {
	set, err := hookset.Load(sc.hookOptions(sc.runner, trusted))
	if err != nil {
		return app.Config{}, err
	}
	if problems := set.Broken(earlier); len(problems) > 0 {
		set.Close()
		return app.Config{}, &app.BrokenError{Problems: problems, Files: set.Files}
	}
	if set, err = sc.orExamples(set); err != nil {
		return app.Config{}, err
	}
	return sc.config(set), nil
}

func trusted(folder string) bool {
	store, err := store.DefaultTrust()
	if err != nil {
		return false
	}
	known, _ := store.Has(folder) // a store that cannot be read holds no yes
	return known
}

// eventCommands implements [app.Commands] for one load's hooks. A yes covers none of a later load's.
type eventCommands struct {
	screen *screen
	hooks  []*replay.Hook
}

func (c eventCommands) Plan(ev *sessions.Event) (commands []string, dir string) {
	runner, project := c.screen.runner, c.screen.project.Load()
	for _, p := range runner.Plan(c.hooks, project, ev) {
		commands = append(commands, p.Command)
	}
	return commands, runner.Dir(project)
}

func (c eventCommands) Allow(ev *sessions.Event) { c.screen.runner.Allow(ev.Number, c.hooks...) }

func (c eventCommands) Forget(from int) { c.screen.runner.Forget(from) }

func (c eventCommands) Close() error { return c.screen.runner.Close() }
