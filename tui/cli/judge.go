package cli

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/judge"
	"github.com/hooktui/hooktui/replay/workspace/ask"
	"github.com/hooktui/hooktui/sessions"
)

const defaultMaxCalls = 20

// judgeFlags say whom --verdict ask and the debugger's key call.
type judgeFlags struct {
	judgeCommand string
	maxCalls     uint
	noCache      bool
}

func (f *judgeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.judgeCommand, "judge", "",
		"a shell `COMMAND` that takes the prompt on stdin and prints the verdict (default: claude)")
	cmd.Flags().UintVar(&f.maxCalls, "max-calls", defaultMaxCalls,
		"call the judge at most `N` times, retries included; 0 takes only cached verdicts")
	cmd.Flags().BoolVar(&f.noCache, "no-cache", false, "neither read nor write the cache of verdicts")
}

func (f *judgeFlags) judge() ask.Judge {
	j := ask.Judge{Command: f.judgeCommand, MaxCalls: int(min(f.maxCalls, math.MaxInt32))}
	for _, c := range shell.Parse(f.judgeCommand).Commands {
		for _, word := range c.Argv {
			disk.NoteInput(word) // such as ./judge.sh
		}
	}
	if f.maxCalls == 0 {
		j.MaxCalls = -1
	}
	if !f.noCache {
		j.CacheDir = judge.DefaultCacheDir()
	}
	return j
}

// askFirst makes the calls of --verdict ask, for the event and the hook if those are named. The options that it
// returns hold the answers.
func (f *judgeFlags) askFirst(
	ctx context.Context, say func(string), s *sessions.Session, hooks []*replay.Hook, o replay.Options,
	event, hook string,
) (replay.Options, error) {
	ev, h, err := findNamed(s, hooks, event, hook)
	if err != nil {
		return o, err
	}
	if ev != nil {
		o.Verdicts.AskOnly.Event = ev.Position
	}
	if h != nil {
		o.Verdicts.AskOnly.Hook = h.Name
	}
	job := ask.Job{Judge: f.judge(), Hooks: hooks, Options: o, Events: s.Events()}
	plan := job.Plan(ctx)
	if plan.Err != nil {
		return o, plan.Err
	}
	say("--verdict ask: " + f.announce(plan))
	var calls int
	o.Verdicts.Answers, calls = job.Run(ctx)
	if calls > 0 {
		say("made " + display.Count(calls, "call"))
	}
	return o, nil
}

func (f *judgeFlags) announce(p ask.Plan) string {
	text := "no call to make"
	if p.Calls > 0 {
		text = fmt.Sprintf("up to %s to `%s`, and a retry after a bad reply", display.Count(p.Calls, "call"),
			display.Line(strings.Join(p.Judges, "` and `")))
	}
	if p.Cached > 0 {
		text += fmt.Sprintf("; %d from the cache", p.Cached)
	}
	if uint(p.Calls) > f.maxCalls {
		text += fmt.Sprintf("; --max-calls stops at %d, and the rest will be unknown", f.maxCalls)
	} else if p.Calls > 0 {
		text += fmt.Sprintf("; --max-calls is %d", f.maxCalls)
	}
	return text
}

// askPrinted gives a replay that has not begun the answers, if its options ask for them.
func (f *judgeFlags) askPrinted(cmd *cobra.Command, r *replayed, event, hook string) error {
	if r.options().Verdicts.Default != replay.VerdictsAsk {
		return nil
	}
	o, err := f.askFirst(cmd.Context(), sayOn(cmd), r.Session(), r.hooks(), r.options(), event, hook)
	r.Reset(o)
	return err
}

// askShown makes the calls before the screen opens. That takes the session, so it returns an opener for the same one.
func (sc *screen) askShown(cmd *cobra.Command, open opener, hooks []*replay.Hook) (opener, error) {
	if sc.verdicts != replay.VerdictsAsk {
		return open, nil
	}
	return sc.openEarly(open, hooks, func(s *sessions.Session, o replay.Options) (err error) {
		sc.asked, err = sc.askFirst(cmd.Context(), sayOn(cmd), s, hooks, o, sc.event, sc.hook)
		return err
	})
}
