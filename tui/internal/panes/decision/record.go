package decision

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// addStandalone adds the parts that only a hook from the client's settings has: its declaration, what it did in the
// replay and in the recorded session, and its input.
func (p *page) addStandalone(d *replay.Decision) {
	if d.Disagreement != "" {
		p.gap()
		p.paragraph(styled.Join(styled.Of(themes.Warning, signs.Disagrees+" Replay and record disagree: "),
			sentence(themes.Plain, d.Disagreement)))
	}
	p.heading(d.Hook.Kind, nil)
	p.quote(d.Hook.Summary, "")
	if d.Run != nil {
		p.addRun(d.Run)
	}
	if len(d.Recorded) > 0 {
		p.heading("Recorded for this hook", nil)
	}
	for _, run := range d.Recorded {
		p.addRecord(run, "")
	}
	if prompt := p.subject.Prompt; prompt != "" {
		p.heading("What the model would get", chars(prompt))
		p.quote(prompt, "")
	}
}

// addStdin comes last, since it may be very long. It stays as compact as the client writes it, which scripts match on.
func (p *page) addStdin(d *replay.Decision) {
	if d != nil && d.Stdin != "" {
		p.heading("stdin", chars(d.Stdin))
		p.quote(d.Stdin, "stdin.json")
	}
}

// addRun leaves out what the client would make of the run, which is in the trace.
func (p *page) addRun(run *replay.Run) {
	p.heading("This run", nil)
	ending := status(&run.ExitCode)
	if run.TimedOut {
		ending = styled.Of(themes.Failed, "timed out")
	} else if run.ExitCode < 0 {
		ending = styled.Of(themes.Failed, "ended by a signal")
	}
	p.paragraph(styled.List(ending, took(run.Duration)))
	p.addOutput("stdout", run.Stdout)
	p.addOutput("stderr", run.Stderr)
	if run.Truncated {
		p.paragraph(styled.Of(themes.Clipped, "It printed more than is kept."))
	}
}

// addUnclaimed adds the records that stand beside no hook: those of dispatchers, and of hooks that are not loaded.
func (p *page) addUnclaimed(result *replay.Result) {
	runs, title := result.Unclaimed(), "What ran in the recorded session"
	if len(runs) < len(result.Event.Recorded()) {
		title = "What else ran in the recorded session"
	}
	if len(runs) > 0 {
		p.heading(title, nil)
	}
	for _, run := range runs {
		p.addRecord(run, cmp.Or(run.Command, "the client did not say which hook"))
	}
}

func (p *page) addRecord(run sessions.HookRun, whose string) {
	p.paragraph(styled.List(styled.Brief(themes.Plain, run.Outcome), status(run.ExitCode), took(run.Duration),
		styled.Brief(themes.Muted, whose)))
	message := strings.TrimSpace(run.Message)
	if message != strings.TrimSpace(run.Stdout) && message != strings.TrimSpace(run.Stderr) {
		p.addOutput("", run.Message)
	}
	p.addOutput("stdout", run.Stdout)
	p.addOutput("stderr", run.Stderr)
}

func (p *page) addOutput(stream, text string) {
	text = strings.TrimSuffix(text, "\n")
	if text == "" {
		return
	}
	if stream != "" {
		p.paragraph(styled.Of(themes.Muted, stream))
	}
	p.quote(text, "")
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
	return styled.Of(themes.Muted, display.Thousands(int(d.Milliseconds()))+" ms")
}
