package inline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/node"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// Suite runs the tests at the top of gate files against any hooks. Each test has fresh state, and its commands run in
// a fresh sandbox on a copy of today's project.
type Suite struct {
	Options
	hooks   []*replay.Hook
	project *replay.Project
	runner  *settings.Runner
}

// NewSuite makes a suite for all the hooks that are loaded. The caller closes it.
func NewSuite(hooks []*replay.Hook, project *replay.Project, mode sandbox.Mode, o Options) *Suite {
	s := &Suite{Options: o, hooks: hooks, project: project, runner: settings.NewRunner(mode)}
	s.runner.Use(settings.Scene{Project: project, Hooks: hooks})
	return s
}

// Close removes the copy of the project.
func (s *Suite) Close() error { return s.runner.Close() }

// Case is a test with its hooks found and its event made.
type Case struct {
	*replay.FileTest
	hooks []*replay.Hook
	event *sessions.Event
	files map[string]string
}

// Prepare finds a test's hooks and makes its event. Its error is a mistake at the test's line.
func (s *Suite) Prepare(t *replay.FileTest) (*Case, error) {
	c, name := &Case{FileTest: t}, t.EventName
	mistake := func(err error) error { return node.Mistake{File: t.Source.File, Line: t.Source.Line, Err: err} }
	for _, ref := range t.Hooks {
		h, err := s.find(ref, cmp.Or(name, t.Implied))
		if err != nil {
			return nil, mistake(err)
		}
		if name == "" && !h.Listens(t.Implied) && len(h.Events) > 0 {
			name = h.Events[0]
		}
		name = cmp.Or(name, t.Implied)
		if !h.Listens(name) {
			return nil, mistake(fmt.Errorf(
				"%s listens to %s, and this test is of a %s; change its \"event\" or its \"hook\"",
				h.Name, strings.Join(h.Events, " and "), name))
		}
		c.hooks = append(c.hooks, h)
	}
	name = cmp.Or(name, t.Implied)
	first := cmp.Or(append(slices.Clone(c.hooks), &replay.Hook{Client: s.usualClient()})...)
	var err error
	if c.event, c.files, err = t.Stage(name, first, s.project.Dir()); err != nil {
		return nil, mistake(err)
	}
	c.hooks = slices.DeleteFunc(replay.HooksOf(c.event.Client(), s.hooks), func(h *replay.Hook) bool {
		return !h.Listens(name) || len(t.Hooks) > 0 && !slices.Contains(c.hooks, h) // in the order of dispatch
	})
	return c, nil
}

// usualClient is the client of a test that names no hook: the first that has hooks of its own, or "".
func (s *Suite) usualClient() string {
	for _, client := range settings.Clients() {
		if slices.ContainsFunc(s.hooks, func(h *replay.Hook) bool { return h.Client == client.Name }) {
			return client.Name
		}
	}
	return ""
}

// find prefers a hook that listens to the event, and then one of the usual client, since one script is often
// registered several times.
func (s *Suite) find(ref, event string) (*replay.Hook, error) {
	h, err := replay.FindHook(s.hooks, ref)
	if err == nil {
		return h, nil
	}
	listeners := slices.DeleteFunc(slices.Clone(s.hooks), func(h *replay.Hook) bool { return !h.Listens(event) })
	usual := s.usualClient()
	for _, fewer := range [][]*replay.Hook{
		listeners, replay.HooksOf(usual, listeners), replay.HooksOf(usual, s.hooks),
	} {
		if h, narrowed := replay.FindHook(fewer, ref); narrowed == nil {
			return h, nil
		}
	}
	return nil, err
}

// RunsCommands reports whether the test needs the sandbox.
func (c *Case) RunsCommands() bool { return len(settings.Runnable(c.hooks, c.event)) > 0 }

// Concerns reports whether the test names a hook, or names none and reaches it.
func (c *Case) Concerns(h *replay.Hook) bool {
	matches := h.Kind != protocol.KindCommand || slices.Contains(settings.Runnable(c.hooks, c.event), h)
	return slices.Contains(c.hooks, h) && (len(c.Hooks) > 0 || matches)
}

// Decide runs the test's hooks together, with a model that fires.
func (s *Suite) Decide(ctx context.Context, c *Case) []replay.Decision {
	s.runner.Forget(0)
	for _, h := range settings.Runnable(c.hooks, c.event) {
		s.runner.Keep(s.runner.Try(ctx, settings.Request{Hook: h, Event: c.event, Files: c.files}))
	}
	e := replay.New(c.hooks, replay.Options{
		Verdicts: replay.Verdicts{Default: replay.VerdictsFire, Stub: c.Verdict},
		Machine:  replay.Machine{Host: &c.Host, Project: s.project, Commands: s.runner},
		Upstream: s.Upstream,
	})
	defer e.Close()
	return e.Replay(c.event).Decisions
}

// Run runs one test.
func (s *Suite) Run(ctx context.Context, c *Case) Result {
	name := cmp.Or(strings.Join(c.Hooks, "+"), "all hooks")
	r := Result{ID: name + ":" + c.Input, Source: c.Source, Expected: c.Expect}
	decisions := s.Decide(ctx, c)
	r.Status, r.Reason = judge(c.Test, decisions)
	if r.Status == Pass {
		r.Status, r.Reason = s.judgeFiles(c, decisions)
		return r
	}
	r.Why = cmp.Or(account(decisions), "no hook listens to "+c.event.Name)
	if r.Status == Fail && !slices.ContainsFunc(decisions, func(d replay.Decision) bool {
		return d.Outcome != replay.Skipped
	}) {
		r.Reason += ": " + r.Why
	}
	return r
}
