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
	"github.com/hooktui/hooktui/sessions"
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
	for _, run := range r.Unclaimed() {
		if run.Message != "" || t.everyTrace {
			t.recorded(2, run)
		}
	}
	for i := range r.Decisions {
		t.decision(&r.Decisions[i])
	}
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

func (t *textWriter) decision(d *replay.Decision) {
	t.line(2, "%s: %s", d.Hook.Name, outcome(d))
	if d.Disagreement != "" {
		t.line(4, "disagrees with the transcript: %s", d.Disagreement)
	}
	for _, run := range d.Recorded {
		t.recorded(4, run)
	}
	if d.Outcome == replay.Skipped && !t.everyTrace {
		return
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
	for _, prompt := range d.EarlierPrompts {
		t.line(4, "earlier prompt:")
		t.quote(4, prompt)
	}
	if d.Asked() {
		if d.Partial {
			t.line(4, "prompt, without the blocks that are unknown:")
		} else {
			t.line(4, "prompt:")
		}
		t.quote(4, d.Prompt)
	}
	t.titled("stdin", d.Stdin)
	if d.Run != nil {
		t.run(d.Run)
	}
	t.titled("message", d.Message)
}

// titled quotes a text of a decision, if there is one.
func (t *textWriter) titled(title, text string) {
	if text != "" {
		t.line(4, "%s:", title)
		t.quote(4, text)
	}
}

func (t *textWriter) recorded(indent int, run sessions.HookRun) {
	var status, took string
	if run.ExitCode != nil {
		status = fmt.Sprintf("exit %d", *run.ExitCode)
	}
	if run.Duration > 0 {
		took = run.Duration.Round(time.Millisecond).String()
	}
	t.line(indent, "recorded: %s",
		words(run.Outcome, run.Command, display.Brief(cmp.Or(run.Message, run.Stdout, run.Stderr), 200), status, took))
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
	t.titled("stdout", strings.TrimSuffix(r.Stdout, "\n"))
	t.titled("stderr", strings.TrimSuffix(r.Stderr, "\n"))
}

func outcome(d *replay.Decision) string {
	text := string(d.Outcome)
	if why := cmp.Or(string(d.Reason), d.Action); why != "" {
		text += " (" + why + ")"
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
