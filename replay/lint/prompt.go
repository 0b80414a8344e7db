package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func (c *checker) contexts(llm *engine.LLM) {
	for _, context := range llm.Contexts {
		slot := context.Describe()
		var flaws []flaw
		switch context := context.(type) {
		case contexts.Introduced:
			flaws = append(c.replacedFlaws(slot), c.queryFlaws(context.Query, "")...)
		case contexts.BeforeEdit:
			flaws = c.replacedFlaws(slot)
		case contexts.AfterEdit:
			flaws = c.callFlaws("an edit", "Edit", "MultiEdit", "Write", "NotebookEdit")
		case contexts.UserMessages:
			flaws = messagesFlaws(context, llm.MaxContext)
		case contexts.WorkflowScriptSource:
			flaws = append(c.callFlaws("a Workflow call", "Workflow"), scriptFlaws(llm.MaxContext)...)
		}
		for _, f := range flaws {
			where := "<" + slot.Tag + ">"
			if slot.Required {
				where = "the required " + where
			}
			c.report(f.total && slot.Required, fmt.Sprintf("In %s, %s", where, f.cause), f.fix)
		}
	}
}

// callFlaws checks a context that has text only at a call of one of these tools.
func (c *checker) callFlaws(what string, tools ...string) []flaw {
	cause := "there is text only at " + what
	switch {
	case !slices.ContainsFunc(c.hook.Events, sessions.IsToolEvent):
		return []flaw{{true, fmt.Sprintf("%s, and %s has no tool call.", cause, strings.Join(c.hook.Events, " or ")),
			"Listen to PreToolUse, or leave this context out."}}
	case !c.admitsAny(tools...):
		return []flaw{{true, cause + ", and the hook's conditions admit none.",
			fmt.Sprintf("Admit %s, or leave this context out.", strings.Join(tools, " or "))}}
	}
	return nil
}

func (c *checker) admitsAny(tools ...string) bool {
	return slices.ContainsFunc(tools, func(tool string) bool { return c.admits(callOf(tool)) })
}

// replacedFlaws checks a context that needs the text that an edit replaces.
func (c *checker) replacedFlaws(slot contexts.Slot) []flaw {
	if flaws := c.callFlaws("an edit", "Edit", "MultiEdit", "Write"); flaws != nil {
		return flaws
	}
	if !slot.Required || c.hook.Listens(sessions.PreToolUse) || !c.admitsAny("Write") {
		return nil
	}
	return []flaw{{
		!c.admitsAny("Edit", "MultiEdit"),
		fmt.Sprintf("a Write is never seen at %s: what it replaces is known only at PreToolUse.",
			strings.Join(c.hook.Events, " or ")),
		"Listen to PreToolUse.",
	}}
}

// messagesFlaws finds a budget too small for the user's prompts at their longest. The clip would then cut the newest,
// which comes last.
func messagesFlaws(m contexts.UserMessages, budget int) []flaw {
	const frame = len("\n\n[recent -1]\n") + len("_(+9999ch)") // a prompt's label and its clip marker
	prompts := m.Last + 1
	needed := prompts * (m.PerMessage + frame)
	if m.Last == 0 || needed-frame <= budget {
		return nil
	}
	return []flaw{{
		cause: fmt.Sprintf("%d user prompts of up to %d characters can exceed max_context, %d, "+
			"and the clip then cuts off the newest.", prompts, m.PerMessage, budget),
		fix: fmt.Sprintf("Raise max_context to %d, or lower last or per_message.", (needed+99)/100*100),
	}}
}

func scriptFlaws(budget int) []flaw {
	if budget > contexts.DefaultMaxLen {
		return nil
	}
	return []flaw{{
		cause: fmt.Sprintf("max_context, %d, cuts off most of a script, for which this context allows %d characters.",
			budget, contexts.WorkflowScriptCap),
		fix: fmt.Sprintf("Set max_context to %d.", contexts.WorkflowScriptCap+contexts.PinExcerptCap),
	}}
}

func (c *checker) template(llm *engine.LLM) {
	fields := []string{"reasoning", "fire"}
	if llm.Blocks {
		fields[1] = "block"
	}
	names := contexts.Placeholders(llm.Template)
	for _, name := range names {
		if !slices.Contains(fields, name) {
			fix := fmt.Sprintf("Remove it: the placeholders are `{%s}` and `{%s}`.", fields[0], fields[1])
			if meant := display.LikelyName(name, fields); meant != "" {
				fix = fmt.Sprintf("Write `{%s}`.", meant)
			}
			c.report(true, fmt.Sprintf("The verdict has no field for the message's `{%s}`, "+
				"so the hook fails whenever it would fire.", name), fix)
		}
	}
	for _, literal := range []string{"{{reasoning}}", "${reasoning}", "{ reasoning }", "{r.reasoning}"} {
		if strings.Contains(llm.Template, literal) && !slices.Contains(names, "reasoning") {
			c.report(false, fmt.Sprintf("The message's `%s` is no placeholder, and reaches the agent as it stands.",
				literal), "Write `{reasoning}`.")
		}
	}
}
