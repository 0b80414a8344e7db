package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/linediff"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/report"
)

// A page is a Markdown report. Any text from a session or a hook is set as code, masked, and with its control
// characters shown.
type page struct {
	strings.Builder
	masked func(string) string
}

func (p *page) say(format string, args ...any) { fmt.Fprintf(p, format+"\n\n", args...) }

// ticks is a run of backticks that text does not have.
func ticks(text string, least int) string {
	run := 0
	for i := range len(text) {
		run++
		if text[i] != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func (p *page) code(text string) string {
	text = display.Line(p.masked(text))
	edge := ticks(text, 1)
	if len(edge) > 1 || text == "" {
		text = " " + text + " "
	}
	return edge + text + edge
}

// fence writes a code block. Its text must be masked already.
func (p *page) fence(language, text string) {
	shown := display.Text(text)
	edge := ticks(shown, 3)
	p.say("%s%s\n%s\n%s", edge, language, strings.TrimSuffix(shown, "\n"), edge)
	if shown != text {
		p.say("Control characters above are shown as symbols.")
	}
}

func (p *page) section(title, language, text string) {
	if text != "" {
		p.say("## %s", title)
		p.fence(language, p.masked(text))
	}
}

func (j *job) markdown() (string, error) {
	p, write := &page{masked: j.masked}, j.decisionReport
	if j.Decision == nil {
		write = j.recordReport
	}
	if err := write(p); err != nil {
		return "", err
	}
	if j.mask {
		p.say("---\n\nhooktui %s.", j.masker.Summary())
		j.checkMasking()
	}
	for _, warning := range j.Warnings {
		p.say("Warning: %s", p.code(warning))
	}
	j.Document.Text = strings.TrimSuffix(p.String(), "\n")
	return ".md", nil
}

// recordReport is the report on an event that no loaded hook listens to.
func (j *job) recordReport(p *page) error {
	ev := j.Event
	p.say("# Recorded hooks at event %s", ev.ID())
	p.say("- Event: %s\n- Versions: hooktui %s; client %s", p.code(ev.Name+" "+ev.Label()), p.code(j.Version),
		p.code(cmp.Or(j.Session.Version(), "unknown")))
	p.section("Record", "text", asText(&replay.Result{Event: ev}))
	return j.eventSection(p)
}

func (j *job) eventSection(p *page) error {
	var payload bytes.Buffer
	if err := json.Indent(&payload, j.maskedJSON(j.Event.Payload()), "", "  "); err != nil {
		return err
	}
	p.say("## Event")
	p.fence("json", payload.String())
	return nil
}

func (j *job) decisionReport(p *page) error {
	d := j.Decision
	j.masker.Learn(d.Prompt)
	j.summary(p)
	j.reproduce(p)
	j.source(p)
	j.scriptSections(p)
	j.replySection(p)
	if err := j.eventSection(p); err != nil {
		return err
	}
	p.section("Trace", "text", j.trace())
	p.section("System prompt", "text", d.System)
	for i, prompt := range d.EarlierPrompts {
		p.section(outcome.Sent(d, i, "Earlier prompt"), "text", prompt)
	}
	p.section(outcome.Sent(d, len(d.EarlierPrompts), "Prompt"), "text", d.Prompt)
	if d.Partial {
		p.say("The live prompt may have had a block that the transcript does not hold.")
	}
	p.section("Message", "text", d.Message)
	if standIn := outcome.StandIn(d); standIn != "" {
		p.say("No model was asked, so %s stands for its reasoning.", p.code(standIn))
	}
	j.diffs(p)
	return nil
}

// checkMasking warns if the hook would decide otherwise on what the report shows. Only a bundle can tell, and that
// takes long in a long session, so home folders alone are checked only for a hook that names one.
func (j *job) checkMasking() {
	if j.Decision == nil {
		return
	}
	source, _ := j.Setup.Text(j.Decision.Hook.Source.File) // without it, packing fails
	if j.masker.Secrets() == 0 && j.masker.Mask(source) == source {
		return
	}
	check := &job{Subject: j.Subject, masker: j.masker.Apart()} // the count is of the report alone
	if b, err := check.pack(); err == nil && check.maskBundle(b) == nil {
		j.Warnings = append(j.Warnings, check.Warnings...)
	}
}

func (j *job) summary(p *page) {
	d, ev := j.Decision, j.Event
	ended := string(d.Outcome)
	switch standing := outcome.StandingOf(d); standing.Basis {
	case outcome.Past:
		ended = standing.Words + " (as recorded)"
	case outcome.Silent:
		ended = "matched and left no record"
	}
	p.say("# Hook %s: %s at event %s", p.code(d.Hook.Name), ended, ev.ID())
	var items []string
	item := func(format string, args ...any) { items = append(items, "- "+fmt.Sprintf(format, args...)) }
	item("Event: %s", p.code(strings.Join(strings.Fields(ev.Name+" "+ev.Tool+" "+ev.Label()), " ")))
	if d.Detail != "" {
		item("Reason: %s", p.code(strings.TrimPrefix(string(d.Reason)+": "+d.Detail, ": ")))
	}
	if v := d.Verdict; v != nil && v.Origin == replay.OriginModel {
		item("Model: asked, and it %s", map[bool]string{true: "fires", false: "passes"}[v.Fires])
	} else if v != nil {
		item("Model: taken to %s (%s)", map[bool]string{true: "fire", false: "pass"}[v.Fires], v.Origin)
	}
	for _, problem := range lint.CheckFor(d.Hook, j.Engine.Options().Upstream, j.Event.Client()) {
		word := outcome.Health(problem)
		item("%s: %s", word, p.code(strings.TrimSpace(problem.Cause+" "+problem.Fix)))
	}
	following := ""
	if release := d.Hook.RulesUnder(j.Engine.Options().Upstream).Release; release != "" && !d.Hook.Standalone {
		following = ", following captain-hook " + p.code(release)
	}
	if u := d.Upstream; u != nil && u.Real {
		following = ", decided by captain-hook " + p.code(u.Release)
	} else if u != nil {
		following = ", modelled on captain-hook " + p.code(u.Release)
	}
	item("Versions: hooktui %s on %s/%s%s; %s %s", p.code(j.Version), runtime.GOOS, runtime.GOARCH, following,
		j.client().Title, p.code(cmp.Or(j.Session.Version(), "unknown")))
	p.say("%s", strings.Join(items, "\n"))
}

// source shows the hook's file, or the part near the hook if the file is long or holds other settings.
func (j *job) source(p *page) {
	const longest = 300
	at := j.Decision.Hook.Source
	p.say("## Hook")
	text, err := j.Setup.Text(at.File)
	if err != nil {
		p.say("The text of %s is not at hand.", p.code(at.String()))
		return
	}
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(p.masked(text), "\r\n", "\n"), "\n"), "\n")
	language, first, last := "yaml", 1, len(lines)
	if last > longest {
		first, last = at.Line-longest/3, at.Line+2*longest/3
	}
	switch extension := strings.ToLower(filepath.Ext(at.File)); extension {
	case ".py":
		language = "python"
	case ".json", ".toml":
		language, first, last = extension[1:], at.Line-3, at.Line+7
	}
	last = min(last, len(lines))
	first = min(max(first, 1), last)
	p.say("Declared at %s. Lines %d to %d of %d:", p.code(at.String()), first, last, len(lines))
	p.fence(language, strings.Join(lines[first-1:last], "\n"))
}

// trace is the decision as `replay --format text` prints it, without the texts that have sections of their own.
func (j *job) trace() string {
	d := *j.Decision
	d.System, d.Prompt, d.EarlierPrompts, d.Stdin, d.Message, d.Verdict = "", "", nil, "", "", nil
	if d.Run != nil {
		run := *d.Run
		run.Stdout, run.Stderr, d.Run = "", "", &run
	}
	return asText(&replay.Result{Event: j.Event, Decisions: []replay.Decision{d}})
}

func asText(r *replay.Result) string {
	var text strings.Builder
	out := report.Text(&text, true)
	// A builder takes all.
	_, _ = out.Write(r), out.Flush()
	return text.String()
}

func (j *job) diffs(p *page) {
	for _, file := range j.Event.PerFile() {
		if before, after := file.Before(), file.After(); before.Known() && after.Known() {
			patch := linediff.Patch(linediff.File{
				Path: filepath.Base(file.Path()), Before: before.Text, After: after.Text,
			})
			p.section(fmt.Sprintf("Diff of the edit (%s)", before.Origin), "diff", patch)
		}
	}
	if diff := j.Decision.Diff; diff != nil && diff.Known() {
		p.section(fmt.Sprintf("Diff of the working tree (%s)", diff.Origin), "diff", diff.Text)
	}
}
