// Package inline runs the tests that hooks carry with them.
//
// A test runs one hook on one event with fresh state, and reads no project. Everything up to the model runs for real,
// and the model always confirms unless the test says otherwise, so "block" on an LLM gate means "reaches the model".
package inline

import (
	"cmp"
	"fmt"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/condition"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

// The statuses of a [Result].
const (
	Pass  = "pass"
	Fail  = "fail"
	Error = "error"
	Skip  = "skip"
)

// Result is how one test went.
type Result struct {
	// ID is the hook's name and the test's input.
	ID     string
	Source replay.Source
	// Expected is block, warn, allow or ask.
	Status, Expected string
	// Reason says what went wrong, and Why what the hook did instead.
	Reason, Why string
	// Upstream is who ran the test of a Python hook, and nil for any other.
	Upstream *replay.Upstream
}

// Options says under which rules the tests run.
type Options struct {
	// Upstream is as in [replay.Options].
	Upstream string
	// Project is the folder in which the inline tests of gate files have their files. By default it is /project.
	Project string
}

// Run runs every test of the hooks, in order.
func Run(hooks []*replay.Hook, o Options) []Result {
	var results []Result
	for _, h := range hooks {
		for _, t := range h.Tests {
			r := Result{ID: h.Name + ":" + t.Input, Source: t.Source, Expected: t.Expect}
			r.Upstream = h.UpstreamUnder(o.Upstream)
			r.Status, r.Reason, r.Why = run(o, h, t)
			results = append(results, r)
		}
	}
	return results
}

func run(o Options, h *replay.Hook, t engine.Test) (status, reason, why string) {
	if t.Run != nil {
		status, reason, d := t.Run()
		if status == Fail {
			why = ending(d)
		}
		return status, reason, why
	}
	if t.Skip != "" {
		return Skip, t.Skip, ""
	}
	project := ""
	if h.Rules.Release == "" { // a Python hook's test means what it does to captain-hook
		project = cmp.Or(o.Project, "/project")
	}
	ev, err := t.Event(project)
	if err != nil {
		return Error, err.Error(), ""
	}
	d := t.Decide(h, ev, o.Upstream)
	switch d.Outcome {
	case replay.Error:
		return Error, d.Detail, ""
	case replay.Unknown:
		return Skip, d.Detail, ""
	}
	status, reason = compare(t, d)
	if status == Fail {
		return Fail, fmt.Sprintf("[%s] %s", h.Name, reason), ending(d)
	}
	return status, reason, ""
}

// ending says what the hook did in place of what was expected.
func ending(d replay.Decision) string {
	switch d.Outcome {
	case replay.Skipped:
		return fmt.Sprintf("skipped by %s: %s", d.Reason, d.Detail)
	case replay.Passed:
		return "the hook ran to its end and let the event through"
	case replay.Fired:
		return "the hook fired: " + d.Message
	}
	return d.Detail
}

func compare(t engine.Test, d replay.Decision) (status, reason string) {
	silent := d.Outcome != replay.Fired
	switch expected := condition.ClassName(t.Expect); {
	case silent && (t.Expect == replay.Ask || t.Expect == replay.Allow && !t.Explicit):
		return Pass, ""
	case silent:
		return Fail, fmt.Sprintf("Expected %s, got None", expected)
	case d.Action != t.Expect:
		return Fail, fmt.Sprintf("Expected %s, got %s", expected, condition.ClassName(d.Action))
	}
	return match(t.Pattern, []string{d.Message})
}
