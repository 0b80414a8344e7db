package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/sessions"
)

type opener func(sessions.Options) (*sessions.Session, error)

func oneSession(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("name one session: `" + cmd.CommandPath() + " session.jsonl`, or - for standard input")
	}
	return nil
}

func sessionOpener(cmd *cobra.Command, ref string) opener {
	return func(o sessions.Options) (*sessions.Session, error) {
		if ref == "-" {
			return sessions.Read(cmd.InOrStdin(), o)
		}
		return sessions.Open(ref, o)
	}
}

// maxNotices keeps a file that is mostly broken from burying the output.
const maxNotices = 200

func printNotices(cmd *cobra.Command, s *sessions.Session) {
	all := s.Notices()
	for _, n := range all[:min(len(all), maxNotices)] {
		notice(cmd.ErrOrStderr(), "%s", n)
	}
	if len(all) > maxNotices {
		notice(cmd.ErrOrStderr(), "and %d more notices about the input", len(all)-maxNotices)
	}
}
