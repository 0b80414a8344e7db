package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// commandFlags say whether to run the command hooks of settings, and how to confine them.
type commandFlags struct {
	runCommands bool
	sandbox     sandbox.Mode
}

func (f *commandFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.runCommands, "run-commands", false,
		"run the command hooks of settings, in a sandbox, on a copy of the project as it was")
	sandboxFlag(cmd, &f.sandbox)
}

func sandboxFlag(cmd *cobra.Command, mode *sandbox.Mode) {
	cmd.Flags().Var(mode, "sandbox", "how commands are confined: network allows the network, and off confines nothing")
	modes := cobra.FixedCompletions([]string{"on", "network", "off"}, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("sandbox", modes) // the flag exists
}

// allowPrinted allows the commands of what will be printed: all, or those of one event or one hook.
func (f *engineFlags) allowPrinted(cmd *cobra.Command, r *replayed, event, hook string) error {
	if !f.runCommands {
		return nil
	}
	events, hooks, err := narrow(r.Session(), r.hooks(), event, hook)
	if err != nil {
		return err
	}
	return f.allowCommands(cmd, r.runner, r.Session(), hooks, events)
}

// allowShown allows every command before the screen opens. That takes the session, so it returns an opener for the same
// one.
func (f *replayFlags) allowShown(
	cmd *cobra.Command, open opener, runner *settings.Runner, hooks []*replay.Hook,
) (opener, error) {
	if !f.runCommands {
		return open, nil
	}
	return f.openEarly(open, hooks, func(s *sessions.Session, _ replay.Options) error {
		events, chosen, err := narrow(s, hooks, "", f.hook)
		if err != nil {
			return err
		}
		return f.allowCommands(cmd, runner, s, chosen, events)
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

// allowCommands says what will run, and lets it.
func (f *engineFlags) allowCommands(
	cmd *cobra.Command, runner *settings.Runner, s *sessions.Session, hooks []*replay.Hook, events []*sessions.Event,
) error {
	agreed, err := f.agree(cmd, runner, s, hooks, events, false)
	if agreed {
		runner.Allow(hooks, events...)
	}
	return err
}

// agree says what will run, and reports whether it may. With pending, Python hooks are still to be imported.
func (f *engineFlags) agree(
	cmd *cobra.Command, runner *settings.Runner, s *sessions.Session, hooks []*replay.Hook, events []*sessions.Event,
	pending bool,
) (bool, error) {
	var list []string
	for _, p := range runner.Plan(hooks, events...) {
		list = append(list,
			fmt.Sprintf("%6d × %s  (%s)", p.Runs, display.Line(p.Command), display.Line(p.Hook.Source.String())))
	}
	if f.bundle != nil && len(f.paths) == 0 {
		notice(cmd.ErrOrStderr(), "--run-commands: a bundle's own command is never run; name your hooks with --hooks")
		return false, nil
	}
	if list = append(list, pythonPrograms(hooks, pending)...); len(list) == 0 {
		notice(cmd.ErrOrStderr(), "--run-commands: there is no command to run")
		return false, nil
	}
	foreign := ""
	if f.bundle != nil || !f.isOwn(s.Path(), s.Root()) {
		foreign = cmp.Or(f.bundlePath, s.Path(), "this session")
	}
	err := f.consent(cmd, list, foreign)
	return err == nil, err
}

// allowOver says what will run over a batch, and lets it. It asks on terminal, which a progress bar may have replaced.
func (f *commandFlags) allowOver(
	cmd *cobra.Command, terminal io.Writer, b *history.Batch, in *hookFlags, hooks []*replay.Hook, s *history.Selection,
) error {
	if !f.runCommands {
		return nil
	}
	defer cmd.SetErr(cmd.ErrOrStderr())
	cmd.SetErr(terminal)
	var list []string
	listed := map[string]bool{}
	for _, h := range hooks {
		if h.Kind == "command" && (s.Only == nil || slices.Contains(s.Only, h)) && !listed[h.Summary] {
			listed[h.Summary] = true
			list = append(list, fmt.Sprintf("  %s  (%s)", display.Line(h.Summary), display.Line(h.Source.String())))
		}
	}
	list = append(list, pythonPrograms(hooks, false)...)
	if len(list) == 0 {
		notice(cmd.ErrOrStderr(), "--run-commands: there is no command to run")
		return nil
	}
	foreign := ""
	if f.sandbox != sandbox.On {
		if i := slices.IndexFunc(b.Sources, in.isForeign); i >= 0 {
			foreign = b.Sources[i].Path
		}
	}
	s.RunCommands, s.Sandbox = true, f.sandbox
	return f.consent(cmd, list, foreign)
}
