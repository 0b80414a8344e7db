package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/sessions/find"
	"github.com/hooktui/hooktui/tui/internal/screens/picker"
)

func sessionsCommand() *cobra.Command {
	var all bool
	var format, client string
	cmd := &cobra.Command{
		Use:     "sessions",
		Short:   "List this project's sessions, newest first",
		Example: "  hooktui sessions\n  hooktui sessions --all --format json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return listSessions(cmd, find.Default(client), all, format)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "list those of every project")
	cmd.Flags().String("project", "", "the project's `DIR` (default: the working repository)")
	_ = cmd.MarkFlagDirname("project") // the flag exists
	choiceFlag(cmd, &client, "client", "list only the sessions of this agent", find.Clients()...)
	choiceFlag(cmd, &format, "format", "how to print", "text", "json")
	return cmd
}

// pickByDefault makes the bare command choose a session and debug it, or list them when it is to print.
func pickByDefault(root *cobra.Command) {
	var f replayFlags
	f.register(root)
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if f.format != "" || !isTerminal(cmd.OutOrStdout()) {
			return listSessions(cmd, clientStore(), false, f.format)
		}
		choice, err := picker.Run(cmd.Context(), picker.Config{
			Store: clientStore(), Project: projectOf(cmd), Theme: f.theme,
		})
		switch {
		case choice.Demo:
			return f.runScriptsDemo(cmd)
		case choice.Path != "":
			return f.runSession(cmd, choice.Path)
		}
		return err
	}
}

func listSessions(cmd *cobra.Command, store find.Finder, all bool, format string) (err error) {
	var entries []find.Entry
	if all {
		entries, err = store.All()
	} else {
		entries, err = store.Project(projectOf(cmd))
	}
	switch {
	case err != nil:
		return err
	case len(entries) == 0:
		notice(cmd.ErrOrStderr(), "%s", noSessions(cmd, store, all))
		return nil
	case format == "json":
		return sessionsJSON(cmd.OutOrStdout(), entries)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), sessionsTable(entries))
	return err
}

// noSessions says where nothing was found, and what to try.
func noSessions(cmd *cobra.Command, store find.Finder, all bool) string {
	if all {
		return fmt.Sprintf("no sessions in %s; CLAUDE_CONFIG_DIR and CODEX_HOME move the search, and "+
			"`hooktui demo` opens a built-in one", store.Dir())
	}
	advice := "`hooktui demo` opens a built-in one"
	if others, _ := store.All(); len(others) > 0 { // what cannot be listed is no help
		advice = "`hooktui sessions --all` lists those of other projects, and `hooktui replay ID --project .` opens " +
			"one of them here"
	}
	return fmt.Sprintf("no sessions of %s in %s; `hooktui replay FILE` opens a session's file; %s",
		projectOf(cmd), store.Dir(), advice)
}

func sessionsTable(entries []find.Entry) string {
	var text strings.Builder
	table, now := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0), time.Now()
	fmt.Fprintln(table, "ID\tCLIENT\tAGE\tSIZE\tFOLDER\tTITLE")
	for _, e := range entries {
		c := picker.ColumnsOf(e, now)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", c.ID, e.Client, c.Age, c.Size, c.Folder, c.Title)
	}
	table.Flush()
	return text.String()
}

func sessionsJSON(w io.Writer, entries []find.Entry) error {
	out := bufio.NewWriter(w)
	for _, e := range entries {
		err := printJSON(out, struct {
			ID       string    `json:"id"`
			Path     string    `json:"path"`
			Title    string    `json:"title,omitempty"`
			Cwd      string    `json:"cwd,omitempty"`
			Modified time.Time `json:"modified"`
			Size     int64     `json:"size"`
			Client   string    `json:"client"`
		}{e.ID, e.Path, e.Title, e.Root, e.Modified.UTC(), e.Size, e.Client})
		if err != nil {
			return err
		}
	}
	return out.Flush()
}
