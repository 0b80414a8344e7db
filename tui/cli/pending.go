package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// withoutNames is the flags apart from --fire and --pass, which may name a hook that is still being imported.
func (sc *screen) withoutNames() *replayFlags {
	f := *sc.replayFlags
	f.fire, f.pass = nil, nil
	return &f
}

// putOff says what --verdict ask and --run-commands will do once the Python hooks are imported, and takes any yes for
// that now, while the terminal is still the shell's. The hooks are those that have loaded.
func (sc *screen) putOff(cmd *cobra.Command, open opener, hooks []*replay.Hook) (opener, error) {
	if sc.verdicts == replay.VerdictsAsk {
		notice(cmd.ErrOrStderr(), "--verdict ask: the calls follow the import of the Python hooks; --max-calls is %d",
			sc.maxCalls)
	}
	if !sc.runCommands {
		return open, nil
	}
	return sc.withoutNames().openEarly(open, hooks, func(s *sessions.Session, _ replay.Options) error {
		if _, only, _ := findNamed(s, hooks, "", sc.hook); only != nil {
			hooks = []*replay.Hook{only}
		} else if sc.hook != "" {
			hooks = nil // it is a Python hook, or complete will refuse the name
		}
		agreed, err := sc.agree(cmd, sc.runner, s, hooks, s.Events(), true)
		if agreed {
			sc.agreed = hooks
		}
		return err
	})
}

// complete does what putOff has put off. It is the workspace's Complete.
func (sc *screen) complete(
	ctx context.Context, s *sessions.Session, hooks []*replay.Hook,
) (o replay.Options, notices []string, err error) {
	_, only, err := findNamed(s, hooks, "", sc.hook)
	if err == nil {
		o, err = sc.options(s, hooks)
	}
	if err != nil {
		return o, nil, err
	}
	unlisted := func(h *replay.Hook) bool {
		same := func(listed *replay.Hook) bool { return listed.Source == h.Source && listed.Summary == h.Summary }
		return only != nil && h != only || !slices.ContainsFunc(sc.agreed, same)
	}
	if len(sc.agreed) > 0 {
		sc.runner.Allow(slices.DeleteFunc(slices.Clone(hooks), unlisted), s.Events()...)
	}
	if sc.verdicts == replay.VerdictsAsk {
		o, err = sc.askFirst(ctx, func(text string) { notices = append(notices, text) }, s, hooks, o, sc.event, sc.hook)
	}
	if ctx.Err() != nil {
		return o, notices, nil // the user cancelled the calls, and goes on without their answers
	}
	return o, notices, err
}
