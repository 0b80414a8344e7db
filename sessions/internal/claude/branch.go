package claude

import (
	"sort"

	"github.com/hooktui/hooktui/sessions/internal/core"
)

// branchAt is the git branch that the records near an event name. A subagent may be in a worktree of its own, so the
// main thread's last event answers for it.
func (s *session) branchAt(at *core.Event) string {
	const reach = 10 // some kinds of record name no branch
	n := max(min(at.Number, len(s.events)), 1)
	for n > 1 && s.events[n-1].AgentID != "" {
		n--
	}
	ix := s.main.ix
	own := sort.Search(len(ix.lines), func(i int) bool { return int(ix.lines[i].number) >= s.events[n-1].Line })
	for step := range 2 * reach {
		i := own - step
		if step >= reach {
			i = own + step - reach + 1
		}
		if i < 0 || i >= len(ix.lines) {
			continue
		}
		if branch := ix.lines[i].Read(ix.file).Get("gitBranch").Str(); branch != "" {
			return branch
		}
	}
	return ""
}
