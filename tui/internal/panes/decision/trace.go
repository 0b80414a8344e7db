package decision

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	sentenceLength = 2000 // bounds a trace's sentence, which may quote a value of any size
	columnsFrom    = 70   // the width from which a trace is a table
)

// addTrace adds what happened in a sentence, then the outcome over the steps that led to it, then the message.
func (p *page) addTrace(d *replay.Decision) {
	said := headline(p.at, d)
	p.paragraph(said)
	p.addEffect()
	if d.Disagreement != "" {
		p.paragraph(styled.Join(styled.Of(themes.Warning, signs.Disagrees+" Replay and record disagree: "),
			sentence(themes.Plain, d.Disagreement)))
	}
	p.addSteps(d, said.String())
	if d.Focus != nil {
		p.addFocus(d.Focus)
	}
	if d.Message != "" && (d.Run == nil || d.Message != d.Context && d.Message != d.ForPerson) {
		text := d.Message
		if standIn := outcome.StandIn(d); standIn != "" {
			text = strings.ReplaceAll(text, standIn, "(the model's reasoning)")
		}
		message := code.Prose(themes.Plain, text)
		message.Gutter = styled.Of(themes.Fired, " ┃ ")
		if d.Focus != nil {
			p.heading("Message", chars(d.Message))
		} else {
			p.gap()
		}
		p.Add(message)
		p.lines = append(p.lines, text)
	}
	if d.Focus != nil {
		p.addInputs(d.Focus)
	}
}

// addSteps adds the outcome in a line, and the checklist below it. The steps that passed fold into that line.
func (p *page) addSteps(d *replay.Decision, headline string) {
	title := summary(d)
	decider, followed := deciding(d), causeStep(p.at, p.look.cause)
	var shown []int
	onRecord := outcome.StandingOf(d).Basis != outcome.Now // that it was not run again is then no news
	for i, step := range d.Trace {
		quotesModel := i == decider && d.Verdict != nil && d.Verdict.Origin == replay.OriginModel
		if p.look.steps || step.OK != replay.Yes && !onRecord || i == followed || quotesModel {
			shown = append(shown, i)
		}
	}
	var note styled.Line
	folded, clipped := len(d.Trace)-len(shown), d.Clipped() && !p.look.reveal
	switch {
	case clipped && folded > 0:
		note = styled.List(keyHint(stepsKey, display.Count(folded, "step")), styled.Of(themes.Clipped, "clipped"))
	case clipped:
		note = styled.Of(themes.Clipped, "clipped")
	case folded > 0:
		note = styled.Join(styled.Of(themes.Passed, "✓ "), styled.Of(themes.Muted, display.Count(folded, "step")),
			hint(stepsKey, "opens"))
	}
	if clipped {
		note = styled.Join(note, styled.Space(1), keyHint(revealKey, "reveals"))
	}
	p.Add(pager.Heading(title, note))
	p.lines = append(p.lines, d.Hook.Name+": "+title.String())
	for i, step := range d.Trace {
		if onRecord && step.OK == replay.Maybe && d.Reason == replay.ReasonNotRun {
			step = replay.Step{Step: step.Step, OK: replay.Yes, Detail: ranThen(d)}
		}
		line := styled.Join(stepLead(step, i == decider), stepName(step), styled.Space(2))
		p.lines = append(p.lines, line.String()+step.Detail)
		if !slices.Contains(shown, i) {
			continue
		}
		if i == decider && !p.look.steps && step.OK != replay.Yes && strings.Contains(headline, step.Detail) {
			step.Detail = ""
		}
		p.Add(pager.Item(func(width int) []styled.Line {
			return drawStep(d.Trace, step, i == decider, i == followed, width)
		}))
	}
}

// ranThen is the last step of a hook that the client ran in the session, and that the replay has not run again.
func ranThen(d *replay.Decision) string {
	if len(d.Recorded) == 0 {
		return "the client would have run it in the session; hooktui has not run it again"
	}
	return "the client ran it in the session; hooktui shows that record, and has not run it again"
}

func summary(d *replay.Decision) styled.Line {
	if s := outcome.StandingOf(d); s.Basis != outcome.Now {
		return pastSummary(d, s)
	}
	kind := outcome.Of(d)
	action := d.Action
	if d.Focus != nil && action != "" {
		action = "adds context" // "warn" would read as the session's size class
	}
	line := styled.List(signs.Word(kind), styled.Of(themes.Strong, action), styled.Of(themes.Muted, outcome.Reason(d)))
	if kind == outcome.Asked {
		line = styled.List(styled.Join(line, styled.Of(themes.Asked, " the model")), styled.Of(themes.Plain, "passed"))
	}
	if d.Verdict != nil {
		line = styled.List(line, styled.Of(themes.Muted, d.Verdict.Origin+" verdict"))
	}
	return line
}

// pastSummary labels what is known of a hook that was not run again.
func pastSummary(d *replay.Decision, s outcome.Standing) styled.Line {
	line := styled.Of(themes.Muted, "no record")
	if s.Basis == outcome.Past {
		last := d.Recorded[len(d.Recorded)-1]
		line = styled.List(styled.Of(themes.Accent, "as recorded"), status(last.ExitCode), took(last.Duration))
	}
	if d.Reason == replay.ReasonNotRun && d.Hook.Kind == "command" {
		line = styled.Join(line, hint(keymap.RunKey, "runs it now"))
	}
	return line
}

// deciding is the index of the step that settled the outcome, or -1.
func deciding(d *replay.Decision) int {
	for i, step := range d.Trace {
		if step.Step == "judge" && step.OK == replay.No && i < len(d.Trace)-1 {
			continue // it was tried again
		}
		if step.OK == replay.No && d.Outcome != replay.Unknown ||
			step.OK == replay.Maybe && d.Outcome == replay.Unknown {
			return i
		}
	}
	if d.Verdict != nil {
		return len(d.Trace) - 1
	}
	return -1
}

func stepName(step replay.Step) styled.Line {
	switch {
	case step.Subject == "" || step.Step == "verdict":
		return styled.Of(themes.Strong, step.Step)
	case strings.HasPrefix(step.Subject, "<"):
		return styled.Brief(themes.Strong, step.Subject)
	}
	return styled.Join(styled.Of(themes.Plain, step.Step+" "), styled.Brief(themes.Strong, step.Subject))
}

func stepLead(step replay.Step, decides bool) styled.Line {
	pointer := styled.Space(1)
	if decides {
		pointer = styled.Of(themes.Accent, "▶")
	}
	sign := map[replay.Truth]styled.Line{
		replay.Yes:   styled.Of(themes.Passed, "✓"),
		replay.No:    styled.Of(themes.Failed, "✗"),
		replay.Maybe: styled.Of(themes.Unknown, "?"),
	}[step.OK]
	return styled.Join(pointer, styled.Space(1), sign, styled.Space(1))
}

// drawStep puts the details in a column beside the names. Without room for columns, a step runs on as a sentence.
func drawStep(trace []replay.Step, step replay.Step, decides, followed bool, width int) []styled.Line {
	lead, role := stepLead(step, decides), themes.Muted
	if decides {
		role = themes.Plain
	}
	column := 0
	for _, other := range trace {
		if w := stepName(other).Width(); w <= width/2 && width >= columnsFrom {
			column = max(column, w)
		}
	}
	name, detail := stepName(step), sentence(role, step.Detail)
	if step.Cause.Number > 0 && !strings.Contains(step.Detail, fmt.Sprint("event ", step.Cause)) {
		detail = styled.Join(detail, styled.Of(themes.Faint, fmt.Sprintf(" (event %s)", step.Cause)))
	}
	if followed {
		detail = styled.Join(detail, hint(causeKey, "jumps"))
	}
	var rows []styled.Line
	if name.Width() <= column {
		rows = styled.Hang(styled.Join(lead, name.Fit(column+2)), detail, width-1)
	} else {
		rows = styled.Hang(lead, styled.Join(name, styled.Space(2), detail), width-1)
	}
	if decides {
		for i := range rows {
			rows[i] = rows[i].Fit(width).On(themes.SelectedIdle)
		}
	}
	return rows
}

// sentence styles the values that the engine quotes in backticks.
func sentence(role themes.Role, text string) styled.Line {
	text = display.Brief(text, sentenceLength)
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return styled.Of(role, text)
	}
	var line styled.Line
	for i, part := range parts {
		if i%2 == 0 {
			line = append(line, styled.Of(role, part)...)
		} else {
			line = append(line, styled.Join(styled.Of(themes.Faint, "`"), styled.Of(themes.Operator, part),
				styled.Of(themes.Faint, "`"))...)
		}
	}
	return line
}
