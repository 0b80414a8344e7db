package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
)

// printComparisonJSON writes the report as one object.
func printComparisonJSON(w io.Writer, r history.Report) error {
	if r.Differences == nil {
		r.Differences = []history.Difference{}
	}
	return printJSON(w, r)
}

// printComparison writes each difference under its session and event, and then the totals. Control characters are
// shown, never passed on.
func printComparison(w io.Writer, r history.Report) error {
	out := comparisonText{bufio.NewWriter(w)}
	var last history.Difference
	events := 0
	for _, d := range r.Differences {
		if d.Session != last.Session {
			out.line("%s\n", d.Session)
		}
		if d.Session != last.Session || d.Event != last.Event || d.Sub != last.Sub {
			events++
			words := slices.DeleteFunc([]string{d.Name, d.Tool, display.Brief(d.Label, 100)}, func(word string) bool {
				return word == ""
			})
			id := sessions.EventID{Number: d.Event, Sub: d.Sub}
			out.line("  event %s  %s\n", id.String(), strings.Join(words, "  "))
		}
		out.difference(d)
		last = d
	}
	out.hooks(r.Hooks)
	if r.Marks != nil {
		out.WriteString(gradesText(graded{"old", r.Marks.Old}, graded{"new", r.Marks.New}))
	}
	out.totals(r, events)
	return out.Flush()
}

type comparisonText struct{ *bufio.Writer }

// line keeps each value within its line.
func (t comparisonText) line(format string, values ...string) {
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = display.Line(value)
	}
	fmt.Fprintf(t, format, args...)
}

func (t comparisonText) difference(d history.Difference) {
	was, now := endingWord(d.Old, d.Status), endingWord(d.New, d.Status)
	switch {
	case d.Status == history.Added:
		t.line("    %s (added): %s\n", d.Hook, now)
	case d.Status == history.Removed:
		t.line("    %s (removed): was %s\n", d.Hook, was)
	case d.Change != "":
		t.line("    %s: %s → %s: %s\n", d.Hook, was, now, strings.ReplaceAll(d.Change, "_", " "))
	case was != now:
		t.line("    %s: %s → %s\n", d.Hook, was, now)
	case d.Differs[0] == outcome.InFiles:
		t.line("    %s: %s, but leaves the files otherwise\n", d.Hook, now)
	default:
		ways := slices.DeleteFunc(slices.Clone(d.Differs), func(way string) bool { return way == outcome.InFiles })
		t.line("    %s: %s, with another %s\n", d.Hook, now, strings.Join(ways, " and "))
	}
	before, after := cmp.Or(d.Old, &history.Ending{}), cmp.Or(d.New, &history.Ending{})
	if before.Detail != "" {
		t.line("      old: %s\n", before.Detail)
	}
	if after.Detail != "" {
		t.line("      new: %s\n", after.Detail)
	}
	// Where only one side asks, its diff is the whole prompt, which would bury the other differences.
	switch {
	case before.Asked && promptUnknown(after) || after.Asked && promptUnknown(before):
		t.line("      prompt: known on one side only\n")
	case before.Asked && !after.Asked:
		t.line("      prompt: no longer sent\n")
	case after.Asked && !before.Asked:
		t.line("      prompt: now sent\n")
	default:
		t.quote("system", d.SystemDiff)
		t.quote("earlier prompts", d.EarlierDiff)
		t.quote("prompt", d.PromptDiff)
	}
	t.quote("message", display.Uncoloured(d.MessageDiff()))
	t.quote("reply", d.ExtrasDiff())
	if slices.Contains(d.Differs, outcome.InPrompt) && d.SystemDiff+d.EarlierDiff+d.PromptDiff == "" ||
		slices.Contains(d.Differs, outcome.InReply) && before.Action == after.Action &&
			before.Message == after.Message && before.Extras == after.Extras {
		t.line("      a difference lies in masked text; --no-redact shows it\n")
	}
	t.files(d.Files)
	t.line("\n")
}

// files writes the start of each file's diff, since a formatter may rewrite a whole project.
func (t comparisonText) files(files []history.FileDifference) {
	const mostFiles, mostLines = 10, 30
	for _, f := range files[:min(len(files), mostFiles)] {
		if f.Old == f.New {
			t.line("      %s: %s by both, to another text\n", f.Path, f.New)
		} else {
			t.line("      %s: %s → %s\n", f.Path, f.Old, f.New)
		}
		lines := slices.Collect(strings.Lines(f.Diff))
		t.barred(strings.Join(lines[:min(len(lines), mostLines)], ""))
		if more := len(lines) - mostLines; more > 0 {
			t.line("      and %s, which --format json has\n", display.Count(more, "more line"))
		}
	}
	if more := len(files) - mostFiles; more > 0 {
		t.line("      and %s, which --format json has\n", display.Count(more, "more file"))
	}
}

func endingWord(e *history.Ending, status string) string {
	switch {
	case e == nil && status == history.Paired:
		return "not listening"
	case e == nil:
		return ""
	case e.Reason != "" || e.Action != "":
		return fmt.Sprintf("%s (%s)", e.Outcome, cmp.Or(e.Reason, e.Action))
	case e.Asked:
		return e.Outcome + " (asks the model)"
	}
	return e.Outcome
}

func promptUnknown(e *history.Ending) bool { return !e.Asked && e.Outcome == string(replay.Unknown) }

// quote writes a diff behind a bar, so that none of its lines can pass for one of ours.
func (t comparisonText) quote(title, diff string) {
	if diff != "" {
		t.line("      %s:\n", title)
	}
	t.barred(diff)
}

func (t comparisonText) barred(diff string) {
	for line := range strings.Lines(diff) {
		t.WriteString("      │ " + display.Text(line))
	}
}

func (t comparisonText) hooks(hooks []*history.HookTally) {
	table := tabwriter.NewWriter(t, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "HOOK\tDIFFERENT\tSAME\tUNKNOWN")
	for _, h := range hooks {
		name := h.Name
		if h.Status != history.Paired {
			name += " (" + h.Status + ")"
		} else if h.OldName != "" {
			name += " (was " + h.OldName + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", display.Line(name), display.Thousands(h.Different),
			display.Thousands(h.Same), display.Thousands(h.Unknown))
	}
	table.Flush()
}

func (t comparisonText) totals(r history.Report, differing int) {
	var sources []string
	if n := r.Sessions - r.Bundles; n > 0 {
		sources = append(sources, display.Count(n, "session"))
	}
	if r.Bundles > 0 {
		sources = append(sources, display.Count(r.Bundles, "bundle"))
	}
	found := "differences at " + display.Thousands(differing) + " of"
	if differing == 0 && r.Unknown > 0 {
		found = "no known difference at"
	} else if differing == 0 {
		found = "no difference at"
	}
	t.line("\n%s against %s: %s %s in %s\n", r.New, r.Old, found, display.Count(r.Events, "event"),
		strings.Join(sources, " and "))
	changes := map[string]int{}
	for _, d := range r.Differences {
		changes[d.Change]++
	}
	if blocked, allowed := changes[history.NewlyBlocked], changes[history.NewlyAllowed]; blocked+allowed > 0 {
		t.line("newly blocked: %s, newly allowed: %s\n", display.Thousands(blocked), display.Thousands(allowed))
	}
	if r.Unknown > 0 {
		t.line("unknown on both sides, and so not compared: %s\n", display.Count(r.Unknown, "decision"))
	}
	if r.Partial > 0 {
		t.line("the same but for blocks that are unknown: %s\n", display.Count(r.Partial, "prompt"))
	}
	for _, h := range r.Hooks {
		if len(h.Outdated) > 0 {
			t.line("not compared: %s %s\n", h.Name, outcome.Outdated(h.Outdated))
		}
	}
	if r.Unreadable > 0 {
		t.line("could not be read: %s\n", display.Count(r.Unreadable, "file"))
	}
}
