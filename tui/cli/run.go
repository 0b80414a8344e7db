package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/shutdown"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/replay/judge"
	"github.com/hooktui/hooktui/replay/live"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

const maxPayloadBytes = 128 << 20

type runFlags struct {
	paths                    []string
	project, judge, upstream string
	client                   string
	capture, printSettings   bool
}

func runCommand() *cobra.Command {
	f := runFlags{upstream: replay.UpstreamAuto}
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run gate files as a live hook",
		Long: "Reads a hook's payload on stdin, decides it with the engine that replays use, and prints the client's " +
			"reply.\n" +
			"Any failure exits 1, which never blocks the agent. --print-settings prints the settings that run it.",
		Example: "  hooktui run --print-settings\n  hooktui run --hooks gates.yaml < payload.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			debug.SetTraceback("crash") // a fatal error of the runtime would otherwise exit 2
			shutdown.SetStatus(statusFailed)
			return recovering(func() error { return f.run(cmd) })
		},
	}
	cmd.Flags().StringArrayVar(&f.paths, "hooks", nil,
		"`PATH` of a gate file or a folder of those (repeatable; default: the project's .claude/hooktui.yaml)")
	cmd.Flags().StringVar(&f.project, "project", "",
		"the project's `DIR` (default: $CLAUDE_PROJECT_DIR, or else the working repository)")
	cmd.Flags().StringVar(&f.judge, "judge", "",
		"a shell `COMMAND` that takes the prompt on stdin and prints the verdict (default: claude)")
	cmd.Flags().BoolVar(&f.capture, "capture", false,
		"keep each event's inputs and verdicts, so that a replay is exact")
	cmd.Flags().BoolVar(&f.printSettings, "print-settings", false,
		"print the client's settings that run this command, and run nothing")
	choiceFlag(cmd, &f.upstream, "upstream", "the release of captain-hook whose transcript window prompts get",
		replay.UpstreamAuto, replay.Upstream1251, replay.Upstream1252)
	clientFlag(cmd, &f.client, "the client to reply to, or to print settings for (default: detected)")
	_ = cmd.MarkFlagDirname("project") // the flag exists
	return cmd
}

// meansRun reports whether a failed command was run, or was meant to be: a bad flag before the word hides it from
// cobra.
func meansRun(cmd *cobra.Command, args []string) bool {
	return cmd.Name() == "run" || !cmd.HasParent() && slices.Contains(args, "run")
}

func recovering(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return work()
}

func (f *runFlags) run(cmd *cobra.Command) error {
	if os.Getenv(judge.EnvJudging) != "" && !f.printSettings {
		return nil
	}
	if f.printSettings {
		return f.print(cmd)
	}
	payload, unread := readPayload(cmd.InOrStdin())
	client := settings.Clients(cmp.Or(f.client, clientOfPayload(payload)))[0]
	project, gates, err := f.load(cmd, client)
	if unread != nil {
		return cmp.Or(err, unread)
	}
	for _, h := range gates.Hooks {
		h.Rules.WindowOfMessages = replay.RulesOf(f.upstream).WindowOfMessages // a live gate takes none of the hazards
	}
	call, unread := live.Begin(payload, live.Options{
		Gates: gates, Project: project, Client: client.Name, Notice: sayOn(cmd),
		Engine: replay.Options{
			Verdicts: replay.Verdicts{Judge: judge.New(judge.Options{Command: f.judge, Dir: project})},
		},
	})
	if unread != nil {
		return cmp.Or(err, unread)
	}
	if err == nil {
		err = respond(cmd.OutOrStdout(), call)
	}
	if f.capture {
		if err := recovering(call.Capture); err != nil {
			tell(cmd, "this event was not captured: "+err.Error())
		}
	}
	return err
}

// load finds the project as that client tells it to a hook, and reads the gates.
func (f *runFlags) load(cmd *cobra.Command, client settings.Client) (project string, gates live.Gates, err error) {
	project = projectDir(cmp.Or(f.project, os.Getenv(client.ProjectVariable)))
	useLanguages(cmd, project, false)
	gates, err = live.Load(project, f.paths)
	if err == nil && len(gates.Hooks) == 0 && !gates.HasTests && !f.capture {
		err = fmt.Errorf("no gates found in %s; name a gate file with --hooks, or only record with --capture",
			cmp.Or(strings.Join(f.paths, ", "), strings.Join(hookset.GateFiles(project), " or ")))
	}
	return project, gates, err
}

// print writes the settings of the client that was named, or else of the first whose folder the project has.
func (f *runFlags) print(cmd *cobra.Command) error {
	all, here := settings.Clients(), projectDir(f.project)
	client := all[max(0, slices.IndexFunc(all, func(c settings.Client) bool {
		return c.Name == f.client || f.client == "" && disk.Exists(filepath.Join(here, c.Folder))
	}))]
	project, gates, err := f.load(cmd, client)
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(),
		live.Settings(client.Name, f.commandLine(client, project), gates.Hooks, f.capture))
	if client.Consent != "" {
		notice(cmd.ErrOrStderr(), "%s", client.Consent)
	}
	return err
}

// clientOfPayload names the client that sent a payload. One that cannot be read fails later, with its own message.
func clientOfPayload(payload []byte) string {
	if ev, err := sessions.NewEvent(payload, sessions.Inputs{}); err == nil {
		return ev.Client()
	}
	return sessions.Claude
}

func readPayload(stdin io.Reader) ([]byte, error) {
	if isTerminal(stdin) {
		return nil, errors.New("run takes a hook's payload on stdin; `hooktui run --print-settings` prints how to " +
			"have the client call it")
	}
	payload, err := io.ReadAll(io.LimitReader(stdin, maxPayloadBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(payload) > maxPayloadBytes:
		return nil, fmt.Errorf("the payload has more than %d MiB", maxPayloadBytes>>20)
	}
	return payload, nil
}

func respond(w io.Writer, call *live.Call) error {
	reply, err := call.Decide()
	if reply != "" {
		_, err = fmt.Fprintln(w, reply)
	}
	return err
}

// commandLine is this command as the client should run it, from any folder.
func (f *runFlags) commandLine(client settings.Client, project string) string {
	words := []string{shellWord(ownProgram()), "run"}
	if client.Name != settings.Clients()[0].Name {
		words = append(words, "--client", client.Name)
	}
	// Without a variable for the project, a relative path is found from the repository that the hook runs in.
	prefix := ""
	if client.ProjectVariable != "" {
		prefix = client.ProjectWord + "/"
	}
	for _, path := range f.paths {
		path = live.Locate(project, path)
		word := shellWord(path)
		if relative, err := filepath.Rel(project, path); err == nil && filepath.IsLocal(relative) && f.project == "" {
			word = prefix + shellWord(filepath.ToSlash(relative))
		}
		words = append(words, "--hooks", word)
	}
	if f.project != "" {
		words = append(words, "--project", shellWord(project))
	}
	if f.judge != "" {
		words = append(words, "--judge", shellWord(f.judge))
	}
	if f.upstream != replay.UpstreamAuto {
		words = append(words, "--upstream", f.upstream)
	}
	if f.capture {
		words = append(words, "--capture")
	}
	return strings.Join(words, " ")
}

// ownProgram is the bare name if the PATH has it, since settings are shared, and otherwise where this program is.
func ownProgram() string {
	const name = "hooktui"
	if _, err := exec.LookPath(name); err != nil {
		if path, err := os.Executable(); err == nil {
			return filepath.ToSlash(path)
		}
	}
	return name
}

func shellWord(text string) string {
	if word, err := syntax.Quote(text, syntax.LangPOSIX); err == nil {
		return word
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" // it has a control character, such as a newline
}
