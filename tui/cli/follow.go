package cli

import (
	"errors"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/report"
	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/sessions"
)

// followFlags say whether to keep up with the session as it grows.
type followFlags struct{ follow bool }

func (f *followFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&f.follow, "follow", "f", false, "keep up with the session as it grows")
}

// runSession replays what SESSION names. It is looked up once, so that last stays the same session.
func (f *replayFlags) runSession(cmd *cobra.Command, ref string) error {
	path, err := sessionPath(cmd, ref)
	if err != nil {
		return err
	}
	open, err := f.source(cmd, path)
	if err != nil {
		return err
	}
	if path != "-" && f.bundle == nil {
		if f.follow && follow.Unwritten(path) {
			notice(cmd.ErrOrStderr(), "waiting for the first line of %s", path)
			for follow.Unwritten(path) {
				time.Sleep(follow.Delay(0))
			}
			f.serve(clientOfFile(path))
		}
		f.tail = follow.New(path)
	}
	return f.run(cmd, open)
}

func (f *replayFlags) checkFollow() error {
	switch {
	case f.follow && f.tail == nil:
		return errors.New("--follow needs a transcript file: standard input, a bundle and the demo do not grow")
	case f.follow && f.verdicts == replay.VerdictsAsk:
		return errors.New("--verdict ask cannot count the calls for events that are still to come; " +
			"leave out it or --follow (in the debugger, @ asks for one verdict)")
	case f.follow && f.runCommands:
		return errors.New("--run-commands cannot ask about events that are still to come; " +
			"leave out it or --follow (in the debugger, x runs one event's commands)")
	}
	return nil
}

// A follower prints the events of a growing session.
type follower struct {
	*replayed
	cmd     *cobra.Command
	out     report.Writer
	only    *replay.Hook
	format  string
	queue   *follow.Queue
	said    map[sessions.Notice]bool
	writing sync.Mutex // a signal waits for it, so that no event is printed in part
}

// printFollowing prints from the first event, or from --event, until it is interrupted.
func (f *replayFlags) printFollowing(cmd *cobra.Command, out report.Writer, r *replayed) error {
	from, only, err := findNamed(r.Session(), r.hooks(), f.event, f.hook)
	if err != nil {
		return err
	}
	w := &follower{replayed: r, cmd: cmd, out: out, only: only, format: f.format, said: map[sessions.Notice]bool{}}
	first := 1
	if from != nil {
		first = from.Position
	}
	for _, n := range r.Session().Notices() {
		w.said[n] = true
	}
	w.queue = follow.NewQueue(r.Session(), first)
	shutdown.SetStatus(0) // a signal is how following ends
	defer shutdown.Register(w.writing.Lock)()
	for {
		start := time.Now()
		if err := w.update(); err != nil {
			return err
		}
		for _, ev := range w.queue.Take(time.Now()) {
			if err := w.print(ev); err != nil {
				return err
			}
		}
		time.Sleep(min(follow.Delay(time.Since(start)), maxDelay))
	}
}

// maxDelay keeps a reader that was slow once, such as a pager, from slowing the follower for long.
const maxDelay = 10 * time.Second

// update takes in what has been written since the last look, and prints the notices that are new.
func (w *follower) update() error {
	u, err := w.CatchUp()
	if u.Notice != "" {
		notice(w.cmd.ErrOrStderr(), "%s", u.Notice)
	}
	if u.Session == nil {
		return nil
	}
	w.queue.Switch(u.Session)
	for _, n := range follow.Notices(u.Session) {
		if !w.said[n] && len(w.said) < maxNotices {
			w.said[n] = true
			notice(w.cmd.ErrOrStderr(), "%s", n)
		}
	}
	return err
}

func (w *follower) print(ev *sessions.Event) error {
	if w.only != nil && !w.only.Listens(ev.Name) {
		return nil
	}
	result := onlyHook(w.Decide(ev), w.only, w.format)
	w.writing.Lock()
	defer w.writing.Unlock()
	if err := w.out.Write(result); err != nil {
		return err
	}
	return w.out.Flush()
}
