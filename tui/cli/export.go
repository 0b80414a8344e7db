package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/sessions"
)

type exportFlags struct {
	engineFlags
	judgeFlags
	format, event, hook, output string
	force, noRedact, respell    bool
	marked                      []string
}

func exportCommand() *cobra.Command {
	f := exportFlags{format: export.Markdown}
	cmd := &cobra.Command{
		Use:   "export SESSION --event EVENT --hook HOOK",
		Short: "Export a decision as a bug report, a prompt, a payload, a test or a bundle",
		Example: "  hooktui export session.jsonl --event Stop:last --hook review -o report.md\n" +
			"  hooktui export session.jsonl --event 13 --hook prints --format test",
		Args: oneSession,
		RunE: f.onSource(f.run),
	}
	f.engineFlags.register(cmd, replay.VerdictsAsk)
	f.judgeFlags.register(cmd)
	choiceFlag(cmd, &f.format, "format", "what to export", export.Formats()...)
	cmd.Flags().StringVar(&f.event, "event", "", "the `EVENT`: a number, a tool_use_id, or NAME:N such as Stop:last")
	cmd.Flags().StringVar(&f.hook, "hook", "", "the `HOOK`: a name, a part of one, or file:line")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write to `FILE` instead of stdout")
	cmd.Flags().BoolVar(&f.force, "force", false, "overwrite FILE if it exists")
	cmd.Flags().BoolVar(&f.noRedact, "no-redact", false, "leave secrets and the home path unmasked")
	cmd.Flags().StringArrayVar(&f.marked, "mask", nil, "mask this `TEXT` too, wherever it stands (repeatable)")
	cmd.Flags().BoolVar(&f.respell, "respell", false,
		"with --format test, add a test for each spelling of the command that gets past the hook")
	cmd.MarkFlagsMutuallyExclusive("mask", "no-redact")
	return cmd
}

// setup says how to start this replay again.
func (f *engineFlags) setup(set *hookset.Set) export.Setup {
	s := export.Setup{
		Version: buildVersion(), Hooks: f.paths, Project: f.project, Python: f.python,
		Today: f.projectDir(), Text: set.Text, Bundle: f.bundlePath, Demo: f.demo, Scratch: f.scratch,
	}
	if set.Examples {
		s.Hooks = []string{hookset.Examples}
	}
	return s
}

func (f *exportFlags) run(cmd *cobra.Command, open opener) error {
	if err := f.checkMarks(); err != nil {
		return err
	}
	if f.respell && f.format != export.Test {
		return errors.New("--respell writes tests, so it needs --format test")
	}
	if f.format == export.Test {
		f.purpose = hookset.ToWriteTest
	}
	r, err := f.open(cmd, open)
	if err != nil {
		return err
	}
	defer r.Close()
	s, err := f.subject(cmd, r)
	if err != nil {
		return err
	}
	if f.respell && s.Decision != nil {
		if s.Escaped, err = f.escaped(cmd, r, s); err != nil {
			return err
		}
	}
	saves := f.output != "" && f.output != "-"
	size, redirected := fileSize(cmd.OutOrStdout())
	s.Placed = saves || redirected
	s.Runnable = saves && !strings.EqualFold(filepath.Ext(f.output), ".py") || !saves && size > 0
	doc, err := export.Make(s, f.format, !f.noRedact)
	if err == nil && saves {
		err = f.save(s, doc)
	}
	if err != nil {
		return err
	}
	tell(cmd, doc.Notes...)
	for _, warning := range doc.Warnings {
		notice(cmd.ErrOrStderr(), "warning: %s", warning)
	}
	if saves {
		return nil
	}
	text := doc.Text
	if isTerminal(cmd.OutOrStdout()) {
		text = display.Text(strings.TrimSuffix(text, "\n")) + "\n"
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// save writes the file of -o. For a file of tests, it adds a note on how to run them.
func (f *exportFlags) save(s export.Subject, doc *export.Document) error {
	err := s.Save(f.output, doc, f.force)
	switch taken := errors.Is(err, fs.ErrExist); {
	case taken && doc.TestFile:
		return fmt.Errorf("%s exists; to add this test to it, put `>> %s` in place of -o, or choose another name",
			f.output, shellWord(f.output))
	case taken:
		return fmt.Errorf("%s exists; pass --force to overwrite it, or choose another name", f.output)
	case doc.TestFile:
		command := "hooktui test"
		for _, path := range append(slices.Clip(doc.TestNeeds), f.output) {
			command += " --hooks " + shellWord(path)
		}
		doc.Notes = append(doc.Notes, "`"+command+"` runs it")
	}
	return err
}

// fileSize reports whether output goes to a file, and how much that holds already, as it may after >>.
func fileSize(w io.Writer) (size int64, isFile bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	return info.Size(), true
}

func (f *exportFlags) checkMarks() error {
	for _, text := range f.marked {
		if export.Exact(f.format) {
			return fmt.Errorf("--mask cannot go with --format %s, which is exact and never masked", f.format)
		}
		if err := export.CheckMark(text); err != nil {
			return fmt.Errorf("--mask %q: %w", text, err)
		}
	}
	return nil
}

func (f *exportFlags) subject(cmd *cobra.Command, r *replayed) (s export.Subject, err error) {
	s = export.Subject{Setup: r.HookSet().Export, Session: r.Session()}
	s.Marked = f.marked
	hooks := r.hooks()
	if f.hook != "" {
		h, err := replay.FindHook(hooks, f.hook)
		if err != nil {
			return s, err
		}
		hooks = []*replay.Hook{h}
	}
	if s.Event, err = f.pickEvent(r.Session(), hooks); err != nil {
		return s, err
	}
	if err = f.askPrinted(cmd, r, s.Event.ID().String(), f.hook); err != nil {
		return s, err
	}
	if err = f.allowPrinted(cmd, r, s.Event.ID().String(), f.hook); err != nil {
		return s, err
	}
	result := r.Decide(s.Event)
	s.Engine = r.Run().Engine
	switch {
	case f.format == export.Payload:
	case f.hook != "" && !hooks[0].Listens(s.Event.Name):
		err = mustListen(hooks[0], s.Event)
	default:
		s.Decision, err = f.pickDecision(result, hooks)
	}
	return s, err
}

// pickEvent finds the named event, or else the only one that any of the hooks listens to.
func (f *exportFlags) pickEvent(s *sessions.Session, hooks []*replay.Hook) (*sessions.Event, error) {
	if f.event != "" {
		return s.Find(f.event)
	}
	events := s.Events()
	if len(events) > 1 {
		events = slices.DeleteFunc(slices.Clone(events), func(ev *sessions.Event) bool {
			return !slices.ContainsFunc(hooks, func(h *replay.Hook) bool { return h.Listens(ev.Name) })
		})
	}
	switch len(events) {
	case 0:
		return nil, errors.New("this session has no event that the hook listens to")
	case 1:
		return events[0], nil
	}
	return nil, fmt.Errorf("there are %d events to choose from; "+
		"name one with --event, such as %s or %s:last (`hooktui replay --format text` lists them)",
		len(events), events[0].ID(), events[len(events)-1].Name)
}

// pickDecision finds the only decision of the hooks or, for a prompt, the only one that has one. With none it is nil.
func (f *exportFlags) pickDecision(result *replay.Result, hooks []*replay.Hook) (*replay.Decision, error) {
	var names []string
	var all, asked []*replay.Decision
	for i := range result.Decisions {
		if d := &result.Decisions[i]; slices.Contains(hooks, d.Hook) {
			all, names = append(all, d), append(names, d.Hook.Name)
			if d.Asked() {
				asked = append(asked, d)
			}
		}
	}
	switch {
	case len(all) == 0:
		return nil, nil
	case len(all) == 1:
		return all[0], nil
	case len(asked) == 1 && f.format == export.Prompt:
		return asked[0], nil
	}
	return nil, fmt.Errorf("%d hooks listen to event %s; name one with --hook: %s", len(all), result.Event.ID(),
		strings.Join(names, ", "))
}
