// Package funnel draws the totals of a scan as lines, which `hooktui scan` prints and its list shows. The debugger
// shows the first part of them, the overview, for one session.
package funnel

import (
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Row is one line of the overview or the funnels. One that stands for some events has their places.
type Row struct {
	Line styled.Line
	// Heading is that of the table that the row is in, if any.
	Heading styled.Line
	// Funnel or Record is what the row is part of, and Hook its loaded hook. Any may be nil.
	Funnel *history.Funnel
	Record *history.Record
	Hook   *replay.Hook
	// Label names the events, and Filter is the debugger's query for them.
	Label, Filter string
	Places        []history.Place
}

// Summary says how much was scanned.
func Summary(t *history.Totals) styled.Line {
	parts := []styled.Line{
		styled.Of(themes.Strong, display.Count(t.Sessions, "session")),
		styled.Of(themes.Strong, display.Count(t.Events, "event")),
	}
	if t.Copies > 0 {
		parts = append(parts, styled.Of(themes.Muted, display.Count(t.Copies, "copied event")+" left out"))
	}
	if len(t.Unreadable) > 0 {
		parts = append(parts, styled.Of(themes.Warning, display.Count(len(t.Unreadable), "unreadable file")))
	}
	return styled.List(parts...)
}

// Rows draws the overview, if any run was recorded, and then each hook's funnel, in width cells.
func Rows(t *history.Totals, order Order, width int) []Row {
	f := drawer{width: width, digits: len(display.Thousands(t.Events)), labelWidth: labelWidth(t, width)}
	if len(t.Records) > 0 {
		f.heading("What the hooks really did (silent successes are not counted)")
		f.rows = append(f.rows, Overview(t.Overview, order, width)...)
		if len(t.Funnels) > 0 {
			f.rows = append(f.rows, Row{})
			f.heading("Today's hooks on these events")
		}
	}
	for i, h := range t.Funnels {
		f.Funnel = h
		if i > 0 {
			f.rows = append(f.rows, Row{})
		}
		f.draw()
	}
	return f.rows
}

func (f *drawer) heading(text string) {
	f.rows = append(f.rows, Row{Line: styled.Of(themes.Accent, text)})
}

// labelWidth lets a long condition take room from the bars, since its end is often what tells it from the next.
func labelWidth(t *history.Totals, width int) int {
	longest := min(width/2, 50)
	for _, h := range t.Funnels {
		for _, k := range h.Counts(history.Skipped) {
			longest = max(longest, styled.Brief(themes.Plain, skipLabel(k)).Width())
		}
	}
	return min(longest, max(width/2, min(2*width/3, width-24)))
}

// drawer draws one hook after another.
type drawer struct {
	*history.Funnel
	width, digits, labelWidth int
	rows                      []Row
}

func (f *drawer) draw() {
	title := styled.List(styled.Brief(themes.Strong, f.Name), styled.Of(themes.Muted, f.Kind),
		styled.Brief(themes.Muted, f.Source.String()))
	f.rows = append(f.rows, Row{Line: title, Funnel: f.Funnel})
	if f.Total(history.Events) == 0 {
		f.say(themes.Warning, "Never ran: these sessions have no "+strings.Join(f.Events, " or ")+" event.")
		f.findings()
		return
	}
	f.bar(f.Count(history.Events), themes.Accent, "events", "")
	for _, k := range f.Counts(history.Skipped) {
		f.bar(k, themes.Skipped, skipLabel(k), "outcome:skipped reason:"+k.Reason)
	}
	for _, k := range f.Counts(history.Unknown) {
		f.bar(k, themes.Unknown, "unknown: "+k.Reason, "")
	}
	for _, k := range f.Counts(history.Recorded) {
		f.bar(k, past[k.Reason].role, "↳ "+past[k.Reason].words, "")
	}
	if f.Total(history.Failed) > 0 {
		f.bar(f.Count(history.Failed), themes.Failed, "error", "outcome:error")
	}
	if f.AsksModel() || f.Total(history.Prompts) > 0 {
		f.bar(f.Count(history.Prompts), themes.Asked, "prompts", "outcome:asked")
	}
	for _, k := range f.Counts(history.ClippedBlocks) {
		f.bar(k, themes.Clipped, "clipped: <"+k.Subject+">", "outcome:clipped")
	}
	if f.Total(history.Passed) > 0 {
		f.bar(f.Count(history.Passed), themes.Passed, "passed", "outcome:passed")
	}
	if f.Total(history.Fired)+f.Total(history.Passed) > 0 || f.Total(history.Recorded) == 0 {
		f.bar(f.Count(history.Fired), themes.Fired, "fired", "outcome:fired")
	}
	f.remarks()
}

// past labels what was recorded of the events at which a hook's outcome is unknown today.
var past = map[string]tag{
	history.PastBlocked:  {"recorded: blocked", themes.Fired},
	history.PastReplied:  {"recorded: replied, with no block", themes.Fired},
	history.PastFailed:   {"recorded: failed or timed out", themes.Failed},
	history.PastPassed:   {"recorded: had no objection", themes.Passed},
	history.PastNoRecord: {"no record, as after a silent success", themes.Skipped},
}

func step(k *history.Count) string { return strings.TrimSpace(k.Reason + " " + k.Subject) }

func skipLabel(k *history.Count) string { return "skipped: " + step(k) }

// bar draws a count as a share of the hook's events.
func (f *drawer) bar(c *history.Count, role themes.Role, label, terms string) {
	all := f.Total(history.Events)
	figures := fmt.Sprintf(" %*s %4s ", f.digits, display.Thousands(c.N), percent(c.N, all))
	room := min(f.width-2-f.labelWidth-len(figures), 60)
	line := styled.Join(styled.Space(2), styled.Brief(themes.Plain, label).Fit(f.labelWidth),
		styled.Of(themes.Strong, figures[:f.digits+1]), styled.Of(themes.Muted, figures[f.digits+1:]),
		styled.Of(role, cells(c.N, all, room)))
	// A quote cannot be written in a query. Without the hook's name, the places still narrow it.
	if !strings.Contains(f.Name, `"`) {
		terms = `hook:"` + f.Name + `" ` + terms
	}
	f.rows = append(f.rows, Row{Line: line, Funnel: f.Funnel, Hook: f.Hook, Places: c.Places,
		Label: f.Name + " · " + label, Filter: strings.TrimSpace(terms)})
}

// percent never rounds to none or to all.
func percent(n, of int) string {
	share := (200*n + of) / (2 * of)
	switch {
	case share == 0 && n > 0:
		return "<1%"
	case share == 100 && n < of:
		return ">99%"
	}
	return fmt.Sprintf("%d%%", share)
}

// cells is a bar in eighths of a cell. Only none draws nothing.
func cells(n, of, width int) string {
	eighths := max(n*max(width, 0)*8/of, min(n, 1))
	return strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
}

func (f *drawer) say(role themes.Role, text string) {
	for _, line := range styled.Hang(styled.Space(2), styled.Of(role, text), f.width) {
		f.rows = append(f.rows, Row{Line: line, Funnel: f.Funnel})
	}
}

func (f *drawer) findings() {
	for _, p := range f.Findings() {
		f.say(signs.ProblemRole(p), outcome.Finding(p))
	}
}

func (f *drawer) remarks() {
	if k := f.NeverPast(); k != nil && f.Total(history.Unknown) > 0 {
		f.say(themes.Warning, "Never got past "+step(k)+", wherever the outcome is known.")
	} else if k != nil {
		f.say(themes.Warning, "Never got past "+step(k)+".")
	}
	f.findings()
	n := display.Thousands
	if runs, ms := f.RunsNow(); runs > 0 {
		f.say(themes.Plain, fmt.Sprintf("%s made now: total %s, median %s, worst %s", display.Count(runs, "run"),
			history.Took(ms.Total), history.Took(ms.Median), history.Took(ms.Max)))
	}
	if s := f.PromptSizes(); s != nil {
		f.say(themes.Muted, fmt.Sprintf("Prompt characters: min %s, median %s, p95 %s, max %s", n(s.Min), n(s.Median),
			n(s.P95), n(s.Max)))
		f.say(themes.Muted, fmt.Sprintf("Estimated tokens: %s in all, %s a prompt", n(history.Tokens(s.Total)),
			n(history.Tokens(s.Total/f.Total(history.Prompts)))))
	}
	if f.Total(history.Verdicts) > 0 {
		f.say(themes.Muted, "Verdicts: "+signs.Ranked(f.Breakdown(history.Verdicts), "%[2]s %[1]s"))
	}
	if p := f.Prefix(); p != nil {
		text := "Prefix: about " + display.Count(p.Tokens, "token")
		if p.TooShort() {
			text += ", too short to cache (" + n(blocks.MinCacheTokens) + ")"
		}
		if p.Pairs > 0 {
			text += fmt.Sprintf("; unchanged in %s of %s", n(p.Same), display.Count(p.Pairs, "later call"))
		}
		if len(p.Changes) > 0 {
			text += "; changed by " + signs.Ranked(p.Changes, "<%s> ×%s")
		}
		f.say(themes.Muted, text)
	}
}
