package decision

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// namedFiles is how many of the uncertain files are named.
const namedFiles = 8

// addRun is the page of a command that has been run, with what weighs most first.
func (p *page) addRun(r request, d *replay.Decision) {
	aside := p.at.Aside
	edited := aside != nil && aside.Payload != ""
	p.paragraph(runHeadline(p.at.Event, d))
	if d.Hook.RanElsewhere {
		p.paragraph(styled.Of(themes.Warning, outcome.SentWords))
	}
	if aside == nil {
		p.addEffect()
	}
	p.addThenAndNow(d, edited)
	if aside != nil && aside.Trace {
		p.addListings(aside.Listings)
	} else if p.look.steps {
		p.addSteps(d, "")
	}
	if len(d.Run.Outdated) > 0 {
		p.paragraph(styled.Of(themes.Warning, "It "+outcome.Outdated(d.Run.Outdated)+"."))
	}
	p.addRunMessage(d)
	p.addDeliveries(wouldGetTitle, foreseen(p.at.Event, d))
	p.addReply(d)
	if edited {
		p.addPayloadEdit(aside)
	}
	if r.findings != nil {
		p.addFindings(r.findings())
	}
	for _, change := range d.Run.Changes {
		if !d.Hook.RanElsewhere { // a bundle has only the file's name
			p.addChange(change)
		}
	}
	p.addStream("stdout", d.Run.Stdout)
	p.addStream("stderr", d.Run.Stderr)
	if d.Disagreement != "" {
		p.addRecords(d)
	}
	if d.Hook.RanElsewhere { // the advice of addLimits is for a run that can be made again
		p.gap()
		for _, note := range outcome.RunNotes(d.Run) {
			p.paragraph(sentence(themes.Muted, note))
		}
	} else {
		p.addLimits(d.Run)
	}
	p.heading("command", styled.Brief(themes.Faint, d.Hook.Name))
	p.quote(d.Hook.Summary, "")
	p.addStdin(d)
}

// runHeadline says what the client would make of a run, as in "guard.sh would block this Bash call."
func runHeadline(ev *sessions.Event, d *replay.Decision) styled.Line {
	name, effect := shortName(d.Hook), d.Run.Effect
	switch {
	case d.Outcome == replay.Unknown:
		return says(name, effect, d.Detail)
	case d.Outcome == replay.Error || strings.HasPrefix(effect, "ran "):
		return says(name, effect, "")
	}
	return says(name, "would "+deedOf(ev, d).do+remark.FindString(effect), "")
}

// remark matches what an effect adds to the bare deed, as in ", but only after the call has run".
var remark = regexp.MustCompile(`([:;]|, but|, which keeps) .*`)

// addThenAndNow sets the run against the record. A run on an edited payload has none to be set against.
func (p *page) addThenAndNow(d *replay.Decision, edited bool) {
	verdict := styled.Of(themes.Passed, "= as recorded")
	switch {
	case edited:
		verdict = styled.Of(themes.Warning, "on your edited payload")
	case d.Disagreement != "":
		verdict = styled.Of(themes.Warning, signs.Disagrees+" differs from the record")
	case d.Outcome == replay.Unknown || len(d.Recorded) == 0 && d.Outcome != replay.Passed:
		verdict = styled.Of(themes.Muted, "not compared with the record")
	case len(d.Recorded) == 0:
		verdict = styled.Of(themes.Passed, "= fits the record")
	}
	note := limitTags(d.Run)
	if p.at.Aside != nil {
		note = keyHint("esc", "leaves")
	}
	p.Add(pager.Heading(verdict, note))
	p.lines = append(p.lines, verdict.String())
	traced := p.at.Aside != nil && p.at.Aside.Trace // the trace needs the room
	if !edited && !traced {
		p.addSide("then", then(d))
	}
	now := cmp.Or(playback.MarkOf(d).Deed.String(), "no objection")
	if d.Outcome == replay.Unknown {
		now = "unknown"
	}
	label := "now "
	if d.Hook.RanElsewhere {
		label = "sent"
	}
	if !traced {
		p.addSide(label, styled.List(styled.Of(themes.Plain, now), ending(d.Run), took(d.Run.Duration)))
	}
	if d.Disagreement != "" {
		p.addSide(" "+signs.Disagrees+"  ", sentence(themes.Warning, d.Disagreement))
	}
}

func (p *page) addSide(label string, l styled.Line) {
	lead := styled.Of(themes.Muted, " "+label+"  ")
	p.Add(pager.Hanging(lead, l))
	p.lines = append(p.lines, label+"  "+l.String())
}

// then is what the transcript says of the hook.
func then(d *replay.Decision) styled.Line {
	if len(d.Recorded) == 0 {
		words := "no record"
		if d.Silent {
			words += ", as when a hook succeeds in silence"
		}
		return styled.Of(themes.Muted, words)
	}
	run := weightiest(d.Recorded)
	return styled.List(styled.Brief(themes.Plain, run.Words()), status(run.ExitCode), took(run.Duration))
}

func ending(run *replay.Run) styled.Line {
	switch {
	case run.TimedOut:
		return nil // the deed says so
	case run.ExitCode < 0:
		return styled.Of(themes.Failed, "ended by a signal")
	}
	return status(&run.ExitCode)
}

// addRunMessage adds the reason that the hook gave, or the cause of its failure.
func (p *page) addRunMessage(d *replay.Decision) {
	text, title := d.Message, "Its reason"
	switch {
	case d.Outcome == replay.Error:
		text, title = strings.TrimPrefix(d.Detail, d.Run.Effect+": "), "What went wrong"
	case text == d.Context || text == d.ForPerson:
		return
	case d.Action == replay.Block && !d.EndsTurn && p.at.Event.Name != sessions.UserPromptSubmit:
		title = wouldGetTitle
	}
	if text != "" {
		p.heading(title, chars(text))
		p.addGot(display.Uncoloured(text))
	}
}

func (p *page) addPayloadEdit(aside *workspace.Aside) {
	text := func(payload []byte) string {
		indented, _ := code.Indent(string(payload))
		return diffview.Ended(indented)
	}
	diff := diffview.New(diffview.File{Path: "payload.json", Before: text(aside.Event.Payload()),
		After: text([]byte(aside.Payload))})
	p.heading("Your edit of the payload", keyHint(keymap.PayloadKey, "edits it again"))
	p.Add(diff)
}

// addChange adds a file that the run wrote in its copy of the project.
func (p *page) addChange(c checkout.Change) {
	verb := "Changed"
	if c.Created {
		verb = "Created"
	} else if c.Deleted {
		verb = "Deleted"
	}
	title := styled.Join(styled.Of(themes.Strong, verb+" in the copy "), styled.Brief(themes.Key, c.Path))
	p.gap()
	p.lines = append(p.lines, title.String())
	switch {
	case c.TooLarge:
		p.rule(head{}, title, styled.Of(themes.Muted, "too large to show"))
	case strings.ContainsRune(c.Before, 0) || strings.ContainsRune(c.After, 0):
		p.rule(head{}, title, styled.Of(themes.Muted, "binary"))
	case c.Before == c.After:
		p.rule(head{}, title, styled.Of(themes.Muted, "no text differs"))
	default:
		diff := diffview.New(diffview.File{Path: c.Path, Before: c.Before, After: c.After})
		p.rule(head{}, title, diffview.Stat(diff.Added, diff.Removed))
		p.Add(diff)
	}
}

func (p *page) addStream(name, text string) {
	if text == "" {
		p.heading(name, styled.Of(themes.Faint, "empty"))
		return
	}
	p.heading(name, chars(text))
	p.quote(strings.TrimSuffix(display.Uncoloured(text), "\n"), "")
}

// limitTags names in a word or two each thing that [page.addLimits] explains.
func limitTags(run *replay.Run) styled.Line {
	switch {
	case slices.Contains(run.Uncertain, "."):
		return styled.Of(themes.Unknown, "no project")
	case len(run.Uncertain) > 0:
		return styled.Of(themes.Unknown, display.Count(len(run.Uncertain), "uncertain file"))
	case run.Clean:
		return styled.Of(themes.Muted, "started clean")
	}
	return nil
}

// addLimits says how the run may differ from the one in the session.
func (p *page) addLimits(run *replay.Run) {
	if !run.Clean && !run.Truncated && len(run.Uncertain) == 0 {
		return
	}
	p.heading("Limits of this run", nil)
	say := func(text string) { p.paragraph(styled.Of(themes.Muted, text)) }
	if run.Truncated {
		say("It printed more than is kept.")
	}
	if run.Clean {
		say("It started clean, with nothing that hooks wrote at earlier events. " + keymap.SweepKey +
			" runs it at every event in turn.")
	}
	switch n := len(run.Uncertain); {
	case slices.Contains(run.Uncertain, "."):
		say("The copy has only the files that the session shows. Name the project with --project.")
	case n > namedFiles:
		say("The copy may have these files wrong: " + strings.Join(run.Uncertain[:namedFiles], ", ") + " and " +
			display.Count(n-namedFiles, "other") + ".")
	case n > 0:
		say("The copy may have these files wrong: " + strings.Join(run.Uncertain, ", ") + ".")
	}
}
