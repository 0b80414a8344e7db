package effects

import (
	"slices"
	"strings"
)

// readingVerbs start the names of MCP tools that leave files alone, such as mcp__github__list_issues.
var readingVerbs = []string{"get", "list", "read", "search", "find", "query", "fetch", "view", "describe", "resolve"}

// MayWrite reports whether a tool that names no file can change files, going by its name.
func MayWrite(tool string) bool {
	action, mcp := strings.CutPrefix(strings.ToLower(tool), "mcp__")
	_, action, _ = strings.Cut(action, "__")
	reads := slices.ContainsFunc(readingVerbs, func(verb string) bool { return strings.HasPrefix(action, verb) })
	return tool == "PowerShell" || mcp && (!reads || strings.Contains(action, "replace"))
}
