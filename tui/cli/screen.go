package cli

import (
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/app"
)

// debug opens the screen. Questions are asked first, while the terminal is still the shell's.
func (f *replayFlags) debug(cmd *cobra.Command, open opener) error {
	commands := &eventCommands{Runner: settings.NewRunner("")}
	set, err := f.loadOrExamples(cmd, commands.Runner)
	if err != nil {
		return err
	}
	defer set.Close()
	if open, err = f.allowShown(cmd, open, commands.Runner, set.Hooks); err != nil {
		return err
	}
	commands.hooks = set.Hooks
	return app.Run(cmd.Context(), app.Config{
		Open: func(progress func(done, total int64)) (*sessions.Session, error) {
			return open(sessions.Options{Progress: progress})
		},
		Load: func(s *sessions.Session) (*replay.Engine, error) {
			o, err := f.options(s, set.Hooks)
			commands.project.Store(o.Project)
			return replay.New(set.Hooks, o), err
		},
		Notices:  func(s *sessions.Session) []string { return f.hookNotices(set, s) },
		Commands: commands, HooksLabel: set.Label, Examples: set.Examples, Verdicts: f.verdicts, Event: f.event, Hook: f.hook, Theme: f.theme,
	})
}

// eventCommands implements [app.Commands].
type eventCommands struct {
	*settings.Runner
	hooks   []*replay.Hook
	project atomic.Pointer[replay.Project] // known once the session is open
}

func (c *eventCommands) Plan(ev *sessions.Event) (commands []string, dir string) {
	project := c.project.Load()
	for _, p := range c.Runner.Plan(c.hooks, project, ev) {
		commands = append(commands, p.Command)
	}
	return commands, c.Dir(project)
}

func (c *eventCommands) Allow(ev *sessions.Event) { c.Runner.Allow(ev.Number) }
