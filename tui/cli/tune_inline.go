package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/marks"
)

// markTests runs the marks of --marks as tests, each in a replay of its session.
func (f *testFlags) markTests(cmd *cobra.Command, hooks []*replay.Hook) (results []inline.Result, err error) {
	paths, err := f.tune.readMarks(nil)
	if len(paths) == 0 {
		return nil, err
	}
	if f.hook != "" {
		only, err := replay.FindHook(hooks, f.hook)
		if err != nil {
			return nil, err
		}
		f.tune.marks = slices.DeleteFunc(f.tune.marks, func(m marks.Mark) bool { return m.Hook.In(hooks) != only })
	}
	// A hook that the client runs by itself changes nothing for the others, so it is replayed only for its own marks.
	needed := slices.DeleteFunc(slices.Clone(hooks), func(h *replay.Hook) bool {
		isOwn := func(m marks.Mark) bool { return m.Hook.In(hooks) == h }
		return h.Standalone && !slices.ContainsFunc(f.tune.marks, isOwn)
	})
	b, _, err := new(batchFlags).find(cmd, paths, &f.hookFlags, false)
	if err != nil {
		return nil, err
	}
	c := history.Scan{
		Hooks: needed, Marks: f.tune.sheet(hooks, nil),
		Options: replay.Options{Verdicts: replay.Verdicts{Default: f.verdicts}, Upstream: f.upstream},
		Notice:  func(format string, args ...any) { notice(cmd.ErrOrStderr(), format, args...) },
	}
	err = f.tune.askDuring(cmd, b, &c.Options, func() { c.Run(b) }, history.Version{Hooks: needed, Marks: c.Marks})
	for _, r := range c.Marks.Report().Results {
		test := inline.Result{
			ID: markName(r), Source: replay.Source{File: f.tune.marksFile}, Status: inline.Pass, Expected: r.Should,
		}
		switch r.Grade {
		case marks.Unknown:
			test.Status, test.Reason = inline.Skip, r.Why
		case marks.Miss:
			test.Status, test.Reason, test.Why = inline.Fail, "it should fire", r.Why
		case marks.FalseAlarm:
			test.Status, test.Reason, test.Why = inline.Fail, "it should not fire", r.Why
		}
		results = append(results, test)
	}
	return results, err
}
