package scan

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Row is one line of the funnels. One that stands for some decisions has their places.
type Row struct {
	Line styled.Line
	Hook *Hook
	// Label names the decisions, and Filter is the debugger's query for them.
	Label, Filter string
	Places        []Place
}

// Summary says how much was scanned.
func (t *Totals) Summary() styled.Line {
	parts := []styled.Line{styled.Of(themes.Strong, display.Count(t.Sessions, "session")), styled.Of(themes.Strong, display.Count(t.Events, "event"))}
	if t.Copies > 0 {
		parts = append(parts, styled.Of(themes.Muted, display.Count(t.Copies, "copied event")+" left out"))
	}
	if len(t.Unreadable) > 0 {
		parts = append(parts, styled.Of(themes.Warning, display.Count(len(t.Unreadable), "unreadable file")))
	}
	return styled.List(parts...)
}

// textWidth is the width of printed funnels.
const textWidth = 100

// WriteText writes the summary and the funnels.
func (t *Totals) WriteText(w io.Writer) error {
	lines := []string{t.Summary().String(), ""}
	for _, row := range t.Rows(textWidth) {
		lines = append(lines, strings.TrimRight(row.Line.String(), " "))
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

// Rows draws each hook's funnel in width cells.
func (t *Totals) Rows(width int) []Row {
	f := funnel{width: width, digits: len(display.Thousands(t.Events)), labelWidth: t.labelWidth(width)}
	for i, h := range t.Hooks {
		if f.Hook = h; i > 0 {
			f.rows = append(f.rows, Row{})
		}
		f.draw()
	}
	return f.rows
}

// labelWidth lets a long condition take room from the bars, since its end is often what tells it from the next.
func (t *Totals) labelWidth(width int) int {
	longest := min(width/2, 50)
	for _, h := range t.Hooks {
		for _, k := range h.kinds(skipped) {
			longest = max(longest, styled.Brief(themes.Plain, k.skipLabel()).Width())
		}
	}
	return min(longest, max(width/2, min(2*width/3, width-24)))
}

// funnel draws one hook after another.
type funnel struct {
	*Hook
	width, digits, labelWidth int
	rows                      []Row
}

func (f *funnel) draw() {
	title := styled.List(styled.Brief(themes.Strong, f.Name), styled.Of(themes.Muted, f.Kind), styled.Brief(themes.Muted, f.Source.String()))
	f.rows = append(f.rows, Row{Line: title, Hook: f.Hook})
	if f.total(events) == 0 {
		f.say(themes.Warning, "Never ran: these sessions have no "+strings.Join(f.Events, " or ")+" event.")
		f.findings()
		return
	}
	f.bar(kind{group: events}, themes.Accent, "events", "")
	for _, k := range f.kinds(skipped) {
		f.bar(k, themes.Skipped, k.skipLabel(), "outcome:skipped reason:"+k.reason)
	}
	for _, k := range f.kinds(unknown) {
		f.bar(k, themes.Unknown, "unknown: "+k.reason, "outcome:unknown reason:"+k.reason)
	}
	if f.total(failed) > 0 {
		f.bar(kind{group: failed}, themes.Failed, "error", "outcome:error")
	}
	if f.AsksModel() || f.total(prompts) > 0 {
		f.bar(kind{group: prompts}, themes.Asked, "prompts", "outcome:asked")
	}
	for _, k := range f.kinds(block) {
		f.bar(k, themes.Clipped, "clipped: <"+k.subject+">", "outcome:clipped")
	}
	if f.total(passed) > 0 {
		f.bar(kind{group: passed}, themes.Passed, "passed", "outcome:passed")
	}
	f.bar(kind{group: fired}, themes.Fired, "fired", "outcome:fired")
	f.remarks()
}

func (k kind) step() string { return strings.TrimSpace(k.reason + " " + k.subject) }

func (k kind) skipLabel() string { return "skipped: " + k.step() }

// bar draws a count as a share of the hook's events.
func (f *funnel) bar(k kind, role themes.Role, label, terms string) {
	c, all := cmp.Or(f.counts[k], &Count{}), f.total(events)
	figures := fmt.Sprintf(" %*s %4s ", f.digits, display.Thousands(c.N), percent(c.N, all))
	line := styled.Join(styled.Space(2), styled.Brief(themes.Plain, label).Fit(f.labelWidth), styled.Of(themes.Strong, figures[:f.digits+1]),
		styled.Of(themes.Muted, figures[f.digits+1:]), styled.Of(role, cells(c.N, all, min(f.width-2-f.labelWidth-len(figures), 60))))
	// A quote cannot be written in a query. Without the hook's name, the places still narrow it.
	if !strings.Contains(f.Name, `"`) {
		terms = `hook:"` + f.Name + `" ` + terms
	}
	f.rows = append(f.rows, Row{line, f.Hook, label, strings.TrimSpace(terms), c.Places})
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

func (f *funnel) say(role themes.Role, text string) {
	for _, line := range styled.Hang(styled.Space(2), styled.Of(role, text), f.width) {
		f.rows = append(f.rows, Row{Line: line, Hook: f.Hook})
	}
}

// findings are the mistakes in the hook's declaration, which may be why it never fires, or always does.
func (f *funnel) findings() {
	for _, p := range lint.CheckUnder(f.Hook.Hook, f.Hook.upstream) {
		role := signs.ProblemRole(p)
		f.say(role, outcome.Finding(p))
	}
}

func (f *funnel) remarks() {
	if k, stuck := f.neverPast(); stuck && f.total(unknown) > 0 {
		f.say(themes.Warning, "Never got past "+k.step()+", wherever the outcome is known.")
	} else if stuck {
		f.say(themes.Warning, "Never got past "+k.step()+".")
	}
	f.findings()
	n := display.Thousands
	if s := f.promptChars(); s != nil {
		f.say(themes.Muted, fmt.Sprintf("Prompt characters: min %s, median %s, p95 %s, max %s", n(s.Min), n(s.Median), n(s.P95), n(s.Max)))
		f.say(themes.Muted, fmt.Sprintf("Estimated tokens: %s in all, %s a prompt", n(tokens(s.Total)), n(tokens(s.Total/len(f.sizes)))))
	}
	if f.total(verdicts) > 0 {
		f.say(themes.Muted, "Verdicts: "+ranked(f.breakdown(verdicts), "%[2]s %[1]s"))
	}
	if p := f.prefix; f.hasPrefix() {
		text := "Prefix: about " + display.Count(p.Tokens, "token")
		if p.TooShort() {
			text += ", too short to cache (" + n(blocks.MinCacheTokens) + ")"
		}
		if p.Pairs > 0 {
			text += fmt.Sprintf("; unchanged in %s of %s", n(p.Same), display.Count(p.Pairs, "later call"))
		}
		if len(p.Changes) > 0 {
			text += "; changed by " + ranked(p.Changes, "<%s> ×%s")
		}
		f.say(themes.Muted, text)
	}
}

// ranked lists names with their counts, the greatest first.
func ranked(counts map[string]int, format string) string {
	var parts []string
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		parts = append(parts, fmt.Sprintf(format, name, display.Thousands(counts[name])))
	}
	return strings.Join(parts, ", ")
}
