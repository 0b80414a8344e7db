package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// isForeign reports whether a source is a bundle, or a session that is not the user's own.
func (f *hookFlags) isForeign(src history.Source) bool {
	if src.IsBundle || f.isOwn(src.Path, "") {
		return src.IsBundle
	}
	s, err := sessions.Open(src.Path, sessions.Options{})
	if err != nil {
		return false // nothing runs for it
	}
	defer s.Close()
	return !f.isOwn(src.Path, s.Root())
}

// isOwn reports whether a session is the user's: a client keeps it among theirs, or it was recorded in this project.
func (f *hookFlags) isOwn(path, root string) bool {
	for _, home := range settings.Homes() {
		if path != "" && home != "" && disk.Holds(disk.Resolve(home), disk.Resolve(path)) {
			return true
		}
	}
	return root != "" && repo.Holds(f.projectDir(), root)
}

// consent lists the commands that are about to run. It fails where they cannot be confined as asked. If they are less
// than fully confined and get their input from foreign, which names someone else's session, it takes a yes.
func (f *commandFlags) consent(cmd *cobra.Command, commands []string, foreign string) error {
	if err := sandbox.Check(f.sandbox); err != nil {
		return err
	}
	where := map[sandbox.Mode]string{
		sandbox.On: "in the sandbox", sandbox.Network: "in the sandbox, with the network",
		sandbox.Off: "with no sandbox",
	}[f.sandbox]
	heading := "running " + where + ", on a copy of the project:"
	notice(cmd.ErrOrStderr(), "%s", strings.Join(append([]string{heading}, commands...), "\n"))
	if f.sandbox == sandbox.On || foreign == "" || os.Getenv(trustSessions) == "1" {
		return nil
	}
	risk := fmt.Sprintf("%s is not among your own sessions, and it picks these commands' files and input",
		display.Line(foreign))
	if confirm(cmd, fmt.Sprintf("%s.\nRun them %s?", risk, where)) {
		return nil
	}
	return fmt.Errorf("no command was run: %s. --sandbox %s needs a yes on a terminal, or %s=1",
		risk, f.sandbox, trustSessions)
}

// trustSessions is the variable that gives that yes where there is no terminal.
const trustSessions = "HOOKTUI_TRUST_SESSIONS"
