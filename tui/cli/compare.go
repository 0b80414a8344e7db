package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/history"
)

type compareFlags struct {
	hookFlags
	batchFlags
	tune tuneFlags
	commandFlags
	allEvents        bool
	against, failOn  []string
	format, verdicts string
	blocks           []blocks.Entry
	noRedact         bool
}

var failKinds = []string{history.FailOutcome, history.FailPrompt, history.FailUnknown}

func compareCommand() *cobra.Command {
	f := compareFlags{format: "text", verdicts: replay.VerdictsRecorded}
	cmd := &cobra.Command{
		Use:   "compare [PATH...] --against OLD",
		Short: "List the events at which two versions of the hooks differ",
		Long: "Replays two versions of the hooks over this project's sessions, or over the transcripts and bundles " +
			"at each PATH, and\n" +
			"lists the events whose outcome, prompt or written files differ. The exit status is 1 if there are any.\n" +
			"A PATH may also be a session's id, its start, or last.\n" +
			"Bundles need no --against: each is compared with the hook that it holds.",
		Example: "  hooktui compare --against HEAD\n" +
			"  hooktui compare --against HEAD --run-commands\n" +
			"  hooktui compare --hooks new.yaml --against old.yaml session.jsonl\n" +
			"  hooktui compare tests/bundles --fail-on outcome,unknown",
		RunE: f.run,
	}
	f.hookFlags.register(cmd)
	f.batchFlags.register(cmd)
	f.commandFlags.register(cmd)
	cmd.Flags().StringArrayVar(&f.against, "against", nil,
		"the `OLD` hooks: a path as for --hooks (repeatable), \"examples\", or a git ref of the same files")
	cmd.Flags().StringSliceVar(&f.failOn, "fail-on", []string{history.FailOutcome, history.FailPrompt},
		"the `KINDS` that make the exit status 1: "+strings.Join(failKinds, ", "))
	// The flag exists.
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(failKinds, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("against", completeHooks)
	choiceFlag(cmd, &f.format, "format", "how to print the differences", "text", "json", "junit", "github")
	choiceFlag(cmd, &f.verdicts, "verdict", "what the model is taken to answer", replay.VerdictsRecorded,
		replay.VerdictsPass, replay.VerdictsFire, replay.VerdictsAsk)
	f.tune.register(cmd)
	blockFlags(cmd, &f.blocks)
	allEventsFlag(cmd, &f.allEvents)
	cmd.Flags().BoolVar(&f.noRedact, "no-redact", false, "leave secrets and the home path unmasked")
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, args []string) error {
	for i, kind := range f.failOn {
		f.failOn[i] = strings.ToLower(strings.TrimSpace(kind))
	}
	isUnknown := func(kind string) bool { return !slices.Contains(failKinds, kind) }
	if len(f.failOn) == 0 || slices.ContainsFunc(f.failOn, isUnknown) {
		return fmt.Errorf("--fail-on %s: it takes one or more of %s", strings.Join(f.failOn, ","),
			strings.Join(failKinds, ", "))
	}
	args, err := f.tune.readMarks(args)
	if err != nil {
		return err
	}
	const needsOld = "name the old hooks with --against, such as --against HEAD"
	if len(f.against) == 0 && len(args) == 0 {
		return errors.New(needsOld + ", or name bundles to compare with the hooks that they hold")
	}
	// The hooks come first: they may ask for consent, which needs the terminal before the progress bar has it.
	if q, err := f.query(cmd, args, &f.hookFlags); err == nil { // find reports what is wrong with the arguments
		listed, _ := history.Find(q)
		f.serveAll(listed)
	}
	v, err := f.loadVersions(cmd)
	if err != nil {
		return err
	}
	defer v.Close()
	terminal := cmd.ErrOrStderr()
	b, unreadable, err := f.find(cmd, args, &f.hookFlags, f.allEvents)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(b.Sources, func(s history.Source) bool { return !s.IsBundle }); i >= 0 && v.old == nil {
		return fmt.Errorf("%s is no bundle, so it holds no hook to compare with; %s", b.Sources[i].Path, needsOld)
	}
	if v.old != nil {
		tell(cmd, idleSwitches(f.blocks, v.all())...)
	}
	c := v.comparison()
	c.Options = replay.Options{Verdicts: replay.Verdicts{Default: f.verdicts}, Upstream: f.upstream, Blocks: f.blocks}
	c.Mask = !f.noRedact
	if f.runCommands && v.old == nil {
		return errors.New("a bundle's own command is never run; " + needsOld)
	}
	if c.Only, err = v.selected(f.hook); err != nil {
		return err
	}
	if err := f.allowOver(cmd, terminal, b, &f.hookFlags, v.all(), &c.Selection); err != nil {
		return err
	}
	old := history.Version{Own: true}
	if c.Old != nil {
		c.Old.Marks, c.New.Marks = f.tune.sheet(c.Old.Hooks, c.New.Hooks), f.tune.sheet(c.New.Hooks, c.Old.Hooks)
		old = history.Version{Hooks: c.Old.Hooks, Marks: c.Old.Marks}
	}
	c.Options.Verdicts.AskWhere = c.Reports
	var report history.Report
	err = f.tune.askDuring(cmd, b, &c.Options, func() {
		report = c.Run(b, func(err error) { notice(cmd.ErrOrStderr(), "%v", err) })
	}, old, history.Version{Hooks: c.New.Hooks, Marks: c.New.Marks})
	if err != nil {
		return err
	}
	report.Old, report.New, report.Unreadable = v.oldLabel, v.now.Label, report.Unreadable+unreadable
	err = f.conclude(cmd, report)
	if f.runCommands || err != nil && !errors.Is(err, errFound) {
		return err
	}
	if edited := c.EditedScripts(); len(edited) > 0 {
		return fmt.Errorf("the comparison is not complete: the command or script of %s differs, "+
			"and only --run-commands can show what that changes", strings.Join(edited, ", "))
	}
	return err
}

func (f *compareFlags) conclude(cmd *cobra.Command, report history.Report) error {
	switch {
	case report.Sessions == 0:
		return errors.New("nothing to check: no transcript or bundle could be read")
	case report.Decisions() == 0:
		return fmt.Errorf("nothing to check: no hook of either side listens to any of the events (%d)", report.Events)
	}
	write := printComparison
	if f.format == "json" {
		write = printComparisonJSON
	}
	if ci := ciFormats[f.format]; ci != nil {
		write = func(w io.Writer, r history.Report) error {
			return ci(w, "hooktui compare", comparisonChecks(r, f.failOn))
		}
	}
	switch err := write(cmd.OutOrStdout(), report); {
	case report.Fails(f.failOn):
		return errFound
	case report.Unreadable > 0:
		return errors.New("not every file could be read, so the comparison is not complete")
	default:
		return err
	}
}
