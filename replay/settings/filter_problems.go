package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/settings/internal/filter"
	"github.com/hooktui/hooktui/sessions"
)

func matches(m *protocol.Matcher, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		ok, err := m.Match(name)
		return ok || err != nil
	})
}

// looseList matches names that each have a comma or a space beside them, such as `Edit, Write`.
var looseList = regexp.MustCompile(`^\w+(( *, *| +| +\| +)\w+)+$`)

var emptyAlternative = regexp.MustCompile(`(^|[|(])\||\|($|\))`)

// ignoresMatchers are the events at which the clients are known to ignore a matcher.
var ignoresMatchers = []string{
	sessions.Stop, sessions.UserPromptSubmit, sessions.PostToolBatch, sessions.TaskCreated, sessions.TaskCompleted,
	sessions.CwdChanged, sessions.MessageDisplay,
}

func (h *handler) matcherProblems() []replay.Problem {
	event, m, traits := h.Event, h.Matcher, h.client.Traits()
	field, values := h.client.MatchedField(event)
	switch {
	case m.All() || m.Pattern == ".*":
		return nil
	case slices.Contains(ignoresMatchers, event):
		return doubtful("Remove it, and test the payload in the hook.",
			"The client ignores the matcher `%s` on %s, so the hook runs every time.", m.Pattern, event)
	case field == "":
		return nil
	case field == protocol.ToolName && m.Names == nil:
		if problems := h.ruleAsMatcher(m); problems != nil {
			return problems
		}
	}
	switch {
	case m.Err != nil:
		return dead("Correct it: a wildcard is `.*`, and a literal bracket needs a backslash.",
			"The matcher `%s` is not a valid %s regex (%s), so it matches nothing.",
			m.Pattern, traits.Regex, strings.TrimPrefix(m.Err.Error(), "error parsing regexp: "))
	case m.Names == nil && emptyAlternative.MatchString(m.Pattern) && matches(m, "\x00"):
		return doubtful("Write the names alone, such as `Edit|Write`, and test a call's input "+traits.TestInput+".",
			"The matcher `%s` is read as a regex, and has an empty alternative (as between the bars of `||`). "+
				"So it matches every %s.", m.Pattern, strings.TrimSuffix(field, "_name"))
	case values != nil && !matches(m, values...):
		return dead("Use "+strings.Join(values, ", ")+", or no matcher.",
			"On %s the matcher is tested on `%s`, which `%s` never matches.", event, field, m.Pattern)
	case field != protocol.ToolName:
		return nil
	case m.Names != nil:
		return h.nameListProblems(m)
	case looseList.MatchString(m.Pattern) && !matches(m, h.client.Tools()...):
		names := strings.FieldsFunc(m.Pattern, func(r rune) bool { return strings.ContainsRune(" ,|", r) })
		return dead("Write `"+strings.Join(names, "|")+"`.",
			"With a comma or a space, `%s` is read as a regex that no tool's name fits.", m.Pattern)
	case !matches(m, h.client.Tools()...) && !strings.Contains(m.Pattern, "mcp") && !strings.Contains(m.Pattern, "__"):
		return doubtful("Match the tool's name, with its case, and test its input "+traits.TestInput+".",
			"The regex `%s` matches none of the client's own tools; it is tested on the tool's name alone.", m.Pattern)
	}
	return nil
}

// ruleAsMatcher finds a permission rule, such as `Bash(git *)`, that was written as a matcher or as one of its
// alternatives.
func (h *handler) ruleAsMatcher(m *protocol.Matcher) []replay.Problem {
	for _, part := range append(strings.Split(m.Pattern, "|"), m.Pattern) {
		rule := filter.ParseRule(strings.TrimSpace(part))
		if rule.Tool == rule.Text || !slices.Contains(h.client.Tools(), rule.Tool) {
			continue
		}
		alone := h.client.Matcher(rule.Text)
		if matches(alone, h.client.Tools()...) {
			continue
		}
		fix := fmt.Sprintf(`Write "matcher": %q, and "if": %q on the handler.`, rule.Tool, rule.Text)
		if !h.client.Traits().HasIf {
			fix = fmt.Sprintf("Match `%s`, and test its input %s.", rule.Tool, h.client.Traits().TestInput)
		}
		problems := dead(fix,
			"`%s` is a permission rule, but a matcher is a regex that is tested on the tool's name alone, "+
				"so it never matches.", rule.Text)
		if matches(m, h.client.Tools()...) {
			return soften(problems)
		}
		return problems
	}
	return nil
}

func (h *handler) nameListProblems(m *protocol.Matcher) (problems []replay.Problem) {
	if len(m.Names) == 0 {
		return dead("Leave it out to match every tool.", "The matcher `%s` names no tool.", m.Pattern)
	}
	alive := false
	for _, name := range m.Names {
		if other := h.client.InPlaceOf(name); other != "" && matches(m, other) { // as in a file for two clients
			continue
		}
		found := h.toolNameProblems(name)
		alive = alive || found == nil || !found[0].Dead
		problems = append(problems, found...)
	}
	if alive {
		return soften(problems)
	}
	return problems
}

// toolNameProblems checks a name that the client compares whole.
func (h *handler) toolNameProblems(name string) []replay.Problem {
	tools := h.client.Tools()
	nearest := display.NearestName(name, tools)
	switch {
	case name == nearest || strings.HasPrefix(name, "mcp__") && strings.Count(name, "__") > 1:
		return nil
	case h.client.InPlaceOf(name) != "":
		return dead("Write `"+h.client.InPlaceOf(name)+"`.",
			"The hooks of %s never see a tool named `%s`.", h.client.Traits().Title, name)
	case strings.EqualFold(name, nearest):
		return dead("Write `"+nearest+"`.", "No tool is named `%s`: names are compared with their case.", name)
	case strings.Contains(name, " "):
		return dead("Write `"+strings.Join(strings.Fields(name), "|")+"`.",
			"`%s` is taken as one name, since a space does not part names.", name)
	case strings.HasPrefix(name, "mcp__"):
		return dead("Use the matcher `"+strings.TrimSuffix(name, "__")+"__.*`.",
			"`%s` names a server and no tool, and a plain name is compared whole.", name)
	}
	meant := "the tool's exact name"
	if likely := display.LikelyName(name, tools); likely != "" {
		meant = "`" + likely + "`"
	}
	return doubtful("Write "+meant+", or for an MCP tool its whole name, mcp__server__tool.",
		"No known tool is named `%s`, and a plain name is compared whole.", name)
}

func (h *handler) ruleProblems() []replay.Problem {
	event, m, rule := h.Event, h.Matcher, h.rule
	switch {
	case rule.Text == "":
		return nil
	case !h.onTools():
		return dead("Remove `if`, and test the payload in the hook.",
			"`if` needs a tool call, so on %s the handler never runs.", event)
	case strings.ContainsAny(rule.Tool, "|,&") || h.joinsRules(rule.Content):
		return dead("Give each rule a handler of its own, or list the tools in the matcher.",
			"`if` takes one rule, so `%s` is not read as several.", rule.Text)
	case strings.ContainsAny(rule.Tool, " ()*.="):
		return dead("Write Tool or Tool(pattern), such as `Bash(git *)`.",
			"`%s` is not a permission rule, so it matches nothing.", rule.Text)
	}
	if problems := h.toolNameProblems(rule.Tool); problems != nil {
		return problems
	}
	switch {
	case matches(m, h.client.Tools()...) && !matches(m, rule.Tool) && !slices.ContainsFunc(m.Names, rule.Names):
		return dead("Make the two name the same tool.",
			"`if` is for `%s`, which the matcher `%s` never lets through.", rule.Tool, m.Pattern)
	case rule.OnFiles() && strings.Contains(rule.Content, "{") && strings.Contains(rule.Content, ","):
		return dead("Give each pattern a handler of its own.",
			"Braces are plain characters in `%s`, as in a .gitignore.", rule.Text)
	case rule.Tool == "Edit" && slices.Contains(m.Names, "Write"):
		return doubtful("Add a handler with `Write"+strings.TrimPrefix(rule.Text, "Edit")+"`.",
			"The matcher lets Write through, but `%s` matches Edit alone.", rule.Text)
	}
	return nil
}

// joinsRules reports whether the content of a rule runs on into another, as in Bash(a)|Bash(b).
func (h *handler) joinsRules(content string) bool {
	_, rest, _ := strings.Cut(content, ")")
	tool, _, opens := strings.Cut(strings.TrimLeft(strings.TrimPrefix(rest, " or"), " |,&"), "(")
	return opens && slices.Contains(h.client.Tools(), tool)
}
