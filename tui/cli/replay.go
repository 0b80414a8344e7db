package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/replay/report"
	"github.com/hooktui/hooktui/themes"
)

type replayFlags struct {
	engineFlags
	judgeFlags
	followFlags
	format, event, hook, theme string
	noMouse, respell           bool
	marksFile                  string
	// opensAt is the event that the screen starts at without --event, or "" for the most telling.
	opensAt string
	// filter and among are the events that a row of a scan opens, and label names them.
	filter, label string
	among         []int32
}

func (f *replayFlags) register(cmd *cobra.Command) {
	f.engineFlags.register(cmd, replay.VerdictsAsk)
	f.judgeFlags.register(cmd)
	f.followFlags.register(cmd)
	choiceFlag(cmd, &f.format, "format",
		"print instead of opening the debugger (default: text when stdout is no terminal)", "text", "json")
	cmd.Flags().BoolVar(&f.respell, "respell", false,
		"print which other spellings of a blocked command get past the hook; a script runs, but never the command")
	cmd.MarkFlagsMutuallyExclusive("respell", "follow")
	themeFlag(cmd, &f.theme)
	cmd.Flags().StringVar(&f.marksFile, "marks", "",
		"the `FILE` that keeps the debugger's marks of where a hook should fire (default: ask at the first mark)")
	cmd.Flags().BoolVar(&f.noMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
	cmd.Flags().StringVar(&f.event, "event", "",
		"start at, or print only, `EVENT`: a number, a tool_use_id, or NAME:N such as Stop:last")
	cmd.Flags().StringVar(&f.hook, "hook", "", "start at, or print only, `HOOK`: a name, a part of one, or file:line")
}

func themeFlag(cmd *cobra.Command, theme *string) {
	choiceFlag(cmd, theme, "theme", "the colours (default: by the terminal's background)", themes.Names()...)
}

func replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay SESSION",
		Short: "Step through a session and see what each hook decided",
		Example: "  hooktui replay session.jsonl --hooks gates.yaml\n" +
			"  hooktui replay last --follow\n" +
			"  hooktui replay 7f3a --event Stop:last --format text",
		Args: oneSession,
		RunE: func(cmd *cobra.Command, args []string) error { return f.runSession(cmd, args[0]) },
	}
	f.register(cmd)
	return cmd
}

func (f *replayFlags) run(cmd *cobra.Command, open opener) error {
	if err := f.checkFollow(); err != nil {
		return err
	}
	if f.format == "" && !f.respell && isTerminal(cmd.OutOrStdout()) {
		return f.debug(cmd, open)
	}
	r, err := f.open(cmd, open)
	if err != nil {
		return err
	}
	defer r.Close()
	if f.respell {
		return f.printRespellings(cmd, r)
	}
	if err := f.askPrinted(cmd, r, f.event, f.hook); err != nil {
		return err
	}
	if err := f.allowPrinted(cmd, r, f.event, f.hook); err != nil {
		return err
	}
	f.printFindings(cmd, r)
	out := report.Text(cmd.OutOrStdout(), f.event != "" || f.hook != "")
	if f.format == "json" {
		out = report.JSON(cmd.OutOrStdout())
	}
	if f.follow {
		return f.printFollowing(cmd, out, r)
	}
	if err := f.print(out, r); err != nil {
		return err
	}
	return out.Flush()
}

// printFindings tells of the mistakes in the hook that was asked for, apart from those that every replay announces.
func (f *replayFlags) printFindings(cmd *cobra.Command, r *replayed) {
	h, err := replay.FindHook(r.hooks(), f.hook)
	if f.hook == "" || err != nil {
		return // printing reports a wrong name
	}
	for _, p := range lint.CheckFor(h, r.options().Upstream, r.Session().Client()) {
		if !p.Announce {
			notice(cmd.ErrOrStderr(), "%s: %s", p.Source, outcome.Finding(p))
		}
	}
}

// print replays every hook even when one is asked for, since one hook's fire can silence another.
func (f *replayFlags) print(out report.Writer, r *replayed) error {
	named, only, err := findNamed(r.Session(), r.hooks(), f.event, f.hook)
	write := func(result *replay.Result) error { return out.Write(onlyHook(result, only, f.format)) }
	switch {
	case err != nil:
		return err
	case named != nil && only != nil && !only.Listens(named.Name):
		return mustListen(only, named)
	case named != nil:
		return write(r.Decide(named))
	}
	for _, ev := range r.Session().Events() {
		if only != nil && !only.Listens(ev.Name) {
			r.PassTo(ev.Position)
		} else if err := write(r.Decide(ev)); err != nil {
			return err
		}
	}
	return nil
}

// onlyHook drops the other hooks' decisions, unless only is nil. Text also loses the gates' joint reply where
// that is not this hook's alone, since it would pass for it.
func onlyHook(result *replay.Result, only *replay.Hook, format string) *replay.Result {
	otherReplied := func(d replay.Decision) bool {
		return d.Hook != only && !d.Hook.Standalone && d.Outcome == replay.Fired
	}
	if only != nil && format != "json" && slices.ContainsFunc(result.Decisions, otherReplied) {
		result.Stdout = ""
	}
	result.Decisions = slices.DeleteFunc(result.Decisions, func(d replay.Decision) bool {
		return only != nil && d.Hook != only
	})
	return result
}
