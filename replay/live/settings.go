package live

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/sessions"
)

// What the client must allow: for any event, and for each hook that may ask the judge three times.
const (
	eventTime = 60 * time.Second
	modelTime = 3*180*time.Second + ccxTimeout + gitTimeout
)

// Settings is a client's file of hooks that runs the command at the events that the hooks listen to, and with
// everyEvent at all others but the extra ones. It leaves out the events that the client lacks.
func Settings(clientName, command string, hooks []*replay.Hook, everyEvent bool) string {
	client := clients.Named(clientName)
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(command) // a string always encodes
	var lines []string
	for _, event := range sessions.AllEventNames() {
		listeners := slices.DeleteFunc(slices.Clone(hooks), func(h *replay.Hook) bool { return !h.Listens(event) })
		if len(listeners) == 0 && (!everyEvent || sessions.IsExtra(event)) || !slices.Contains(client.Events(), event) {
			continue
		}
		timeout := eventTime
		for _, h := range listeners {
			if h.AsksModel() {
				timeout += modelTime
			}
		}
		if longest, ok := client.Traits().LongestWait[event]; ok {
			timeout = time.Duration(longest) * time.Second
		}
		lines = append(lines, fmt.Sprintf(`    %q: [{"hooks": [{"type": "command", "command": %s, "timeout": %.0f}]}]`,
			event, strings.TrimSpace(quoted.String()), timeout.Seconds()))
	}
	return "{\n  \"hooks\": {\n" + strings.Join(lines, ",\n") + "\n  }\n}\n"
}
