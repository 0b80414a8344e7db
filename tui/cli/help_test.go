package cli

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestHelpExamplesParse(t *testing.T) {
	root := rootCommand()
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		if cmd.Example == "" {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for line := range strings.Lines(cmd.Example) {
			words := strings.Fields(line[:strings.IndexAny(line+"#", "#<>")])
			found, args, err := rootCommand().Find(words[1:])
			if err == nil {
				err = found.ParseFlags(args)
			}
			if err == nil {
				err = errors.Join(found.ValidateArgs(found.Flags().Args()), found.ValidateFlagGroups(),
					found.ValidateRequiredFlags())
			}
			if err != nil || words[0] != "hooktui" || cmd != root && found.Name() != cmd.Name() {
				t.Errorf("%s has the example %q: %v", cmd.CommandPath(), line, err)
			}
		}
	}
}

func TestHelpGivesEveryCommandAndFlagAJob(t *testing.T) {
	root := rootCommand()
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		text := cmd.UsageString()
		for _, rest := range []string{"\nCommands:", "\nOther flags:"} {
			if _, jobless, found := strings.Cut(text, rest); found {
				t.Errorf("%s: add these to a job in help.go:%s", cmd.CommandPath(), jobless)
			}
		}
	}
}
