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

// Coverage says in a few lines which hooks the transcript recorded, and which of those the set has and lacks.
// It is "" when the transcript names none.
func (s *Set) Coverage(session *sessions.Session) string {
	dispatched := !s.Examples && slices.ContainsFunc(s.Hooks, func(h *replay.Hook) bool { return !h.Standalone })
	var loaded, missing []string
	for _, r := range settings.Coverage(session, s.Hooks) {
		line := fmt.Sprintf("%s (%s, %d×)", display.Brief(r.Command, 100), strings.Join(r.Events, ", "), r.Runs)
		switch {
		case r.Hook != nil:
			loaded = append(loaded, "  loaded: "+line)
		case r.Dispatcher && dispatched:
			loaded = append(loaded, "  loaded: "+line+", as the gate files and Python hooks")
		default:
			missing = append(missing, "  missing: "+line)
		}
	}
	lines := append(missing, loaded...)
	if len(lines) == 0 {
		return ""
	}
	if len(lines) > maxListed {
		lines = append(lines[:maxListed], fmt.Sprintf("  and %d more", len(lines)-maxListed))
	}
	return fmt.Sprintf("hooks that the transcript recorded: %d loaded, %d missing\n%s", len(loaded), len(missing),
		strings.Join(lines, "\n"))
}
