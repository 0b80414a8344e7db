package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/replay/inline"
	"github.com/hooktui/hooktui/replay/report"
)

func testCommand() *cobra.Command {
	var f hookFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "test",
		Short: "Run the hooks' inline tests",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			set, err := f.load()
			if err != nil {
				return err
			}
			return runTests(cmd, set, asJSON)
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each test")
	return cmd
}

func runTests(cmd *cobra.Command, set hookSet, asJSON bool) error {
	results := inline.Run(set.hooks)
	if len(results) == 0 {
		return errors.New("no inline tests found in " + set.label)
	}
	write := report.Tests
	if asJSON {
		write = report.TestsJSON
	}
	err := write(cmd.OutOrStdout(), results)
	for _, r := range results {
		if r.Status == inline.Fail || r.Status == inline.Error {
			err = errFound
		}
		if r.Why != "" && !asJSON {
			notice(cmd.ErrOrStderr(), "%s: %s", r.Source, r.Why)
		}
	}
	return err
}
