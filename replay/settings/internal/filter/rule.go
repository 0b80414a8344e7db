// Package filter tests a call against a handler's `if` rule.
package filter

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// Rule is a handler's `if`: one permission rule, such as Bash(git *).
type Rule struct {
	Text string
	// Tool is the name before the parentheses, and Content what is between them: "" for any call of the tool.
	Tool, Content string
	// Aliases, if set, are the further names by which a rule may name a tool.
	Aliases func(tool string) []string
}

// ParseRule reads a rule. Text that is not Tool(content) is all taken as a tool's name, as the client takes it.
func ParseRule(text string) Rule {
	tool, rest, opened := strings.Cut(text, "(")
	content, closed := strings.CutSuffix(rest, ")")
	if !opened || !closed || tool == "" {
		return Rule{Text: text, Tool: text}
	}
	if content == "*" {
		content = ""
	}
	return Rule{Text: text, Tool: tool, Content: strings.NewReplacer(`\(`, "(", `\)`, ")").Replace(content)}
}

// OnFiles reports whether the content is a pattern for a path.
func (r Rule) OnFiles() bool {
	return r.Tool == "Read" || r.Tool == "Edit" || r.Tool == "Write" ||
		r.Tool == "MultiEdit" || r.Tool == "NotebookEdit"
}

// Names reports whether the rule is about that tool.
func (r Rule) Names(tool string) bool {
	return r.Tool == tool || r.Aliases != nil && slices.Contains(r.Aliases(tool), r.Tool)
}

// Check tests a tool event. An error says why the client's answer cannot be known.
func (r Rule) Check(ev *sessions.Event) (engine.Finding, error) {
	switch {
	case !r.Names(ev.Tool):
		return found(false, "`%s` is for the tool `%s`, and this call is to `%s`", r.Text, r.Tool, ev.Tool)
	case r.Content == "":
		return found(true, "`%s` matches every call to `%s`", r.Text, ev.Tool)
	case r.Tool == "Bash":
		return r.checkCommand(ev.Call().Command)
	case r.OnFiles():
		return r.checkPath(ev)
	}
	return engine.Finding{}, fmt.Errorf("how the client tests `%s` on a call to `%s` is not known", r.Content, ev.Tool)
}

func found(holds bool, format string, args ...any) (engine.Finding, error) {
	return engine.Finding{Holds: holds, Detail: lazy.Sprintf(format, args...)}, nil
}

func brief(text string) string { return display.Brief(text, 120) }

func (r Rule) checkPath(ev *sessions.Event) (engine.Finding, error) {
	file, base, pattern := ev.Path(), ev.Field("cwd"), strings.TrimPrefix(r.Content, "./")
	if fits(r.Content, file) {
		return found(true, "`%s` matches %s", r.Text, brief(file))
	}
	if strings.HasPrefix(pattern, "/") && ev.Root() != "" {
		base = ev.Root()
	}
	if strings.Contains(base, `:\`) {
		file, base = windowsPath(file), windowsPath(base)
	}
	if !path.IsAbs(file) {
		file = path.Join(base, file)
	}
	switch {
	case strings.HasPrefix(pattern, "//"):
		base, pattern = "/", pattern[1:]
	case strings.HasPrefix(pattern, "~/"):
		base, pattern = homeOf(base), pattern[1:]
		if base == "" {
			return engine.Finding{}, fmt.Errorf("the transcript does not say which folder `~` in `%s` was", r.Text)
		}
	}
	relative, inside := strings.CutPrefix(path.Clean(file), strings.TrimSuffix(base, "/")+"/")
	switch {
	case !inside:
		return found(false, "`%s` starts from %s, and %s lies outside that", r.Text, base, brief(file))
	case ignores(pattern, relative):
		return found(true, "`%s` matches %s", r.Text, brief(relative))
	}
	return found(false, "`%s` does not match %s, the file's path from %s", r.Text, brief(relative), base)
}

// windowsPath writes C:\a as /c/a, the form that rules use.
func windowsPath(p string) string {
	if drive, rest, ok := strings.Cut(p, `:\`); ok {
		p = "/" + strings.ToLower(drive) + "/" + rest
	}
	return strings.ReplaceAll(p, `\`, "/")
}

// homeOf is the home folder in which dir lies, or "".
func homeOf(dir string) string {
	parts := strings.Split(dir, "/")
	switch {
	case len(parts) > 1 && parts[1] == "root":
		return "/root"
	case len(parts) > 2 && (parts[1] == "home" || parts[1] == "Users"):
		return strings.Join(parts[:3], "/")
	}
	return ""
}

// ignores reports whether a line of a .gitignore would take in the file.
func ignores(pattern, file string) bool {
	pattern, foldersOnly := strings.CutSuffix(strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern), "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern, file = strings.ToLower(strings.TrimPrefix(pattern, "/")), strings.ToLower(file)
	return !foldersOnly && doublestar.MatchUnvalidated(pattern, file) ||
		doublestar.MatchUnvalidated(pattern+"/**/*", file)
}
