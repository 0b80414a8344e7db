package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/pyhooks"
)

// realFor says how a command has the installed captain-hook run Python hooks, by those of the flags that the command
// has. It is nil where the imitation is asked for.
func (f *hookFlags) realFor(cmd *cobra.Command) *pyhooks.Real {
	if f.upstream != replay.UpstreamAuto {
		return nil
	}
	real := &pyhooks.Real{Context: cmd.Context(), ForTests: f.purpose == hookset.ToTest, OnFailure: f.listsOnly}
	real.Programs, _ = cmd.Flags().GetBool("run-commands") // without the flag, none may start
	if flag := cmd.Flags().Lookup("sandbox"); flag != nil {
		real.Sandbox = *flag.Value.(*sandbox.Mode)
	}
	return real
}

// sayUpstream names the real release, for a command whose lines of text do not.
// The set's own notices say when the imitation is used.
func sayUpstream(cmd *cobra.Command, set *hookset.Set) {
	if set.Upstream.Real {
		notice(cmd.ErrOrStderr(), "Python hooks are decided by %s", set.Upstream)
	}
}

// pythonPrograms is the line that stands for Python hooks in a list of what --run-commands lets run.
// With pending, such hooks are still to be imported.
func pythonPrograms(hooks []*replay.Hook, pending bool) []string {
	if pending || slices.ContainsFunc(hooks, func(h *replay.Hook) bool { return h.Decider != nil }) {
		return []string{"  any program that a Python hook starts"}
	}
	return nil
}
