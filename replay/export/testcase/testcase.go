// Package testcase turns a decision into an inline test: the least input, and the least history, with which the hook
// decides the same again.
package testcase

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/sessions"
)

// Case is an inline test.
type Case struct {
	// Input is JSON, with the keys of a gate file's test.
	Input []byte
	// Warnings say how the test differs from the session.
	Warnings []string

	event    *sessions.Event
	original *replay.Decision
	Options
	python bool             // the test is written in Python
	result *replay.Decision // of the test itself
	trials int
	tried  map[string]*replay.Decision // by input, without a history of its own
}

// Options say where a test will run.
type Options struct {
	// Upstream is as in [replay.Options], and Project is the folder of `hooktui test`.
	Upstream, Project string
	// Apart means that it is for [Case.File], and not for the hook's own file.
	Apart bool
}

// Make finds the test by running the hook on ever smaller inputs.
func Make(ev *sessions.Event, d *replay.Decision, o Options) (*Case, error) {
	c := &Case{event: ev, original: d, Options: o, tried: map[string]*replay.Decision{}}
	c.python = strings.EqualFold(filepath.Ext(d.Hook.Source.File), ".py") && !o.Apart
	forms := c.forms()
	input, found := c.search(forms, c.repeats)
	if !found {
		input = forms[0]
	}
	stateful := []replay.Reason{
		replay.ReasonMaxFires, replay.ReasonFiredThisTurn, replay.ReasonEarlierBlock, replay.ReasonGitignored,
	}
	if !found && slices.Contains(stateful, d.Reason) {
		// The step that skipped it is no part of a test, so the test is of what would have come next.
		if fired, ok := c.search(forms, func(got *replay.Decision) bool { return got.Outcome == replay.Fired }); ok {
			input = fired
		}
	}
	c.Input = input.json()
	if !c.python { // captain-hook has no mark for the project
		c.Input = portable(ev, c.withRelativeFile(input).json())
	}
	var err error
	if c.result, err = c.run(c.Input, nil); err != nil {
		return nil, err
	}
	if !c.repeats(c.result) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("in the session the hook %s, but in this test, which has no "+
			"earlier fires, other hooks or project, it %s",
			Describe(d), Describe(c.result)))
	}
	if first := d.Hook.Events[0]; c.python && first != ev.Name {
		c.Warnings = append(c.Warnings,
			fmt.Sprintf("a Python test runs at the hook's first event, %s, and this was a %s", first, ev.Name))
	}
	return c, nil
}

// Rewrite replaces the input with its masked form, and warns if the test then fails.
func (c *Case) Rewrite(input []byte) {
	if slices.Equal(input, c.Input) {
		return
	}
	c.Input = input
	if got, err := c.run(input, nil); err == nil && Describe(got) != Describe(c.result) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("masking changed the decision: unmasked the hook %s, and masked "+
			"it %s; put made-up values in place of the masks",
			Describe(c.result), Describe(got)))
	}
}

// Describe says what a hook did, so that it fits after "the hook". Equal words mean an equal decision.
func Describe(d *replay.Decision) string {
	switch {
	case d.Outcome == replay.Skipped:
		return "is skipped by " + string(d.Reason)
	case d.Outcome == replay.Unknown:
		return "cannot be decided (" + string(d.Reason) + ")"
	case d.Outcome == replay.Error:
		return "fails"
	case d.Outcome == replay.Fired:
		return d.Action + "s"
	case d.Asked():
		return "asks the model and passes"
	}
	return "passes"
}

// assumed reports whether nothing but an assumption made the hook pass. Its test is then that it reaches the model,
// since a test that expects silence would pass whatever the hook did.
func (c *Case) assumed() bool {
	v := c.original.Verdict
	return v != nil && !v.Fires && v.Origin == replay.OriginAssumed && c.original.Outcome == replay.Passed
}

// repeats reports whether a test's decision is the session's, for the same cause.
func (c *Case) repeats(got *replay.Decision) bool {
	if c.assumed() {
		return got.Verdict != nil && (got.Outcome == replay.Fired || got.Outcome == replay.Passed)
	}
	return Describe(got) == Describe(c.original) && stoppedBy(got) == stoppedBy(c.original)
}

func stoppedBy(d *replay.Decision) string {
	i := slices.IndexFunc(d.Trace, func(s replay.Step) bool { return s.OK == replay.No })
	if i >= 0 && d.Outcome == replay.Skipped {
		return d.Trace[i].Subject
	}
	return ""
}

// run runs the hook as `hooktui test` would. History, if there is any, takes the place of the input's transcript.
func (c *Case) run(input []byte, history [][]byte) (*replay.Decision, error) {
	if d := c.tried[string(input)]; d != nil && len(history) == 0 {
		return d, nil
	}
	c.trials++
	h := c.original.Hook
	name, project := c.event.Name, c.Project
	if c.python {
		name, project = h.Events[0], ""
	}
	const file = "{version: 1, hooks: [{kind: hook, message: m, events: [%s], tests: [{expect: ask, input: %s}]}]}"
	hooks, err := gatefile.Parse("the test", fmt.Sprintf(file, name, oneLine(input, false)))
	if err != nil {
		return nil, fmt.Errorf("this event does not fit in an inline test: %w", err)
	}
	test := hooks[0].Tests[0]
	ev, err := test.Event(project)
	if err == nil && len(history) > 0 {
		t := sessions.ParseTranscript("", enveloped(history))
		ev, err = sessions.NewEvent(ev.Payload(), sessions.Inputs{
			Number: 1, Transcript: func() sessions.Transcript { return t }, Before: ev.Before, Diff: ev.Diff,
		})
	}
	if err != nil {
		return nil, err
	}
	d := new(test.Decide(h, ev, c.Upstream))
	if len(history) == 0 {
		c.tried[string(input)] = d
	}
	return d, nil
}

func (c *Case) expectation() string {
	if c.result.Outcome != replay.Fired {
		return replay.Allow
	}
	return cmp.Or(c.result.Action, replay.Allow)
}
