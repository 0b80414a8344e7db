package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// commandOrNothing refuses a first argument that is no command. One that names a session is shown how to open it.
func commandOrNothing(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if info, err := os.Stat(args[0]); args[0] == lastSession || err == nil && !info.IsDir() {
		return fmt.Errorf("unknown command %q; `hooktui replay SESSION` opens a session, and --hooks names hook files",
			args[0])
	}
	root.SuggestionsMinimumDistance = 2
	if near := root.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return fmt.Errorf("unknown command %q; see `hooktui --help`", args[0])
}

// hooksByFlag refuses the arguments of a command whose only input is hooks.
func hooksByFlag(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return fmt.Errorf("%s takes no arguments; name hooks with --hooks %s", cmd.Name(), args[0])
}
