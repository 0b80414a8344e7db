package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay/history"
)

// batchFlags narrow the work of a command that works on many sessions.
type batchFlags struct{ since, hook string }

func (f *batchFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.since, "since", "",
		"leave out events before `WHEN`: an age such as 12h, 7d or 2w, or a date such as 2026-03-01")
	cmd.Flags().StringVar(&f.hook, "hook", "", "only this `HOOK`: a name, a part of one, or file:line")
}

func (f *batchFlags) query(cmd *cobra.Command, args []string, hooks *hookFlags) (q history.Query, err error) {
	q = history.Query{Paths: args, Store: clientStore(), Project: hooks.projectDir(), Named: hooks.project != ""}
	q.Resolve = func(ref string) (string, error) { return sessionPath(cmd, ref) }
	if f.since != "" {
		if q.Since, err = history.ParseSince(f.since, time.Now()); err != nil {
			return q, fmt.Errorf("--since %s: %w", f.since, err)
		}
	}
	return q, nil
}

// find lists what the arguments name, reports those that cannot be listed, and says how many they were. Finding
// nothing is an error. On a terminal the batch draws a progress bar, which gives way to the command's notices.
func (f *batchFlags) find(
	cmd *cobra.Command, args []string, hooks *hookFlags, allEvents bool,
) (b *history.Batch, unreadable int, err error) {
	q, err := f.query(cmd, args, hooks)
	if err != nil {
		return nil, 0, err
	}
	q.AllEvents = allEvents
	b, errs := history.Find(q)
	for _, err := range errs {
		notice(cmd.ErrOrStderr(), "%v", err)
	}
	switch {
	case len(b.Sources) > 0:
	case b.TooOld:
		return nil, len(errs), fmt.Errorf("nothing to check: no transcript or bundle was written since %s; "+
			"try a longer --since", q.Since.Format(time.DateTime))
	case len(args) == 0:
		return nil, len(errs), errors.New("nothing to check: " + noSessions(cmd, q.Store, false))
	default:
		return nil, len(errs), errors.New("nothing to check: found no transcript or bundle; " +
			"name a session, a .jsonl file or a folder with some, or nothing for this project's sessions")
	}
	hooks.serveAll(b)
	paceMemory(slices.MaxFunc(b.Sources, func(a, b history.Source) int { return cmp.Compare(a.Size, b.Size) }).Size)
	if isTerminal(cmd.ErrOrStderr()) {
		bar := newProgressBar(cmd.ErrOrStderr(), cmd.Name())
		b.Progress = bar.Set
		cmd.SetErr(bar)
	}
	return b, len(errs), nil
}
