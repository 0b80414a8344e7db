package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/judge"
	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/replay/workspace/ask"
)

// tuneFlags let a command on many sessions ask a real model, and grade the hooks against marks.
type tuneFlags struct {
	judgeFlags
	marksFile string
	marks     []marks.Mark
}

func (f *tuneFlags) register(cmd *cobra.Command) {
	f.judgeFlags.register(cmd)
	cmd.Flags().StringVar(&f.marksFile, "marks", "",
		"grade the hooks against the marks in `FILE`; --verdict ask then asks only at those")
}

// readMarks reads --marks, and returns the paths to replay: those given, or else the transcripts of the marks.
func (f *tuneFlags) readMarks(paths []string) (_ []string, err error) {
	if f.marksFile == "" {
		return paths, nil
	}
	switch f.marks, err = marks.Read(f.marksFile); {
	case err != nil:
		return nil, fmt.Errorf("--marks: %w", err)
	case len(f.marks) == 0:
		return nil, fmt.Errorf("--marks: %s has no marks", f.marksFile)
	case len(paths) == 0:
		return marks.Transcripts(f.marks), nil
	}
	return paths, nil
}

// sheet is nil without --marks.
func (f *tuneFlags) sheet(hooks, otherVersion []*replay.Hook) *marks.Sheet {
	if f.marks == nil {
		return nil
	}
	return marks.NewSheet(f.marks, hooks, otherVersion)
}

// askDuring runs a batch. Under --verdict ask it first says how many calls may be made, and gives the options one
// judge, whose limit covers every session and version.
func (f *tuneFlags) askDuring(
	cmd *cobra.Command, b *history.Batch, o *replay.Options, run func(), versions ...history.Version,
) error {
	if o.Verdicts.Default != replay.VerdictsAsk {
		run()
		return nil
	}
	b.Serial = true
	quiet, to := *b, f.judge()
	quiet.Progress, to.Context = nil, cmd.Context()
	plan := ask.Count(to, func(by replay.Judge) {
		o.Verdicts.Judge = judge.Once(by)
		history.Rehearse(&quiet, *o, versions...)
	})
	if plan.Err != nil {
		return plan.Err
	}
	notice(cmd.ErrOrStderr(), "--verdict ask: %s", f.announce(plan))
	client := judge.New(to)
	o.Verdicts.Judge = judge.Once(client)
	run()
	if client.Calls() > 0 {
		notice(cmd.ErrOrStderr(), "made %s", display.Count(client.Calls(), "call"))
	}
	return nil
}

// earlierMarks reads the file in which the debugger is to keep marks. It need not exist yet.
func earlierMarks(path string) ([]marks.Mark, error) {
	if path == "" {
		return nil, nil
	}
	all, err := marks.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("--marks: %w", err)
	}
	return all, nil
}
