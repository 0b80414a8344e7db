package cli

import (
	"github.com/spf13/cobra"
)

func hooksCommand() *cobra.Command {
	f := hookFlags{listsOnly: true}
	format, client := "text", ""
	cmd := &cobra.Command{
		Use:   "hooks",
		Short: "List the hooks, and find those that can never fire",
		Long: "Lists every hook with its kind, events and source. A dead hook or a file that does not load makes the " +
			"exit status 1;\n" +
			"a doubtful hook is a warning. Each comes with its cause and its fix.",
		Example: "  hooktui hooks\n  hooktui hooks --hooks .claude/settings.json --format json",
		Args:    hooksByFlag,
		RunE: func(cmd *cobra.Command, _ []string) error {
			f.serve(client)
			set, err := f.load(cmd)
			if err != nil {
				return err
			}
			defer set.Close()
			if set.Empty() {
				for _, text := range set.Notices() { // such as a plugin that is not installed
					notice(cmd.ErrOrStderr(), "%s", text)
				}
				return f.noHooks(set)
			}
			listing, write := set.Listing(f.projectDir(), f.upstream), printHooks
			if format == "json" {
				write = printHooksJSON
			}
			err = write(cmd.OutOrStdout(), listing)
			if dead, _ := listing.Tally(); dead > 0 {
				return errFound
			}
			return err
		},
	}
	f.register(cmd)
	clientFlag(cmd, &client, "whose configuration to list (default: that of every client)")
	choiceFlag(cmd, &format, "format", "how to print the list", "text", "json")
	return cmd
}
