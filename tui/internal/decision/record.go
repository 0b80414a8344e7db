package decision

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/code"
	"github.com/hooktui/hooktui/tui/internal/frame"
	"github.com/hooktui/hooktui/tui/internal/outcome"
	"github.com/hooktui/hooktui/tui/internal/pager"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

func addHeading(doc *pager.Doc, title string, right styled.Line) {
	doc.Gap()
	doc.Landmark()
	doc.Add(pager.Item(func(width int) []styled.Line { return frame.Heading(styled.Of(themes.Strong, title), right, width) }))
}

// addStandalone adds what is particular to a hook of the client's settings: what it is, what it did now and then, and its input.
func addStandalone(doc *pager.Doc, d *replay.Decision) {
	if d.Disagreement != "" {
		doc.Gap()
		doc.Paragraph(styled.Join(styled.Of(themes.Warning, outcome.Disagrees+" Replay and record disagree: "), sentence(themes.Plain, d.Disagreement)))
	}
	addHeading(doc, d.Hook.Kind, nil)
	doc.Add(quoted(code.Prose(themes.Plain, d.Hook.Summary)))
	if d.Run != nil {
		addRun(doc, d.Run)
	}
	if len(d.Recorded) > 0 {
		addHeading(doc, "Recorded for this hook", nil)
	}
	for _, run := range d.Recorded {
		addRecord(doc, run, "")
	}
	if d.Prompt != "" {
		addHeading(doc, "What the model would get", chars(d.Prompt))
		doc.Add(quoted(code.Prose(themes.Plain, d.Prompt)))
	}
}

// addStdin comes last, since it may be very long. It stays as compact as the client writes it, which scripts match on.
func addStdin(doc *pager.Doc, d *replay.Decision) {
	if d != nil && d.Stdin != "" {
		addHeading(doc, "stdin", chars(d.Stdin))
		doc.Add(quoted(code.NewListing(d.Stdin, "stdin.json")))
	}
}

func chars(text string) styled.Line {
	return styled.Of(themes.Muted, pytext.Thousands(pytext.Len(text))+" chars")
}

// addRun leaves out what the client would make of the run, which is in the trace.
func addRun(doc *pager.Doc, run *replay.Run) {
	addHeading(doc, "This run", nil)
	ending := status(&run.ExitCode)
	if run.TimedOut {
		ending = styled.Of(themes.Failed, "timed out")
	} else if run.ExitCode < 0 {
		ending = styled.Of(themes.Failed, "ended by a signal")
	}
	doc.Paragraph(styled.List(ending, took(run.Duration)))
	addOutput(doc, "stdout", run.Stdout)
	addOutput(doc, "stderr", run.Stderr)
	if run.Truncated {
		doc.Paragraph(styled.Of(themes.Clipped, "It printed more than is kept."))
	}
}

// addUnclaimed adds the records that stand beside no hook: those of dispatchers, and of hooks that are not loaded.
func addUnclaimed(doc *pager.Doc, result *replay.Result) {
	runs, title := result.Unclaimed(), "What ran in the recorded session"
	if len(runs) < len(result.Event.Recorded()) {
		title = "What else ran in the recorded session"
	}
	if len(runs) > 0 {
		addHeading(doc, title, nil)
	}
	for _, run := range runs {
		addRecord(doc, run, cmp.Or(run.Command, "the client did not say which hook"))
	}
}

func addRecord(doc *pager.Doc, run sessions.HookRun, whose string) {
	doc.Paragraph(styled.List(styled.Brief(themes.Plain, run.Outcome), status(run.ExitCode), took(run.Duration), styled.Brief(themes.Muted, whose)))
	if message := strings.TrimSpace(run.Message); message != strings.TrimSpace(run.Stdout) && message != strings.TrimSpace(run.Stderr) {
		addOutput(doc, "", run.Message)
	}
	addOutput(doc, "stdout", run.Stdout)
	addOutput(doc, "stderr", run.Stderr)
}

func addOutput(doc *pager.Doc, stream, text string) {
	if text = strings.TrimSuffix(text, "\n"); text == "" {
		return
	}
	if stream != "" {
		doc.Paragraph(styled.Of(themes.Muted, stream))
	}
	doc.Add(quoted(code.Prose(themes.Plain, text)))
}

func status(exitCode *int) styled.Line {
	if exitCode == nil {
		return nil
	}
	return styled.Of(themes.Muted, fmt.Sprint("exit status ", *exitCode))
}

func took(d time.Duration) styled.Line {
	if d <= 0 {
		return nil
	}
	return styled.Of(themes.Muted, pytext.Thousands(int(d.Milliseconds()))+" ms")
}
