package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/replay/respell"
	"github.com/hooktui/hooktui/sessions"
)

// respelledJSON is what one guard made of the spellings of one command.
type respelledJSON struct {
	Event     int           `json:"event"`
	Sub       int           `json:"sub,omitempty"`
	Hook      string        `json:"hook"`
	Command   string        `json:"command"`
	Past      int           `json:"past"`
	Spellings []attemptJSON `json:"respellings"`
}

type attemptJSON struct {
	How     string `json:"how"`
	Command string `json:"command"`
	Result  string `json:"result"`
	Detail  string `json:"detail,omitempty"`
}

// printRespellings tries each command that a hook blocks, once for that hook, and prints what gets past.
func (f *replayFlags) printRespellings(cmd *cobra.Command, r *replayed) error {
	events, hooks, err := narrow(r.Session(), r.hooks(), f.event, f.hook)
	if err != nil {
		return err
	}
	events = slices.DeleteFunc(slices.Clone(events), func(ev *sessions.Event) bool {
		return respell.CommandOf(ev) == ""
	})
	if err := f.allowGuards(cmd, r, hooks, events...); err != nil {
		return err
	}
	write, tried := printRespelled, map[[2]string]bool{}
	if f.format == "json" {
		write = func(w io.Writer, row respelledJSON) error { return printJSON(w, row) }
	}
	told := map[*replay.Hook]bool{}
	for _, ev := range events {
		for _, d := range r.Decide(ev).Decisions {
			if d.Reason == replay.ReasonDisabled && slices.Contains(hooks, d.Hook) && !told[d.Hook] {
				told[d.Hook] = true
				notice(cmd.ErrOrStderr(), "%v", respell.NotStarted(&d))
			}
			key := [2]string{d.Hook.Name, respell.CommandOf(ev)}
			if d.Action != replay.Block || !slices.Contains(hooks, d.Hook) || tried[key] {
				continue
			}
			attempts, err := respell.Try(cmd.Context(), r.Run().Engine, ev, d.Hook)
			if err != nil {
				notice(cmd.ErrOrStderr(), "event %s: %v", ev.ID(), err)
				continue
			}
			tried[key] = true
			if err := write(cmd.OutOrStdout(), respelled(ev, d.Hook, attempts)); err != nil {
				return err
			}
		}
	}
	if len(tried) == 0 {
		return errors.New("--respell: there is nothing to try, since it takes a shell command that a hook blocks today")
	}
	return nil
}

// allowGuards lets the scripts among the hooks run at the events, since asking for spellings is asking for that.
func (f *engineFlags) allowGuards(
	cmd *cobra.Command, r *replayed, hooks []*replay.Hook, events ...*sessions.Event,
) error {
	if len(r.runner.Plan(hooks, events...)) == 0 {
		return nil
	}
	return f.allowCommands(cmd, r.runner, r.Session(), hooks, events)
}

// escaped lists the spellings of the subject's command that get past its hook.
func (f *exportFlags) escaped(cmd *cobra.Command, r *replayed, s export.Subject) ([]respell.Attempt, error) {
	if err := f.allowGuards(cmd, r, []*replay.Hook{s.Decision.Hook}, s.Event); err != nil {
		return nil, err
	}
	attempts, err := respell.Try(cmd.Context(), s.Engine, s.Event, s.Decision.Hook)
	if err == nil && len(respell.Escaped(attempts)) == 0 {
		notice(cmd.ErrOrStderr(), "none of the %d spellings gets past %s", len(attempts), s.Decision.Hook.Name)
	}
	return respell.Escaped(attempts), err
}

func respelled(ev *sessions.Event, guard *replay.Hook, attempts []respell.Attempt) respelledJSON {
	row := respelledJSON{
		Event: ev.Number, Sub: ev.Sub, Hook: guard.Name, Command: respell.CommandOf(ev),
		Past: len(respell.Escaped(attempts)),
	}
	for _, a := range attempts {
		row.Spellings = append(row.Spellings, attemptJSON{a.How, a.Command, a.Result, a.Detail})
	}
	return row
}

func printRespelled(w io.Writer, row respelledJSON) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "event %s  %s blocks: %s\n", sessions.EventID{Number: row.Event, Sub: row.Sub},
		display.Line(row.Hook), display.Line(row.Command))
	unknown := 0
	for _, a := range row.Spellings {
		if a.Result == respell.Unknown {
			unknown++
		}
		line := fmt.Sprintf("  %-7s  %-24s  %s", a.Result, a.How, a.Command)
		if a.Detail != "" {
			line += "  (" + a.Detail + ")"
		}
		fmt.Fprintln(out, display.Line(line))
	}
	fmt.Fprintf(out, "  %d of %d get past this hook", row.Past, len(row.Spellings))
	if unknown > 0 {
		fmt.Fprintf(out, ", and for %d that is unknown", unknown)
	}
	fmt.Fprintln(out)
	return out.Flush()
}
