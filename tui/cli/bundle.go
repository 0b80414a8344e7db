package cli

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/sessions"
)

// source opens what ref names. A bundle is read at once, since it also decides which hooks are loaded.
func (f *hookFlags) source(cmd *cobra.Command, ref string) (opener, error) {
	var err error
	if ref == "-" {
		stdin := bufio.NewReader(cmd.InOrStdin())
		cmd.SetIn(stdin)
		if bundle.Is(stdin) {
			f.bundle, err = bundle.Read("stdin", stdin)
		}
	} else if bundle.IsFile(ref) {
		disk.NoteInput(ref)
		f.bundle, err = bundle.Open(ref)
	}
	if f.bundle == nil {
		return sessionOpener(cmd, ref), err
	}
	f.bundlePath = ref
	return func(sessions.Options) (*sessions.Session, error) { return f.bundle.Session(), nil }, nil
}

// onSource is the action of a command whose one argument is a session or a bundle.
func (f *hookFlags) onSource(run func(*cobra.Command, opener) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		open, err := f.source(cmd, args[0])
		if err != nil {
			return err
		}
		return run(cmd, open)
	}
}
