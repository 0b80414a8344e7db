package settings

import (
	"path"
	"strings"

	"github.com/hooktui/hooktui/replay"
)

// RecordedAs is the text by which the client's records name a hook. It is "" for a hook that no settings declare.
func RecordedAs(hook *replay.Hook) string {
	if h := handlerOf(hook); h != nil {
		return h.shown()
	}
	return ""
}

// GoesBy reports whether a recorded command is one of the hook's spellings, such as its status message.
func GoesBy(hook *replay.Hook, command string) bool {
	h := handlerOf(hook)
	return h != nil && h.goesBy(command)
}

// FillsIn reports whether a recorded command is another one, written, with the folder of some plugin in place of
// ${CLAUDE_PLUGIN_ROOT}. It needs no settings.
func FillsIn(command, written string) bool {
	const variable = "${CLAUDE_PLUGIN_ROOT}"
	before, after, ok := strings.Cut(written, variable)
	between, _, _ := strings.Cut(after, variable)
	rest, starts := strings.CutPrefix(command, before)
	if !ok || !starts {
		return false
	}
	for end := range min(len(rest), 1024) + 1 {
		root := rest[:end]
		if strings.HasPrefix(rest[end:], between) && strings.Contains(root, "plugins") &&
			strings.ReplaceAll(written, variable, root) == command {
			return true
		}
	}
	return false
}

// ScriptName is the file name of the first script that a recorded command runs, such as lint.sh, or "" if it has none.
func ScriptName(command string) string {
	h := &handler{place: &place{}, kind: kindCommand, text: strings.ReplaceAll(command, `\`, "/")}
	for _, argv := range h.commands() {
		if script, ok := scriptOf(argv); ok {
			return path.Base(script.text)
		}
	}
	return ""
}
