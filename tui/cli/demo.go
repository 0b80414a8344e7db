package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/sessions/demo"
)

const (
	scriptsDemo = "scripts"
	// guardBlocks is the event at which that demo's story begins. The next one gets past the guard.
	guardBlocks = "7"
)

func demoCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "demo [scripts]",
		Short: "Try the debugger on a built-in session",
		Long: `There are two built-in sessions. "demo" replays the example gates, most of which
build a prompt for a model. "demo scripts" has everyday shell scripts: a guard
with a hole, a formatter, a Stop hook that loops, and context that is cut. Its
project is a scratch copy, which you may edit and which goes when you quit.`,
		Example:   "  hooktui demo scripts\n  hooktui demo\n  hooktui demo --event 13 --format json",
		ValidArgs: []string{scriptsDemo},
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && args[0] != scriptsDemo {
				return fmt.Errorf("there are two demos: `hooktui demo` and `hooktui demo %s`", scriptsDemo)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return f.runScriptsDemo(cmd)
			}
			return f.runDemo(cmd)
		},
	}
	f.register(cmd)
	return cmd
}

func (f *replayFlags) runDemo(cmd *cobra.Command) error {
	if len(f.paths) == 0 {
		f.paths = []string{hookset.Examples}
	}
	f.demo = []string{"demo"}
	err := f.run(cmd, demo.Open)
	pointOn(cmd, err, "`hooktui demo scripts` shows everyday shell scripts as hooks")
	return err
}

// runScriptsDemo replays the bakery with its own hooks, from a scratch copy of its project unless --project names one.
func (f *replayFlags) runScriptsDemo(cmd *cobra.Command) error {
	if f.project == "" {
		parent, remove, err := shutdown.TempDir("hooktui-demo-")
		if err != nil {
			return err
		}
		defer remove()
		if f.project, err = demo.WriteProject(parent); err != nil {
			return err
		}
		f.scratch = f.project
	}
	if len(f.paths) == 0 { // named, so that the user's own hooks stay out
		f.paths = []string{filepath.Join(f.project, ".claude", "settings.json")}
	}
	f.demo = []string{"demo", scriptsDemo}
	if f.hook == "" {
		f.opensAt = guardBlocks
	}
	err := f.run(cmd, demo.OpenScripts)
	pointOn(cmd, err, "`hooktui demo` shows hooks that build prompts for a model")
	return err
}

// pointOn tells a person at a terminal what to try after a demo that ended well.
func pointOn(cmd *cobra.Command, err error, other string) {
	if err == nil && isTerminal(cmd.OutOrStdout()) {
		notice(cmd.ErrOrStderr(), "%s.\nIn a project of yours, `hooktui` opens its sessions.", other)
	}
}
