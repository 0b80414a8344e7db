package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
)

// Text writes each event with its decisions, traces and prompts. A skipped hook takes one line unless every trace is
// wanted. Control characters are shown, never passed on.
func Text(w io.Writer, everyTrace bool) Writer {
	return &textWriter{bufio.NewWriterSize(w, bufferBytes), everyTrace}
}

type textWriter struct {
	out        *bufio.Writer
	everyTrace bool
}

func (t *textWriter) Flush() error { return t.out.Flush() }

// line writes one line, whatever its values hold.
func (t *textWriter) line(indent int, format string, args ...any) {
	text := strings.TrimRight(display.Line(fmt.Sprintf(format, args...)), " ")
	t.out.WriteString(strings.Repeat(" ", indent) + text + "\n")
}

// quote writes text behind a bar, so that none of its lines can pass for one of ours.
func (t *textWriter) quote(indent int, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		t.out.WriteString(strings.Repeat(" ", indent) + "│ " + display.Text(line) + "\n")
	}
}

func (t *textWriter) Write(r *replay.Result) error {
	t.line(0, "%s", heading(r))
	t.doubts(r.Event)
	for _, run := range r.Unclaimed() {
		t.recorded(2, run, cmp.Or(run.Command, "(the client did not say which hook)"))
	}
	t.decisions(r.Decisions)
	t.effect(r)
	t.delivered(r.Event)
	if r.Stdout != "" {
		t.line(2, "stdout: %s", r.Stdout)
	}
	_, err := t.out.WriteString("") // the first error of any write so far
	return err
}

func heading(r *replay.Result) string {
	ev := r.Event
	text := words(fmt.Sprintf("event %s", ev.ID()), ev.Name, ev.Tool, ev.Label())
	if ev.AgentID != "" {
		text += "  [agent " + ev.AgentID + "]"
	}
	if ev.Rewound {
		text += "  [rewound]"
	}
	if ev.Injected {
		text += "  [injected]"
	}
	if ev.Inferred {
		text += "  [inferred]"
	}
	return text
}

// words joins what is not empty.
func words(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "  ")
}

// decisions writes the hooks that matched, and then in one line the settings hooks that did not.
func (t *textWriter) decisions(all []replay.Decision) {
	var unmatched []string
	for i := range all {
		d := &all[i]
		missed := d.Hook.Standalone && d.Outcome == replay.Skipped && d.Disagreement == ""
		// Where every trace is wanted, only a plain miss of the matcher is too dull to explain.
		if missed && (!t.everyTrace || d.Reason == replay.ReasonMatcher && len(all) > 1) {
			unmatched = append(unmatched, d.Hook.Name+" ("+string(d.Reason)+")")
		} else {
			t.decision(d)
		}
	}
	if len(unmatched) > 0 {
		t.line(2, "skipped: %s", strings.Join(unmatched, ", "))
	}
}

func (t *textWriter) decision(d *replay.Decision) {
	standing := outcome.StandingOf(d)
	t.line(2, "%s: %s", d.Hook.Name, headline(d, standing))
	if d.Disagreement != "" {
		t.line(4, "disagrees with the transcript: %s", d.Disagreement)
	}
	for _, run := range d.Recorded {
		t.recorded(4, run, cmp.Or(run.Command, "(names no hook, and fits this one)"))
	}
	notRun := d.Hook.Standalone && d.Reason == replay.ReasonNotRun
	if !t.everyTrace && (d.Outcome == replay.Skipped || notRun) {
		return
	}
	if d.Upstream != nil {
		t.line(4, "upstream: %s", d.Upstream)
	}
	for _, step := range d.Trace {
		t.line(4, "%s", stepLine(step))
	}
	t.focus(d.Focus)
	for _, b := range d.Blocks {
		if b.Status != contexts.BlockEmpty || t.everyTrace {
			t.line(4, "%s", blockLine(b))
		}
	}
	for _, b := range mentioned(d) {
		t.line(4, "%s", layeredLine(b))
	}
	if d.Diff != nil && len(d.Diff.Uncertain) > 0 {
		t.line(4, "the diff may be wrong about, or lack: %s", strings.Join(d.Diff.Uncertain, ", "))
	}
	if d.System != "" {
		t.line(4, "system:")
		t.quote(4, d.System)
	}
	for i, prompt := range d.EarlierPrompts {
		t.line(4, "%s:", outcome.Sent(d, i, "earlier prompt"))
		t.quote(4, prompt)
	}
	if d.Asked() {
		if name := outcome.Sent(d, len(d.EarlierPrompts), "prompt"); d.Partial {
			t.line(4, "%s, without the blocks that are unknown:", name)
		} else {
			t.line(4, "%s:", name)
		}
		t.quote(4, d.Prompt)
	}
	t.titled("stdin", d.Stdin)
	if d.Run != nil {
		t.run(d.Run)
	}
	t.titled("message", display.Uncoloured(d.Message))
	t.extras(4, d.Extras, d.Message)
}

// titled quotes a text of a decision, if there is one.
func (t *textWriter) titled(title, text string) {
	if text != "" {
		t.line(4, "%s:", title)
		t.quote(4, text)
	}
}

func (t *textWriter) run(r *replay.Run) {
	status := fmt.Sprintf("exit %d", r.ExitCode)
	if r.TimedOut {
		status = "timed out"
	}
	if r.Truncated {
		status += ", output cut short"
	}
	t.line(4, "ran for %s, %s: %s", r.Duration.Round(time.Millisecond), status, r.Effect)
	for _, note := range outcome.RunNotes(r) {
		t.line(4, "%s", note)
	}
	t.titled("stdout", display.Uncoloured(strings.TrimSuffix(r.Stdout, "\n")))
	t.titled("stderr", display.Uncoloured(strings.TrimSuffix(r.Stderr, "\n")))
}

func headline(d *replay.Decision, standing outcome.Standing) string {
	switch {
	case standing.Basis == outcome.Past:
		return standing.Words + " in the recorded session; not run again"
	case standing.Basis == outcome.Silent:
		return standing.Words
	case d.Reason == replay.ReasonNotRun && len(d.Recorded) > 0:
		return "started in the recorded session, which does not say how it ended; not run again"
	}
	text := string(d.Outcome)
	if why := cmp.Or(outcome.Reason(d), d.Action); why != "" {
		text += " (" + why + ")"
	}
	if d.Run != nil && d.Hook.RanElsewhere {
		text += " in the sender's run, not run here"
	}
	if d.Detail != "" {
		return text + ": " + d.Detail
	}
	if d.Verdict != nil {
		text += ": asks the model, verdict " + d.Verdict.Origin
	}
	return text
}

func stepLine(step replay.Step) string {
	mark := map[replay.Truth]string{replay.Yes: "✓", replay.No: "✗", replay.Maybe: "?"}[step.OK]
	return strings.TrimSpace(mark+" "+step.Step+" "+step.Subject) + ": " + step.Detail
}

func blockLine(b contexts.Block) string {
	size := b.Status
	if b.Status == contexts.BlockRendered {
		size = display.Thousands(b.Chars) + " ch"
	}
	if b.Clipped > 0 {
		size += fmt.Sprintf(", %s clipped at %s", display.Thousands(b.Clipped), display.Thousands(b.Limit))
	}
	if b.Origin != "" && string(b.Origin) != b.Status {
		size += ", " + string(b.Origin)
	}
	if b.Detail != "" {
		size += ": " + b.Detail
	}
	return "<" + b.Tag + "> " + size
}
