package bundle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// Request names the decision that [Make] is to pack: that of one hook at one event.
type Request struct {
	Session *sessions.Session
	// Engine has replayed or advanced through Event.
	Engine *replay.Engine
	Event  *sessions.Event
	Hook   *replay.Hook
	// Source is the text of the hook's file, and Version hooktui's own.
	Source, Version string
	// Scripts are the files that the hook's command runs, for the receiver to read.
	Scripts []settings.ScriptText
}

// The first try keeps enough lines whole for the usual window and for prompt_check, and outlines enough to cover most
// sessions from their start.
const firstWhole, firstReach = 50, 3000

// Make packs a decision with as little of the transcript as gives the same outcome and prompt again.
func Make(s Request) (*Bundle, error) {
	result := s.Engine.Explain(s.Event)
	at := slices.IndexFunc(result.Decisions, func(d replay.Decision) bool { return d.Hook == s.Hook })
	if at < 0 {
		return nil, fmt.Errorf("%s does not listen to %s", s.Hook.Name, s.Event.Name)
	}
	want, o, t := &result.Decisions[at], s.Engine.Options(), s.Event.Transcript()
	b := &Bundle{file: file{
		Format: version, Hooktui: s.Version, Client: s.Session.Version(),
		Upstream: cmp.Or(s.Hook.RulesUnder(o.Upstream).Release, replay.UpstreamAuto),
		Hook:     packHook(s), Event: packEvent(s.Event, want, o.Machine.Project), Verdicts: o.Verdicts.Default,
		Facts: want.Facts, ExactWindow: o.RulesFor(s.Hook).ExactWindow,
	}}
	b.file.Answers = want.Answers
	if lang := astdiff.LangOf(s.Event.Path()); lang.IsCustom() && s.Hook.AsksModel() {
		b.file.Grammar = string(lang)
	}
	if b.file.Verdicts == replay.VerdictsAsk {
		b.file.Verdicts = replay.VerdictsRecorded
	}
	b.packState(s, result.Decisions[:at])
	b.file.Focus = engine.KeepFocus(s.Engine, s.Event, s.Hook)
	for _, agentThread := range t.Subagents() {
		b.file.Subagents = append(b.file.Subagents, packHistory(agentThread, 0, firstReach))
	}
	for whole, reach := firstWhole, firstReach; ; {
		b.file.Transcript = packHistory(t, whole, reach)
		if err := b.decode(b.Encode()); err != nil {
			return nil, fmt.Errorf("this event does not fit a bundle: %w", err)
		}
		got, err := b.Decide()
		switch {
		case err != nil:
			return nil, err
		case sameDecision(got, want):
			return b, nil
		case reach < t.Len() && (got.Outcome != want.Outcome || got.Reason != want.Reason || whole >= reach):
			reach *= 4
		case whole < t.Len():
			whole *= 4
		default:
			return nil, fmt.Errorf("a bundle would not give this decision again: alone, the hook ends as %s %s",
				got.Outcome, got.Detail)
		}
	}
}

// sameDecision reports whether the bundle gave the wanted decision again. A hook whose command was run always passes,
// since the bundle holds that run, and more history would not change it.
func sameDecision(got, want *replay.Decision) bool {
	return want.Run != nil || got.Outcome == want.Outcome && got.Reason == want.Reason &&
		got.System == want.System && got.Prompt == want.Prompt && got.Message == want.Message
}

// packState keeps what the engine knew when the hook came to run, after the earlier hooks of its event.
func (b *Bundle) packState(s Request, earlier []replay.Decision) {
	o := s.Engine.Options()
	if fires, ok := o.Verdicts.Chosen[replay.Choice{Hook: s.Hook.Name, Event: s.Event.Position}]; ok {
		b.file.Chosen = &fires
	}
	if o.Machine.Project != nil {
		kept := o.Machine.Project.Keep(s.Event, s.Hook.RulesUnder(o.Upstream))
		b.file.Gitignore, b.file.Ignored, b.file.Links = &kept.Gitignore, kept.Ignored, kept.Links
	}
	for _, e := range slices.Concat(o.Blocks, o.Toggled(s.Hook)) {
		arg, on := e.Switch()
		b.file.Switches = append(b.file.Switches, blockSwitch{arg, on})
	}
	b.file.BlockedBy = o.Prior.BlockedBy
	for _, d := range slices.Backward(earlier) {
		if d.Action == replay.Block && d.Hook.SharesProcess(s.Hook) && !d.Hook.Async {
			b.file.BlockedBy = d.Hook.Name
		}
	}
	apart := map[string]bool{} // the hooks whose fires this one never sees
	for _, h := range s.Engine.Hooks() {
		apart[h.Name] = h.Name != s.Hook.Name && !h.SharesProcess(s.Hook)
	}
	for i, f := range s.Engine.Fires() {
		if apart[f.Hook] || f.Hook != s.Hook.Name && !f.Counts && !f.MarksTurn {
			continue
		}
		ranEarlier := f.ID() == s.Event.ID() &&
			slices.ContainsFunc(earlier, func(d replay.Decision) bool { return d.Hook.Name == f.Hook })
		if i < len(o.Prior.Fires) || f.ID().Compare(s.Event.ID()) < 0 || ranEarlier {
			if f.Hook != s.Hook.Name {
				f.Consumed = nil
			}
			b.file.Fires = append(b.file.Fires, f)
		}
	}
}
