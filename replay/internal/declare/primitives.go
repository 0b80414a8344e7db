package declare

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/sessions"
)

func stopEvents() []string { return []string{sessions.Stop, sessions.SubagentStop} }

func optionalCondition(n *node.Node) engine.Condition {
	if !n.Set() {
		return nil
	}
	return condition.Build(n)
}

func nudgeOrGate(f node.Fields, blocks bool) draft {
	h := &engine.Nudge{
		Message: f.Need("message").Str(""), Blocks: blocks, When: optionalCondition(f.Get("when")),
		Signals: signals(f.Get("signals")),
	}
	d := draft{prefix: "nudge", hashed: h.Message, gate: blocks}
	d.Handler, d.Summary, d.SkipPlanningAgents = h, summary(h.Message), !blocks
	switch {
	case blocks:
		d.prefix, d.Events = "gate", stopEvents()
	case h.Signals != nil:
		d.Events, d.MaxFires = []string{sessions.PostToolUse}, new(3)
	default:
		d.Events, d.MaxFires = []string{sessions.PreToolUse}, new(1)
	}
	return d
}

func fixedReply(message string, blocks bool) draft {
	d := draft{prefix: "hook", hashed: message}
	d.Handler = engine.FixedReply{Action: engine.Warn, Message: message}
	d.Summary, d.SkipPlanningAgents = summary(message), !blocks
	if blocks {
		d.Handler = engine.FixedReply{Action: engine.Block, Message: message}
	}
	return d
}

func plainHook(f node.Fields) draft {
	return fixedReply(f.Need("message").Str(""), f.Get("block").Bool(false))
}

func blockCommand(f node.Fields) draft {
	message := "BLOCKED: " + strings.TrimRight(f.Need("reason").Str(""), ".") + "."
	if hint := f.Get("hint").Str(""); hint != "" {
		message += " " + strings.TrimRight(hint, ".") + "."
	}
	d := fixedReply(message, true)
	d.Events, d.OnlyIf = []string{sessions.PreToolUse}, commandConditions(f.Need("pattern"))
	return d
}

func warnCommand(f node.Fields) draft {
	d := fixedReply(f.Need("message").Str(""), false)
	d.Events, d.OnlyIf = []string{sessions.PostToolUse}, commandConditions(f.Need("pattern"))
	return d
}

const maxAlternatives = 256

// commandConditions reads a command pattern: a regex, or a list of tokens in which a|b is either and * is any word.
func commandConditions(pattern *node.Node) []engine.Condition {
	bash := condition.New("tool", node.Text("Bash"))
	if pattern.Kind != node.List {
		return []engine.Condition{bash, condition.New("command", pattern)}
	}
	tokens := pattern.Strings()
	if slices.Contains(tokens, "*") {
		return []engine.Condition{bash, condition.New("command", node.Text(tokenRegex(tokens)))}
	}
	prefixes := [][]*node.Node{nil}
	for _, token := range tokens {
		var longer [][]*node.Node
		for _, prefix := range prefixes {
			for word := range strings.SplitSeq(token, "|") {
				longer = append(longer, append(slices.Clip(prefix), node.Text(word)))
			}
		}
		prefixes = longer
		if len(prefixes) > maxAlternatives {
			pattern.Failf("this pattern has more than %d alternatives; write it as a regex", maxAlternatives)
			return nil
		}
	}
	either := node.ListOf()
	for _, prefix := range prefixes {
		either.Items = append(either.Items,
			&node.Node{Kind: node.Native, Value: condition.New("runs", node.ListOf(prefix...))})
	}
	if len(prefixes) == 1 {
		return []engine.Condition{bash, condition.Build(either.Items[0])}
	}
	return []engine.Condition{bash, condition.New("or", either)}
}

func tokenRegex(tokens []string) string {
	parts := make([]string, len(tokens))
	for i, token := range tokens {
		words := strings.Split(token, "|")
		for j, word := range words {
			words[j] = pyregex.Escape(word)
		}
		switch {
		case token == "*":
			parts[i] = `\S+`
		case len(words) > 1:
			parts[i] = "(?:" + strings.Join(words, "|") + ")"
		default:
			parts[i] = words[0]
		}
	}
	return strings.Join(parts, `\s+`)
}
