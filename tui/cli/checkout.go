package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/sessions"
)

type checkoutFlags struct {
	hookFlags
	event, format string
}

func checkoutCommand() *cobra.Command {
	f := &checkoutFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "checkout SESSION DIR --event E",
		Short: "Write the project as it was at an event into a new folder",
		Long: "checkout rebuilds the project from git's commits and the session's edits, with a .git in which\n" +
			"git diff, git status and git log answer as they did then. It lists the files that may be wrong.",
		Example: "  hooktui checkout last /tmp/then --event Stop:1",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || args[1] == "" || f.event == "" {
				return errors.New("name a session, a folder and an event: `hooktui checkout last then --event 5`")
			}
			return nil
		},
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.event, "event", "", "the event `E`: a number, or a name such as Stop:2")
	cmd.Flags().StringVar(&f.project, "project", "", "the folder `DIR` in which the session's project is today")
	choiceFlag(cmd, &f.format, "format", "what to print", "text", "json")
	return cmd
}

func (f *checkoutFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.checkProject(); err != nil {
		return err
	}
	open, err := f.source(cmd, args[0])
	if err != nil {
		return err
	}
	s, err := open(sessions.Options{Extra: replay.ExtraEvents(nil, true)})
	if err != nil {
		return err
	}
	defer s.Close()
	printNotices(cmd, s)
	ev, err := s.Find(f.event)
	if err != nil {
		return err
	}
	project := f.projectDir()
	if f.project == "" && (f.bundle != nil || !repo.Holds(project, s.Root())) {
		notice(cmd.ErrOrStderr(), "the session ran in %s, which is not this project; name its folder with --project",
			s.Root())
		project = ""
	}
	state, err := checkout.Write(s, project, ev, args[1])
	if err != nil {
		return err
	}
	if f.format == "json" {
		return printJSON(cmd.OutOrStdout(), checkoutJSON(state))
	}
	printCheckout(cmd.OutOrStdout(), state, ev, filepath.Join(args[1], state.Prefix))
	return nil
}

func checkoutJSON(state checkout.State) any {
	orNull := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	return struct {
		Commit    *string  `json:"commit"`
		Branch    *string  `json:"branch"`
		Uncertain []string `json:"uncertain"`
		Notes     []string `json:"notes"`
	}{orNull(state.Commit), orNull(state.Branch), state.Uncertain, state.Notes}
}

func printCheckout(w io.Writer, state checkout.State, ev *sessions.Event, dir string) {
	const listed = 30
	fmt.Fprintf(w, "%s has the project as it was at event %s (%s).\n", display.Line(dir), ev.ID(),
		display.Line(ev.Name))
	for _, note := range state.Notes {
		fmt.Fprintln(w, "  "+display.Line(note))
	}
	if len(state.Uncertain) > 0 {
		fmt.Fprintln(w, "These files may be wrong:")
	}
	for _, name := range state.Uncertain[:min(len(state.Uncertain), listed)] {
		fmt.Fprintf(w, "  %s: %s\n", display.Line(name), display.Line(state.Reasons[name]))
	}
	if more := len(state.Uncertain) - listed; more > 0 {
		fmt.Fprintf(w, "  and %s more, which --format json lists\n", display.Thousands(more))
	}
}
