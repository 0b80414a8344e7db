package inline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// strongestFirst orders what hooks can come to. A crash outranks all but a block, since the hook that crashed might
// have blocked.
var strongestFirst = []string{
	replay.Block, engine.ExpectError, replay.Ask, replay.Rewrite, replay.Allow, replay.Warn, replay.Notify,
	engine.ExpectNone,
}

// ReplyOf is what a decision comes to in the words of a test: an action, "error" or "none". The text is what an
// expectation's pattern is looked for in.
func ReplyOf(d *replay.Decision) (reply, text string) {
	rewritten := d.UpdatedInput + d.UpdatedOutput
	switch {
	case d.Outcome == replay.Error:
		return engine.ExpectError, d.Detail
	case d.Outcome != replay.Fired:
		return engine.ExpectNone, ""
	case d.Late: // the event did not wait for it
		return replay.Warn, cmp.Or(d.Message, d.Context)
	case rewritten != "" && d.Action != replay.Block && d.Action != replay.Ask:
		return replay.Rewrite, rewritten
	}
	return d.Action, d.Message
}

// combined is the strongest of the replies, and the texts of the hooks that gave it.
func combined(decisions []replay.Decision) (strongest string, texts []string) {
	for _, strongest := range strongestFirst {
		for i := range decisions {
			if reply, text := ReplyOf(&decisions[i]); reply == strongest {
				texts = append(texts, text)
			}
		}
		if texts != nil {
			return strongest, texts
		}
	}
	return engine.ExpectNone, []string{""}
}

// warnings are the texts that the hooks add for the model or show to the person, whatever else they reply.
func warnings(decisions []replay.Decision) (texts []string) {
	for i, d := range decisions {
		if reply, text := ReplyOf(&decisions[i]); reply == replay.Warn {
			texts = append(texts, text)
		} else if text := strings.TrimSpace(d.Context + "\n" + d.ForPerson); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// judge compares what the hooks did together with what a test at the top of a file expects.
func judge(t engine.Test, decisions []replay.Decision) (status, reason string) {
	got, texts := combined(decisions)
	for _, d := range decisions {
		switch {
		case d.Outcome != replay.Unknown || got == replay.Block:
		case d.Hook.Kind == protocol.KindCommand: // a test that could not run its script must not leave a build green
			return Error, fmt.Sprintf("%s: %s", d.Hook.Name, d.Detail)
		default:
			return Skip, fmt.Sprintf("%s: %s", d.Hook.Name, d.Detail)
		}
	}
	silent := got == engine.ExpectNone
	letsThrough := silent || got == replay.Allow || got == replay.Notify
	canAsk := slices.ContainsFunc(decisions, func(d replay.Decision) bool { return d.Hook.Standalone })
	switch {
	case t.Expect == replay.Warn && (letsThrough || got == replay.Warn) && warnings(decisions) != nil:
		texts = warnings(decisions)
	case t.Expect == got:
	case t.Expect == replay.Allow && letsThrough && !t.Explicit:
	case t.Expect == replay.Ask && silent && len(decisions) > 0 && !canAsk: // as in an inline test
	case got == engine.ExpectError:
		return Error, fmt.Sprintf("Expected %s, but the hook %s", condition.ClassName(t.Expect), texts[0])
	default:
		return Fail, fmt.Sprintf("Expected %s, got %s", condition.ClassName(t.Expect), condition.ClassName(got))
	}
	return match(t.Pattern, texts)
}

// match passes if any of the texts has the pattern.
func match(pattern string, texts []string) (status, reason string) {
	re, err := pyregex.Compile(pattern, 0)
	if err != nil {
		return Error, err.Error()
	}
	for _, text := range texts {
		found, err := re.Search(text)
		if err != nil {
			return Error, err.Error()
		}
		if found != nil {
			return Pass, ""
		}
	}
	return Fail, fmt.Sprintf("Message %s does not match %s", py.Repr(strings.Join(texts, "\n")), py.Repr(pattern))
}

// account says what each hook did.
func account(decisions []replay.Decision) string {
	const longest = 300
	var parts []string
	for i, d := range decisions {
		did := "let the event through"
		switch reply, text := ReplyOf(&decisions[i]); {
		case d.Outcome == replay.Skipped:
			did = fmt.Sprintf("was skipped by %s, which counts as no reply: %s", d.Reason, d.Detail)
		case d.Outcome == replay.Unknown:
			did = "cannot be decided: " + d.Detail
		case reply != engine.ExpectNone:
			did = strings.TrimSuffix(fmt.Sprintf("gave %s: %s", reply, display.Brief(text, longest)), ": ")
		case d.Run != nil:
			did = fmt.Sprintf("exited with status %d (%s)", d.Run.ExitCode, d.Run.Effect)
			if printed := strings.TrimSpace(d.Run.Stdout + "\n" + d.Run.Stderr); printed != "" {
				did += " and printed: " + display.Brief(printed, longest)
			}
		}
		parts = append(parts, d.Hook.Name+" "+did)
	}
	return strings.Join(parts, "; ")
}
