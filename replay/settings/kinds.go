package settings

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/sessions"
)

// refusal says why the client does not run a handler of this type at its event, or is nil.
func (h *handler) refusal() error {
	withModel := []string{
		sessions.Stop, sessions.SubagentStop, sessions.UserPromptSubmit, "UserPromptExpansion", "PostToolBatch",
		"TaskCreated", "TaskCompleted", "TeammateIdle",
	}
	refused := h.kind == kindHTTP && (h.event == sessions.SessionStart || h.event == "Setup")
	if h.AsksModel() {
		refused = !isToolEvent(h.event) && !slices.Contains(withModel, h.event)
	}
	if !refused {
		return nil
	}
	return fmt.Errorf("%s-type hooks are not supported for %s events", h.kind, h.event)
}
