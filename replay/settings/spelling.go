package settings

import (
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

// PluginRoot is the folder that a recorded command has where another, written, has ${CLAUDE_PLUGIN_ROOT}. It is "" if
// the two differ in any other way. It needs no settings.
func PluginRoot(command, written string) string {
	variable := pluginRootWord()
	start, times := strings.Index(written, variable), strings.Count(written, variable)
	if times == 0 {
		return ""
	}
	end := start + len(variable) + (len(command)-len(written))/times
	if end <= start || end > len(command) || strings.ReplaceAll(written, variable, command[start:end]) != command {
		return ""
	}
	if root := command[start:end]; !strings.Contains(root, "$") && !strings.HasSuffix(root, pluginTraits().Folder) {
		return root
	}
	return ""
}

// ScriptName is the file name of the first script that a recorded command runs, such as lint.sh, or "" if it has none.
func ScriptName(command string) string {
	return scriptName(recordedCommand(strings.ReplaceAll(command, `\`, "/")).commands())
}
