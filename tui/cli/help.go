package cli

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// A job is a heading of the help, with the names of the commands or flags that stand under it.
type job struct{ title, names string }

var commandJobs = []job{
	{"See what hooks did", "demo sessions replay scan"},
	{"Check and test hooks", "hooks test compare"},
	{"Share and reproduce", "export checkout"},
	{"Set up", "run trust completion help"},
}

var flagJobs = []job{
	{"Choose what to look at", "event hook since all client all-events follow marks"},
	{"Say where the hooks are", "hooks against project python upstream"},
	{"Run scripts", "run-commands sandbox respell"},
	{"Decide what the model answers", "verdict fire pass judge max-calls no-cache"},
	{"Change the prompts", "block no-block"},
	{"Shape the output", "format json output force fail-on mask no-redact theme no-mouse"},
	{"Set up", "print-settings capture revoke"},
	{"About hooktui", "help version"},
}

// usage is the part of a command's help that follows its description: examples, then commands and flags by job.
func usage(cmd *cobra.Command) error {
	var text strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&text, "\n%s:\n%s\n", title, strings.TrimRight(body, "\n"))
		}
	}
	fmt.Fprintf(&text, "Usage:\n  %s\n", cmd.UseLine())
	if cmd.HasSubCommands() {
		fmt.Fprintf(&text, "  %s COMMAND\n", cmd.CommandPath())
	}
	section("Examples", cmd.Example)
	commands := map[string]string{}
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			commands[sub.Name()] = fmt.Sprintf("  %-12s%s\n", sub.Name(), sub.Short)
		}
	}
	for title, lines := range byJob(commandJobs, commands, "Commands") {
		section(title, strings.Join(lines, ""))
	}
	flags := map[string]*pflag.Flag{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { flags[flag.Name] = flag })
	if !cmd.HasParent() { // its other flags are replay's, and would bury the commands
		flags = map[string]*pflag.Flag{"help": flags["help"], "version": flags["version"]}
		maps.DeleteFunc(flags, func(_ string, flag *pflag.Flag) bool { return flag == nil })
	}
	for title, group := range byJob(flagJobs, flags, "Other flags") {
		section(title, flagLines(group))
	}
	if cmd.HasSubCommands() {
		fmt.Fprintf(&text, "\n`%s COMMAND --help` has a command's flags and examples.\n", cmd.CommandPath())
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), text.String())
	return err
}

// byJob yields each job's title with its items. Items that no job names come last, under rest.
func byJob[T any](jobs []job, items map[string]T, rest string) iter.Seq2[string, []T] {
	return func(yield func(string, []T) bool) {
		left := maps.Clone(items)
		all := job{rest, strings.Join(slices.Sorted(maps.Keys(items)), " ")}
		for _, j := range append(slices.Clone(jobs), all) {
			var group []T
			for name := range strings.FieldsSeq(j.names) {
				if item, ok := left[name]; ok {
					group = append(group, item)
					delete(left, name)
				}
			}
			if !yield(j.title, group) {
				return
			}
		}
	}
}

// flagLines lists flags in the order given, wrapped to the terminal.
func flagLines(flags []*pflag.Flag) string {
	const widest = 100
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SortFlags = false
	for _, flag := range flags {
		set.AddFlag(flag)
	}
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		width = widest
	}
	return set.FlagUsagesWrapped(min(width, widest))
}
