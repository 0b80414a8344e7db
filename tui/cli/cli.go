// Package cli is the hooktui command: it reads the arguments and wires sessions, hooks, the engine and the views
// together.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/process"
	"github.com/hooktui/hooktui/internal/shutdown"
)

// The exit statuses.
const (
	statusFound  = 1 // a check found something
	statusUsage  = 2 // bad usage or input
	statusFailed = 1 // anything that goes wrong in run, where 2 would block the agent
)

// errFound ends a command that has already printed what it found.
var errFound = errors.New("a check failed")

// Main runs the command that the process's arguments name, and returns its exit status.
func Main() int {
	surviveClosedPipe()
	shutdown.Watch()
	forget := shutdown.Register(process.KillChildren)
	cmd, err := rootCommand().ExecuteC()
	forget() // after a signal this is as far as we get
	switch {
	case err == nil || closedPipe(err): // a reader that has had enough is no failure
		return 0
	case errors.Is(err, errFound):
		return statusFound
	}
	notice(os.Stderr, "%v", err)
	if meansRun(cmd, os.Args[1:]) {
		return statusFailed
	}
	return statusUsage
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "hooktui",
		Short: "The debugger for coding-agent hooks",
		Long: `hooktui opens a recorded session of a coding agent, replays each hook event, and
shows what every hook decided, why, and what the model was told. With no command
it picks from this project's sessions, and takes the flags of replay.`,
		Example: "  hooktui demo scripts    # a first look, on a built-in session\n" +
			"  hooktui                 # pick a session of this project\n" +
			"  hooktui hooks           # find the hooks that can never fire",
		Args:          commandOrNothing,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("hooktui {{.Version}}\n")
	root.SetUsageFunc(usage)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(replayCommand(), demoCommand(), exportCommand(), testCommand(), hooksCommand(), trustCommand(),
		compareCommand())
	root.AddCommand(scanCommand(), sessionsCommand(), checkoutCommand())
	root.AddCommand(runCommand())
	pickByDefault(root)
	addCompletions(root)
	return root
}

// version is set by the linker for a release.
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// notice tells the user something beside the output. Its values may come from a transcript.
func notice(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, "hooktui: "+display.Text(fmt.Sprintf(format, args...)))
}

// tell gives each text as a notice on the command's stderr.
func tell(cmd *cobra.Command, texts ...string) {
	for _, text := range texts {
		notice(cmd.ErrOrStderr(), "%s", text)
	}
}

// sayOn is [tell] as a callback.
func sayOn(cmd *cobra.Command) func(string) { return func(text string) { tell(cmd, text) } }

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// printJSON writes a value on one line, and leaves <, > and & as they are.
func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
