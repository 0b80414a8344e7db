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
	f.clients = nil
	if ref == "-" {
		stdin := bufio.NewReaderSize(cmd.InOrStdin(), sessions.HeadSize)
		cmd.SetIn(stdin)
		if bundle.Is(stdin) {
			f.bundle, err = bundle.Read("stdin", stdin)
		} else {
			head, _ := stdin.Peek(sessions.HeadSize) // most inputs are shorter
			f.serve(sessions.ClientOf(head))
		}
	} else if bundle.IsFile(ref) {
		disk.NoteInput(ref)
		f.bundle, err = bundle.Open(ref)
	} else if path, err := sessionPath(cmd, ref); err == nil { // opening it reports the error
		f.serve(clientOfFile(path))
	}
	if f.bundle == nil {
		return sessionOpener(cmd, ref), err
	}
	f.bundlePath = ref
	f.serve(f.bundle.Session().Client())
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
