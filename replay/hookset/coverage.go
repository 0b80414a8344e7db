package hookset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// maxListed keeps a transcript with very many hooks from burying the output.
const maxListed = 20

// Coverage counts the hooks that the transcript recorded, and lists those that the set lacks.
// It is "" when the set lacks none.
func (s *Set) Coverage(session *sessions.Session) string {
	dispatched := !s.Examples && slices.ContainsFunc(s.Hooks, func(h *replay.Hook) bool { return !h.Standalone })
	recorded := settings.Coverage(session, s.Hooks)
	total := len(recorded)
	missing := slices.DeleteFunc(recorded, func(r settings.Recorded) bool {
		return r.Hook != nil || r.Dispatcher && dispatched
	})
	if len(missing) == 0 {
		return ""
	}
	text := fmt.Sprintf("hooks that the transcript recorded: %d loaded, %d missing", total-len(missing), len(missing))
	for _, r := range missing[:min(len(missing), maxListed)] {
		text += fmt.Sprintf("\n  missing: %s (%s, %d×)",
			display.Brief(r.Command, 100), strings.Join(r.Events, ", "), r.Runs)
	}
	if more := len(missing) - maxListed; more > 0 {
		text += fmt.Sprintf("\n  and %d more", more)
	}
	return text
}
