package settings

import (
	"encoding/json"
	"strings"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/sessions"
)

// The keys under which [handler.Alone] stores whose hook it is, and why the client does not start it.
const (
	clientKey = "hooktuiClient"
	offKey    = "hooktuiOff"
)

// Alone is a settings file that declares this hook and holds nothing else: no environment, headers or permissions.
// A bundle of that event stores it as the hook's source.
func (h *handler) Alone(ev *sessions.Event) string {
	type object = map[string]any
	entry := object{"type": h.Kind}
	switch h.Kind {
	case protocol.KindCommand:
		entry["command"] = h.Text
		if h.Args != nil {
			entry["args"] = h.Args
		}
	case protocol.KindHTTP:
		entry["url"] = h.Text
	case protocol.KindMCP:
		entry["server"], entry["tool"], _ = strings.Cut(h.Text, "/")
	default:
		entry["prompt"] = h.Text
		if h.Model != "" {
			entry["model"] = h.Model
		}
	}
	if h.rule.Text != "" {
		entry["if"] = h.rule.Text
	}
	// These bear on which of the recorded runs can be the hook's.
	if h.Async {
		entry["async"] = true
	}
	if h.Rewakes {
		entry["asyncRewake"] = true
	}
	if h.Status != "" {
		entry["statusMessage"] = h.Status
	}
	file := object{"hooks": object{h.Event: []object{{"matcher": h.Matcher.Pattern, "hooks": []object{entry}}}}}
	if h.client != clients.Default() {
		file[clientKey] = h.client.Traits().Name
	}
	if h.Off != "" {
		file[offKey] = h.Off
	}
	for _, c := range h.activity(ev) {
		file[keptKey] = keep(c)
	}
	data, _ := json.MarshalIndent(file, "", "  ") // it holds only text
	return string(data)
}
