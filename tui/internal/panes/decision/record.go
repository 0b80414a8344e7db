package decision

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// addStandalone adds the parts that only a hook from the client's settings has: its declaration, what it did in the
// replay and in the recorded session, and its input.
func (p *page) addStandalone(d *replay.Decision) {
	if d.Hook.Summary != "" {
		kind := d.Hook.Kind
		if playback.IsGuest(d.Hook) {
			kind = "How the transcript names it"
		}
		p.heading(kind, styled.Brief(themes.Faint, d.Hook.Name))
		p.quote(d.Hook.Summary, "")
	}
	if d.Run != nil {
		p.addStream("stdout", d.Run.Stdout)
		p.addStream("stderr", d.Run.Stderr)
	}
	p.addRecords(d)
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

// addRecords adds the hook's recorded runs, unless the headline has said all that they hold.
func (p *page) addRecords(d *replay.Decision) {
	runs := d.Recorded
	if len(runs) == 0 || len(runs) == 1 && outcome.StandingOf(d).Basis == outcome.Past &&
		runs[0].Stdout+runs[0].Stderr == "" && len(runs[0].Message) <= reasonLength {
		return
	}
	p.heading("Recorded for this hook", nil)
	for _, run := range runs {
		p.addRecord(run)
	}
}

func (p *page) addRecord(run sessions.HookRun) {
	p.paragraph(styled.List(styled.Brief(themes.Plain, run.Words()), status(run.ExitCode), took(run.Duration)))
	if run.Stdout+run.Stderr == "" {
		p.addOutput("message", run.Message)
	}
	p.addOutput("stdout", run.Stdout)
	p.addOutput("stderr", run.Stderr)
}

func (p *page) addOutput(stream, text string) {
	text = strings.TrimSuffix(display.Uncoloured(text), "\n")
	if text == "" {
		return
	}
	p.paragraph(styled.Of(themes.Muted, stream))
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

// weightiest is the run that stands for all of a hook's runs at one event.
func weightiest(runs []sessions.HookRun) sessions.HookRun {
	words := outcome.OfRuns(runs...).Words
	return runs[max(slices.IndexFunc(runs, func(run sessions.HookRun) bool { return run.Words() == words }), 0)]
}
