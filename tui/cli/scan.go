package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/tui/internal/screens/scanlist"
)

type scanFlags struct {
	engineFlags
	batch         batchFlags
	tune          tuneFlags
	format, theme string
}

func scanCommand() *cobra.Command {
	var f scanFlags
	cmd := &cobra.Command{
		Use:   "scan [PATH...]",
		Short: "Total what each hook does over many sessions",
		Long: "scan replays the hooks over transcripts, bundles and folders of those, or else over this project's " +
			"sessions. It also adds up the runs that the transcripts recorded, which needs no hooks. " +
			"A PATH may also be a session's id, its start, or last.",
		Example: "  hooktui scan --since 7d\n" +
			"  hooktui scan ~/.claude/projects --hooks gates.yaml --format json",
		RunE: f.run,
	}
	f.registerForAll(cmd, replay.VerdictsAsk)
	f.tune.register(cmd)
	f.batch.register(cmd)
	choiceFlag(cmd, &f.format, "format", "print instead of opening the list (default: text when stdout is no terminal)",
		"text", "json")
	themeFlag(cmd, &f.theme)
	return cmd
}

// scanned is a finished scan. Lacking says which hooks or paths it had to do without, which fails the command in the
// end.
type scanned struct {
	*history.Totals
	lacking error
}

func (f *scanFlags) run(cmd *cobra.Command, args []string) error {
	// The list has no room for grades, and each of its rescans would spend the limit on calls again.
	browsing := f.format == "" && isTerminal(cmd.OutOrStdout()) && f.tune.marksFile == "" &&
		f.verdicts != replay.VerdictsAsk
	args, err := f.tune.readMarks(args)
	if err != nil {
		return err
	}
	s, err := f.scan(cmd, args, browsing)
	switch {
	case err != nil:
		return err
	case browsing:
		return f.browse(cmd, args, s)
	case f.format == "json":
		err = printScanJSON(cmd.OutOrStdout(), s.Totals)
	default:
		err = printScan(cmd.OutOrStdout(), s.Totals)
	}
	return errors.Join(err, s.lacking)
}

func (f *scanFlags) scan(cmd *cobra.Command, args []string, places bool) (s scanned, err error) {
	// Questions about the hooks go to the terminal itself, and notices by way of the progress bar.
	stderr := cmd.ErrOrStderr()
	b, unlisted, err := f.batch.find(cmd, args, &f.hookFlags, f.allEvents)
	notices := cmd.ErrOrStderr()
	cmd.SetErr(stderr)
	if err != nil {
		return s, err
	}
	c := history.Scan{
		OwnHooks: len(f.paths) == 0, Places: places,
		Options: replay.Options{Verdicts: replay.Verdicts{Default: f.verdicts}, Upstream: f.upstream, Blocks: f.blocks},
		Notice:  func(format string, args ...any) { notice(notices, format, args...) },
	}
	var noHooks error // an error only if nothing was recorded either
	if !c.OwnHooks || slices.ContainsFunc(b.Sources, func(src history.Source) bool { return !src.IsBundle }) {
		set, err := f.load(cmd)
		if err != nil {
			return s, err
		}
		defer set.Close()
		sayUpstream(cmd, set)
		s.lacking = f.lackingHooks(cmd, set)
		if set.Err() != nil || len(set.Hooks) == 0 && len(f.paths) > 0 {
			return s, s.lacking
		}
		if len(set.Hooks) == 0 {
			noHooks = s.lacking
		}
		if set.Empty() {
			s.lacking = nil
		}
		c.Hooks = set.Hooks
		tell(cmd, idleSwitches(f.blocks, set.Hooks)...)
	}
	if unlisted > 0 {
		s.lacking = errors.Join(s.lacking,
			fmt.Errorf("the totals lack %s that could not be read", display.Count(unlisted, "path")))
	}
	if f.batch.hook != "" {
		only, err := replay.FindHook(c.Hooks, f.batch.hook)
		if err != nil {
			return s, err
		}
		c.Only = []*replay.Hook{only}
	}
	if err := f.allowOver(cmd, stderr, b, &f.hookFlags, c.Hooks, &c.Selection); err != nil {
		return s, err
	}
	c.Marks = f.tune.sheet(c.Hooks, nil)
	c.Options.Verdicts.AskWhere = c.Reports
	version := history.Version{Hooks: c.Hooks, Own: c.OwnHooks, Marks: c.Marks}
	cmd.SetErr(notices)
	defer cmd.SetErr(stderr)
	if err := f.tune.askDuring(cmd, b, &c.Options, func() { s.Totals = c.Run(b) }, version); err != nil {
		return s, err
	}
	if noHooks != nil && len(s.Records)+len(s.Funnels) == 0 {
		return s, noHooks
	}
	if s.Events > 0 {
		return s, nil
	}
	if f.batch.since != "" {
		return s, fmt.Errorf("nothing to check: there is no event since %s", f.batch.since)
	}
	return s, errors.New("nothing to check: no file has an event")
}

// lackingHooks prints the notices about a set, and is an error if the set is empty or some of it did not load.
func (f *scanFlags) lackingHooks(cmd *cobra.Command, set *hookset.Set) error {
	if err := set.Err(); err != nil {
		return err
	}
	tell(cmd, set.Notices()...)
	switch {
	case set.Empty():
		return f.noHooks(set)
	case len(set.Hooks) == 0:
		return errors.New("no hook was loaded")
	case len(set.Absent())+len(set.Failures) > 0 ||
		slices.ContainsFunc(set.Problems, func(p replay.Problem) bool { return p.Dead }):
		return errors.New("some hooks were not loaded, so the totals lack them")
	}
	return nil
}

// browse goes back and forth between the list and the debugger.
func (f *scanFlags) browse(cmd *cobra.Command, args []string, s scanned) error {
	l, err := scanlist.New(f.theme)
	if err != nil {
		return err
	}
	l.Show(s.Totals)
	for l.Problem = s.lacking; ; {
		switch choice, err := l.Run(cmd.Context()); {
		case err != nil:
			return err
		case choice.Rescan:
			again, err := f.scan(cmd, args, true)
			l.Problem = errors.Join(err, again.lacking)
			if err == nil {
				s = again
				l.Show(s.Totals)
			}
		case choice.Place.Session != nil:
			l.Problem = f.debugRow(cmd, choice)
		default:
			return s.lacking
		}
	}
}

func (f *scanFlags) debugRow(cmd *cobra.Command, c scanlist.Choice) error {
	r := replayFlags{engineFlags: f.engineFlags, theme: f.theme, filter: c.Row.Filter, among: c.Place.Events}
	r.maxCalls, r.label = defaultMaxCalls, c.Row.Label
	r.event = c.Place.First.String()
	if !strings.HasPrefix(r.filter, "hook:") && c.Row.Hook != nil {
		r.hook = c.Row.Hook.Name
	}
	return r.runSession(cmd, c.Place.Path)
}
