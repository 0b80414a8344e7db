package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/inline"
)

type testFlags struct {
	hookFlags
	asJSON bool
	format string
}

func testCommand() *cobra.Command {
	f := testFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "test",
		Short: "Run the hooks' inline tests",
		Args:  hooksByFlag,
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.asJSON = f.asJSON || f.format == "json"
			set, err := f.load(cmd)
			if err != nil {
				return err
			}
			defer set.Close()
			return f.run(cmd, set)
		},
	}
	f.register(cmd)
	choiceFlag(cmd, &f.format, "format", "print a line of text or a JSON object for each test", "text", "json")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "the same as --format json")
	return cmd
}

// run tests what did load even when something did not, and then reports that as the graver fault.
func (f *testFlags) run(cmd *cobra.Command, set *hookset.Set) error {
	if err := set.Err(); err != nil {
		return err
	}
	results := inline.Run(set.Hooks, inline.Options{Upstream: f.upstream})
	nothing, absent := len(results)+len(set.Failures) == 0, set.Absent()
	write := printTests
	if f.asJSON {
		write = printTestsJSON
	}
	var err error
	if !nothing || len(absent) == 0 { // hooks that were not loaded may well have tests
		err = write(cmd.OutOrStdout(), results, set.Failures)
	}
	if f.explain(cmd, set, results) {
		err = errFound
	}
	switch {
	case len(absent) > 0:
		return errors.New(strings.Join(absent, "\n"))
	case set.Empty():
		return f.noHooks(set)
	case nothing:
		return errors.New("no inline tests found in " + set.Label)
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
		if !f.asJSON {
			notice(cmd.ErrOrStderr(), "%s: %s: %s", failure.Source, failure.Type, failure.Text)
		}
	}
	for _, r := range results {
		if r.Status != inline.Fail && r.Status != inline.Error {
			continue
		}
		failed = true
		if !f.asJSON {
			notice(cmd.ErrOrStderr(), "%s: %s", r.Source, cmp.Or(r.Why, r.Reason))
		}
	}
	return failed
}
