package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/sessions/find"
)

type testFlags struct {
	hookFlags
	tune         tuneFlags
	verdicts     string
	asJSON       bool
	format, hook string
	client       string
	sandbox      sandbox.Mode
}

func testCommand() *cobra.Command {
	f := testFlags{format: "text", hookFlags: hookFlags{purpose: hookset.ToTest}}
	cmd := &cobra.Command{
		Use:   "test",
		Short: "Run the tests of the hooks",
		Long: "Runs the hooks' inline tests, and the tests at the top of gate files. Those can be of any hook: " +
			"a script runs in a\nsandbox, on a copy of the project.",
		Example: "  hooktui test\n  hooktui test --hooks guard.test.yaml --format junit > hooks.xml",
		Args:    hooksByFlag,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.asJSON {
				f.format = "json"
			}
			f.inferProject()
			f.serve(f.client)
			set, err := f.load(cmd)
			if err != nil {
				return err
			}
			defer set.Close()
			return f.run(cmd, set)
		},
	}
	f.register(cmd)
	f.tune.register(cmd)
	choiceFlag(cmd, &f.verdicts, "verdict", "what the model is taken to answer at a mark (default: recorded)",
		replay.VerdictsRecorded, replay.VerdictsPass, replay.VerdictsFire, replay.VerdictsAsk)
	sandboxFlag(cmd, &f.sandbox)
	clientFlag(cmd, &f.client, "whose hooks to test (default: those of every client)")
	choiceFlag(cmd, &f.format, "format", "how to print the results", "text", "json", "junit", "github")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "the same as --format json")
	cmd.Flags().StringVar(&f.hook, "hook", "", "run only the tests of `HOOK`: a name, a part of one, or file:line")
	return cmd
}

// inferProject takes the project from a named file that lies in its .claude folder.
func (f *testFlags) inferProject() {
	for _, path := range f.paths {
		project := hookset.ProjectOf(path)
		if f.project == "" && path != hookset.Examples && filepath.Join(project, ".claude") != find.ConfigDir() {
			f.project = project
		}
	}
}

// results runs the inline tests, and then those at the top of files. Nothing runs if one of those has a mistake, or
// needs a sandbox that cannot be had.
func (f *testFlags) results(cmd *cobra.Command, set *hookset.Set) (results []inline.Result, err error) {
	var only *replay.Hook
	if f.hook != "" {
		if only, err = replay.FindHook(set.Hooks, f.hook); err != nil {
			return nil, err
		}
	}
	o := inline.Options{Upstream: f.upstream, Project: disk.Absolute(f.projectDir())}
	own := slices.DeleteFunc(slices.Clone(set.Hooks), func(h *replay.Hook) bool {
		return slices.Contains(set.Borrowed, h) || only != nil && h != only
	})
	if len(set.Tests) == 0 || set.Empty() {
		return inline.Run(own, o), nil
	}
	project, err := replay.OpenProject(f.projectDir())
	if err != nil {
		return nil, err
	}
	suite := inline.NewSuite(set.Hooks, project, f.sandbox, o)
	defer suite.Close()
	var cases []*inline.Case
	for _, t := range set.Tests {
		c, mistake := suite.Prepare(t)
		if err = errors.Join(err, mistake); mistake == nil && (only == nil || c.Concerns(only)) {
			cases = append(cases, c)
		}
	}
	if err == nil && slices.ContainsFunc(cases, (*inline.Case).RunsCommands) {
		err = sandbox.Check(f.sandbox)
	}
	if err != nil {
		return nil, err
	}
	results = inline.Run(own, o)
	for _, c := range cases {
		results = append(results, suite.Run(cmd.Context(), c))
	}
	return results, nil
}

// run tests what did load even when something did not, and then reports that as the graver fault.
func (f *testFlags) run(cmd *cobra.Command, set *hookset.Set) error {
	if err := set.Err(); err != nil {
		return err
	}
	sayUpstream(cmd, set)
	if note := set.Upstream.Note; note != "" {
		notice(cmd.ErrOrStderr(), "%s", note)
	}
	absent := set.Absent()
	results, err := f.results(cmd, set)
	if err != nil { // a hook that a test names may be among those that did not load
		for _, failure := range set.Failures {
			absent = append(absent, fmt.Sprintf("%s: %s", failure.Source, failure))
		}
		return errors.New(strings.Join(append(absent, err.Error()), "\n"))
	}
	marked, err := f.markTests(cmd, set.Hooks)
	if err != nil {
		return err
	}
	results = append(results, marked...)
	nothing := len(results)+len(set.Failures) == 0
	write := printTests
	if ci := ciFormats[f.format]; ci != nil {
		write = func(w io.Writer, results []inline.Result, failures []pyhooks.Failure) error {
			return ci(w, "hooktui test", testChecks(results, failures))
		}
	} else if f.format == "json" {
		write = printTestsJSON
	}
	if !nothing || len(absent)+len(set.Tests) == 0 { // hooks that were not loaded may well have tests
		err = write(cmd.OutOrStdout(), results, set.Failures)
	}
	if f.explain(cmd, set, results) {
		err = errFound
	}
	switch {
	case len(absent) > 0:
		return errors.New(strings.Join(absent, "\n"))
	case set.Empty() && len(set.Tests) > 0:
		return fmt.Errorf("there are tests, but no hooks in %s to run them against; name the project with --project, "+
			"or its hooks with another --hooks", filepath.Join(f.projectDir(), ".claude"))
	case set.Empty():
		return f.noHooks(set)
	case nothing && f.hook != "":
		return fmt.Errorf("no test in %s is of %s", set.Label, f.hook)
	case nothing:
		return errors.New("no inline tests found in " + set.Label +
			"; `hooktui export SESSION --event EVENT --hook HOOK --format test` writes one from a recorded event")
	case err == nil && !slices.ContainsFunc(results, func(r inline.Result) bool { return r.Status != inline.Skip }):
		return fmt.Errorf("nothing was checked: found %s and could run none", display.Count(len(results), "test"))
	}
	return err
}

// explain gives the line of each failure beside the output, which is captain-hook's, and reports whether there was one.
func (f *testFlags) explain(cmd *cobra.Command, set *hookset.Set, results []inline.Result) (failed bool) {
	for _, p := range set.Problems {
		if p.Announce {
			notice(cmd.ErrOrStderr(), "%s: %s %s", p.Source, p.Cause, p.Fix)
		}
	}
	for _, failure := range set.Failures {
		failed = true
		if f.format == "text" {
			notice(cmd.ErrOrStderr(), "%s: %s: %s", failure.Source, failure.Type, failure.Text)
		}
	}
	for _, r := range results {
		if r.Status != inline.Fail && r.Status != inline.Error {
			continue
		}
		failed = true
		if f.format == "text" {
			notice(cmd.ErrOrStderr(), "%s: %s", r.Source, cmp.Or(r.Why, r.Reason))
		}
	}
	return failed
}
