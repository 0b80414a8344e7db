package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/store"
	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/sessions/find"
	"github.com/hooktui/hooktui/tui/internal/screens/picker"
)

type opener func(sessions.Options) (*sessions.Session, error)

func oneSession(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("name one session: `" + cmd.CommandPath() + " session.jsonl`, an id or its start, last, " +
			"or - for standard input")
	}
	return nil
}

func sessionOpener(cmd *cobra.Command, ref string) opener {
	return func(o sessions.Options) (*sessions.Session, error) {
		o.Captures, o.Project = store.FindCaptures, projectOf(cmd)
		if ref == "-" {
			return sessions.Read(cmd.InOrStdin(), o)
		}
		path, err := sessionPath(cmd, ref)
		if err != nil {
			return nil, err
		}
		if info, err := os.Stat(path); err == nil {
			paceMemory(info.Size())
		}
		return sessions.Open(path, o)
	}
}

const (
	lastSession = "last"
	// maxCandidates is how many of the sessions that a prefix fits are listed.
	maxCandidates = 20
)

func clientStore() find.Finder { return find.Default("") }

// projectOf is the folder of the project that a command is about.
func projectOf(cmd *cobra.Command) string {
	project, _ := cmd.Flags().GetString("project") // "" if the command has no such flag
	return projectDir(project)
}

// sessionPath finds the file that SESSION means. A file of that name wins over last and over an id.
func sessionPath(cmd *cobra.Command, ref string) (string, error) {
	// A folder does not win: a session's subagents are in one that is named by its id.
	info, missing := os.Stat(ref)
	if ref == "-" || missing == nil && !info.IsDir() || filepath.Base(ref) != ref || filepath.Ext(ref) != "" {
		return ref, nil
	}
	if strings.EqualFold(ref, lastSession) {
		entries, err := clientStore().Project(projectOf(cmd))
		if len(entries) == 0 {
			return "", cmp.Or(err, errors.New(noSessions(cmd, clientStore(), false)))
		}
		return entries[0].Path, nil
	}
	switch entries, err := clientStore().Match(projectOf(cmd), ref); {
	case len(entries) == 1:
		return entries[0].Path, nil
	case len(entries) > 1:
		return "", ambiguous(ref, entries)
	case missing == nil:
		return ref, nil
	case err != nil:
		return "", fmt.Errorf("there is no file %s, and no session could be looked up: %w", ref, err)
	}
	return "", fmt.Errorf("%s is neither a file nor the id of a session in %s; `hooktui sessions --all` lists those",
		ref, clientStore().Dir())
}

func ambiguous(ref string, entries []find.Entry) error {
	var list strings.Builder
	for _, e := range entries[:min(len(entries), maxCandidates)] {
		c, name := picker.ColumnsOf(e, time.Now()), e.ID
		sameID := func(other find.Entry) bool { return other.ID == e.ID && other.Path != e.Path }
		if slices.ContainsFunc(entries, sameID) {
			name = e.Path
		}
		fmt.Fprintf(&list, "\n  %s  %8s  %s", display.Line(name), c.Age, c.Title)
	}
	if more := len(entries) - maxCandidates; more > 0 {
		fmt.Fprintf(&list, "\n  and %d more", more)
	}
	return fmt.Errorf("%s fits %d sessions; name one:%s", ref, len(entries), &list)
}

// maxNotices keeps a file that is mostly broken from burying the output.
const maxNotices = 200

func printNotices(cmd *cobra.Command, s *sessions.Session) {
	all := s.Notices()
	if following, _ := cmd.Flags().GetBool("follow"); following {
		all = follow.Notices(s)
	}
	for _, n := range all[:min(len(all), maxNotices)] {
		notice(cmd.ErrOrStderr(), "%s", n)
	}
	if len(all) > maxNotices {
		notice(cmd.ErrOrStderr(), "and %d more notices about the input", len(all)-maxNotices)
	}
}
