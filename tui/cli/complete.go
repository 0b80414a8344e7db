package cli

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/tui/internal/screens/picker"
)

// addCompletions completes what commands have in common. No completion loads hooks, since that could run Python.
func addCompletions(root *cobra.Command) {
	for _, cmd := range append(slices.Clone(root.Commands()), root) {
		if strings.HasPrefix(cmd.Use, cmd.Name()+" SESSION") {
			cmd.ValidArgsFunction = completeSession
		} else if cmd.Use == cmd.Name() && cmd != root {
			cmd.ValidArgsFunction = cobra.NoFileCompletions
		}
		for flag, complete := range map[string]cobra.CompletionFunc{
			"event": completeEvent, "hooks": completeHooks,
			"hook": cobra.NoFileCompletions, "fire": cobra.NoFileCompletions, "pass": cobra.NoFileCompletions,
		} {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete) // it fails only where the command has no such flag
		}
	}
}

// completeSession offers the project's sessions. Where none fits, the shell offers files.
func completeSession(
	cmd *cobra.Command, args []string, typed string,
) (words []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	entries, _ := clientStore().Project(projectOf(cmd)) // a completion has nowhere to report to
	if len(entries) > 0 && strings.HasPrefix(lastSession, typed) {
		words = append(words, cobra.CompletionWithDesc(lastSession, "the newest session"))
	}
	for _, e := range entries {
		if strings.HasPrefix(e.ID, typed) && isPlainWord(e.ID) {
			c := picker.ColumnsOf(e, time.Now())
			words = append(words, cobra.CompletionWithDesc(e.ID, c.Age+", "+plainWords(display.Brief(c.Title, 60))))
		}
	}
	return words, cobra.ShellCompDirectiveKeepOrder
}

// shellSyntax is what a shell's completion script might expand in the text of a transcript.
const shellSyntax = "$`\\\"'(){}<>|&;*?[]!~"

func isPlainWord(word string) bool {
	return !strings.ContainsAny(word, shellSyntax+" :") && display.Line(word) == word && !strings.HasPrefix(word, "-")
}

func plainWords(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || strings.ContainsRune(shellSyntax, r)
	}), " ")
}

// completeEvent offers the first and the last event of each name: of those in the session, if one is named.
func completeEvent(
	cmd *cobra.Command, args []string, typed string,
) (words []cobra.Completion, _ cobra.ShellCompDirective) {
	names := sessions.AllEventNames()
	if len(args) == 1 && args[0] != "-" {
		if s, err := sessionOpener(cmd, args[0])(sessions.Options{}); err == nil {
			defer s.Close()
			present := map[string]bool{}
			for _, ev := range s.Events() {
				present[ev.Name] = true
			}
			names = slices.Sorted(maps.Keys(present))
		}
	}
	for _, name := range names {
		words = append(words, name+":1", name+":last")
	}
	return slices.DeleteFunc(append(words, "last"), func(word string) bool {
		return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(typed))
	}), cobra.ShellCompDirectiveNoFileComp
}

// completeHooks offers files, and the examples once their name has been begun.
func completeHooks(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if typed != "" && strings.HasPrefix(hookset.Examples, typed) {
		return []cobra.Completion{cobra.CompletionWithDesc(hookset.Examples, "the built-in example gates")},
			cobra.ShellCompDirectiveDefault
	}
	return []cobra.Completion{"yaml", "yml", "py", "json"}, cobra.ShellCompDirectiveFilterFileExt
}
