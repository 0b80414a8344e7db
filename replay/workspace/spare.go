package workspace

import (
	"slices"

	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

const recordOnly = "no hooks were found, so this is only what the transcript recorded; " +
	"name the session's project with --project, or try --hooks examples"

// fitted is the set to replay a session with. A spare set gives up its hooks where a recorded run did more than
// succeed, since they would crowd that out.
func (h *HookSet) fitted(s *sessions.Session) *HookSet {
	hasRuns := func(ev *sessions.Event) bool { return slices.ContainsFunc(ev.Recorded(), isWorthShowing) }
	if !h.Spare || !slices.ContainsFunc(s.Events(), hasRuns) {
		return h
	}
	bare := *h
	bare.Hooks, bare.Examples, bare.Export.Hooks = nil, false, nil
	bare.Notices = func(*sessions.Session) []string { return []string{recordOnly} }
	return &bare
}

func isWorthShowing(run sessions.HookRun) bool {
	return run.Command != settings.BuiltIn && run.Outcome != sessions.RunStarted && run.Outcome != sessions.RunSuccess
}
