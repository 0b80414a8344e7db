package decision

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// reasonLength bounds the reason that a headline quotes.
const reasonLength = 240

// headline says in one sentence what a hook did and why, as in "diff_review was skipped: 3 of 3 fires used."
func headline(at pane.Moment, d *replay.Decision) styled.Line {
	ev, why, standing := at.Event, d.Detail, outcome.StandingOf(d)
	if i := deciding(d); i >= 0 {
		why = cmp.Or(why, d.Trace[i].Detail)
	}
	var did string
	switch {
	case standing.Basis == outcome.Silent:
		did, why = "matched, and left no record", "a hook that succeeds in silence leaves none"
	case standing.Basis == outcome.Past:
		did, why = pastDeed(ev, d)
	case d.Reason == replay.ReasonNotRun && slices.ContainsFunc(at.Result.Decisions, isUnnamed):
		did, why = "matched", "the transcript has a run here that names no hook, which may be this one's"
	case d.Reason == replay.ReasonMatcher || d.Reason == replay.ReasonIf:
		did = "did not run"
	case d.Outcome == replay.Skipped:
		did = "was skipped"
	case d.Outcome == replay.Error && strings.HasPrefix(why, "failed"):
		did, why = why, ""
	case d.Outcome == replay.Error:
		did = "failed"
	case d.Outcome == replay.Unknown:
		did = "cannot be decided here"
	case d.Verdict != nil:
		did, why = "asked the model"+occasion(d)+", and "+deedOf(ev, d).did+" on "+verdictWords(d.Verdict), ""
	default:
		did, why = deedOf(ev, d).did, cause(d)
	}
	if isUnnamed(*d) {
		return says("A hook that the transcript does not name", did, why)
	}
	return says(shortName(d.Hook), did, why)
}

func isUnnamed(d replay.Decision) bool { return playback.IsGuest(d.Hook) && d.Hook.Summary == "" }

// pastDeed is what the transcript says that a hook did, and the reason that the hook gave.
func pastDeed(ev *sessions.Event, d *replay.Decision) (did, why string) {
	run := weightiest(d.Recorded)
	did, why = run.Words(), display.Brief(run.Message, reasonLength)
	switch {
	case run.Outcome == sessions.RunBlocked && !run.TimedOut:
		did = blocking(ev).did
	case run.Outcome == sessions.RunError && ev.Name == sessions.PreToolUse:
		did += ", which does not stop a call"
		if run.ExitCode != nil && *run.ExitCode != 0 && *run.ExitCode != 2 && !run.TimedOut {
			did += " (only exit 2 does)"
		}
	case playback.MarkOf(d).Clipped:
		why = "it was too long, so the model got only a part"
	case run.Message == run.Context || run.Message == run.ForPerson || run.Outcome == sessions.RunChanged:
		why = "" // it stands in full just below
	}
	return did, why
}

// says joins a hook's name, what it did and, unless that is empty, why.
func says(name, did, why string) styled.Line {
	if why != "" {
		did += ": " + display.Uncoloured(why)
	}
	if strings.TrimRight(did, ".!?…") == did {
		did += "."
	}
	return styled.Join(styled.Brief(themes.Strong, name), styled.Space(1), sentence(themes.Plain, did))
}

// shortName leaves out the event and the file from a name such as "lint.sh:PostToolUse:local". It keeps the hash that
// tells apart hooks of one title, as in "echo:95d8".
func shortName(h *replay.Hook) string {
	if !h.Standalone {
		return h.Name
	}
	name, _, _ := strings.Cut(h.Name, ":")
	return name + nameHash.FindString(h.Name)
}

var nameHash = regexp.MustCompile(`:[0-9a-f]{4}(-\d+)?$`)

// A deed is what a hook does to an event, in two tenses: "blocked this prompt" and "block this prompt".
type deed struct{ did, do string }

// deedOf is the deed of a hook that ran to its end.
func deedOf(ev *sessions.Event, d *replay.Decision) deed {
	switch it := object(ev); {
	case d.Outcome == replay.Passed:
		return deed{"let " + it + " through", "let " + it + " through"}
	case d.EndsTurn:
		return deed{"ended the turn", "end the turn"}
	case d.Action == replay.Block:
		return blocking(ev)
	case d.Action == replay.Ask:
		return deed{"asked the person about " + it, "ask the person about " + it}
	case d.Action == replay.Rewrite:
		return deed{"rewrote " + it, "rewrite " + it}
	case d.Action == replay.Notify:
		return deed{"told the person", "tell the person"}
	case d.Action == replay.Allow:
		return deed{"allowed " + it, "allow " + it}
	}
	return deed{"added context", "add context"}
}

func blocking(ev *sessions.Event) deed {
	it := object(ev)
	switch {
	case sessions.IsStop(ev.Name):
		return deed{
			"blocked the stop, and sent the agent back to work", "block the stop, and send the agent back to work",
		}
	case ev.Name == sessions.PostToolUse || ev.Name == sessions.PostToolUseFailure:
		return deed{"objected after " + it + " had run", "object after " + it + " has run"}
	}
	return deed{"blocked " + it, "block " + it}
}

// object names an event in a sentence, as in "this Bash call".
func object(ev *sessions.Event) string {
	switch {
	case ev.Tool != "":
		return "this " + display.Brief(ev.Tool, 40) + " call"
	case ev.Name == sessions.UserPromptSubmit:
		return "this prompt"
	}
	return "this " + ev.Name
}

// occasion names what a hook found that it asked the model about, as in " about `print($$$)`: 1 new".
func occasion(d *replay.Decision) string {
	for _, step := range slices.Backward(d.Trace) {
		if strings.HasPrefix(step.Subject, "<") && step.OK == replay.Yes {
			return " about " + step.Subject + " (" + display.Brief(step.Detail, 80) + ")"
		}
	}
	return ""
}

func verdictWords(v *replay.Verdict) string {
	switch v.Origin {
	case replay.OriginModel:
		return "the model's own verdict"
	case replay.OriginRecorded:
		return "a recorded verdict"
	case replay.OriginChosen:
		return "a verdict that you chose"
	}
	return "an assumed verdict"
}

// cause is the last condition that held, which is the one that a hook's author wrote to single out the event.
func cause(d *replay.Decision) string {
	for _, step := range slices.Backward(d.Trace) {
		if step.Step == string(replay.ReasonOnlyIf) || step.Step == "signals" {
			return step.Detail
		}
	}
	return ""
}
