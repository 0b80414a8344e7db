package settings

import (
	"encoding/json"
	"strings"

	"github.com/hooktui/hooktui/sessions"
)

// Alone is a settings file that declares this hook and holds nothing else: no environment, headers or permissions.
// A bundle of that event stores it as the hook's source.
func (h *handler) Alone(ev *sessions.Event) string {
	type object = map[string]any
	entry := object{"type": h.kind}
	switch h.kind {
	case kindCommand:
		entry["command"] = h.text
		if h.args != nil {
			entry["args"] = h.args
		}
	case kindHTTP:
		entry["url"] = h.text
	case kindMCP:
		entry["server"], entry["tool"], _ = strings.Cut(h.text, "/")
	default:
		entry["prompt"] = h.text
		if h.model != "" {
			entry["model"] = h.model
		}
	}
	if h.rule.Text != "" {
		entry["if"] = h.rule.Text
	}
	file := object{"hooks": object{h.event: []object{{"matcher": h.matcher.Pattern, "hooks": []object{entry}}}}}
	if h.off.key != "" {
		file["disableAllHooks"] = true
	}
	for _, c := range h.activity(ev) {
		file[keptKey] = keep(c)
	}
	data, _ := json.MarshalIndent(file, "", "  ") // it holds only text
	return string(data)
}
