package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/docs"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/watch"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// BrokenError is the error of [Config.Reload] for hook files with mistakes in them.
type BrokenError struct {
	Problems []replay.Problem
	// Files are those that the failed load read: a change to any of them may mend it.
	Files []string
}

func (e *BrokenError) Error() string {
	var lines []string
	for _, p := range e.Problems {
		lines = append(lines, fmt.Sprintf("%s: %s", p.Source, p.Cause))
	}
	return strings.Join(lines, "\n")
}

// live is the state of reloading.
type live struct {
	watcher *watch.Watcher // nil in tests, and where files cannot be watched
	loading bool
	again   bool  // a file was saved while the hooks were loading
	version int   // counts the reloads that succeeded
	broken  error // why the last one did not
}

type savedMsg struct{}

type reloadedMsg struct {
	config  Config
	notices []string
	err     error
}

type editedMsg struct{ err error }

func (l *live) start(c Config) error {
	if c.Reload == nil || len(c.Files) == 0 {
		return nil
	}
	var err error
	l.watcher, err = watch.New()
	return err
}

func (l *live) brokenPython() bool {
	broken, ok := errors.AsType[*BrokenError](l.broken)
	return ok && slices.ContainsFunc(broken.Problems, func(p replay.Problem) bool { return strings.HasSuffix(p.Source.File, ".py") })
}

func unwatched(err error) string { return "Saves may go unnoticed, so reload with R: " + err.Error() }

// add is the command that watches more files.
func (l *live) add(files []string) tea.Cmd {
	w := l.watcher
	if w == nil {
		return nil
	}
	return func() tea.Msg {
		if err := w.Add(files...); err != nil {
			return pane.ToastMsg(unwatched(err))
		}
		return nil
	}
}

// wait is the command that waits for the next save.
func (l *live) wait() tea.Cmd {
	w := l.watcher
	if w == nil {
		return nil
	}
	return func() tea.Msg {
		if w.Wait() {
			return savedMsg{}
		}
		return nil
	}
}

// reload loads the hooks again, one load at a time.
func (m *model) reload() tea.Cmd {
	load, session := m.config.Reload, m.session
	switch {
	case load == nil:
		return pane.Toast("These hooks come from no file, so there is nothing to load again")
	case m.live.loading || m.run == nil:
		m.live.again = true
		return nil
	}
	m.live.loading, m.live.again = true, false
	return func() tea.Msg {
		var msg reloadedMsg
		if msg.config, msg.err = load(); msg.err == nil && msg.config.Notices != nil {
			msg.notices = msg.config.Notices(session)
		}
		return msg
	}
}

func (m *model) reloaded(msg reloadedMsg) tea.Cmd {
	if m.live.loading = false; m.live.again {
		return tea.Batch(m.reload(), func() tea.Msg { msg.config.close(); return nil })
	}
	if m.live.broken, m.toast = msg.err, ""; msg.err != nil {
		if broken, ok := errors.AsType[*BrokenError](msg.err); ok {
			return m.live.add(broken.Files)
		}
		return nil
	}
	if d := m.decided(); d != nil && m.selection.pinned == nil {
		m.selection.pinned = d.Hook // or another might take its place when its outcome changes
	}
	old, o := m.config, m.run.Engine.Options()
	m.config, m.aboutHooks = msg.config, msg.notices
	m.live.version++
	pairs := replay.Pair(m.run.Engine.Hooks(), m.config.Hooks)
	o.Verdicts.Chosen = carry(o.Verdicts.Chosen, pairs, func(c *replay.Choice) *string { return &c.Hook })
	o.Verdicts.Answers = carry(o.Verdicts.Answers, pairs, func(c *replay.Choice) *string { return &c.Hook })
	for earlier, later := range pairs {
		if earlier.Name == m.run.Engine.Options().Verdicts.AskOnly.Hook {
			o.Verdicts.AskOnly.Hook = later.Name
		}
	}
	o.Toggles = carry(o.Toggles, pairs, func(t *replay.Toggle) *string { return &t.Hook })
	return tea.Batch(m.live.add(m.config.Files), m.replace(m.config.engine(m.config.Hooks, o), "Reloaded", old.close))
}

// edit opens the mistake of a broken save, or else the selected hook.
func (m *model) edit() tea.Cmd {
	if broken, ok := errors.AsType[*BrokenError](m.live.broken); ok {
		return openEditor(broken.Problems[0].Source, slices.Concat(m.config.Files, broken.Files))
	}
	t := m.target()
	if t.run == nil && t.event == m.selection.shown.event {
		t = m.selection.shown // the earlier replay, which is still in view
	}
	switch {
	case t.run == nil:
		return pane.Toast(notReplayed)
	case t.hook < 0:
		return pane.Toast(t.whyNoHook() + ", so there is none to open")
	}
	source := t.run.Listeners(t.event)[t.hook].Source
	if _, err := fs.Stat(docs.Examples, source.File); err != nil || slices.Contains(m.config.Files, source.File) {
		return openEditor(source, m.config.Files)
	}
	var doc pager.Doc
	doc.Paragraph(styled.Of(themes.Plain, "This example is built into hooktui. To change it, copy it from hooktui's source, and name the copy:"))
	doc.Gap()
	doc.Paragraph(styled.Of(themes.Accent, "cp docs/"+source.File+" gates.yaml"))
	doc.Paragraph(styled.Of(themes.Accent, "hooktui demo --hooks gates.yaml"))
	doc.Gap()
	doc.Paragraph(styled.Of(themes.Plain, "Then o opens it, and every save replays the session."))
	m.overlays = append(m.overlays, sheet.New("Edit an example", "o", doc))
	return nil
}

// openEditor opens only a file that the hooks were loaded from: the source of a bundle's hook may name any.
func openEditor(source replay.Source, files []string) tea.Cmd {
	return func() tea.Msg {
		info, err := os.Stat(source.File)
		loaded := err == nil && slices.ContainsFunc(files, func(file string) bool {
			other, err := os.Stat(file)
			return err == nil && os.SameFile(info, other)
		})
		if !loaded {
			return pane.ToastMsg("No such hook file here: " + source.File + ". Name a copy with --hooks")
		}
		cmd, err := terminal.Editor(source.File, source.Line)
		if err != nil {
			return pane.ToastMsg("No editor: " + err.Error())
		}
		return terminal.Hand(cmd, func(err error) tea.Msg { return editedMsg{err} })()
	}
}

func (m *model) edited(msg editedMsg) tea.Cmd {
	if msg.err != nil {
		m.toast = "The editor failed: " + msg.err.Error()
	} else if m.live.watcher == nil {
		return tea.Batch(m.mouse.report(), m.reload())
	}
	return m.mouse.report()
}

// hookNotices lead with the mistakes of a broken save.
func (m *model) hookNotices() []string {
	if m.live.broken == nil {
		return m.aboutHooks
	}
	return append([]string{"The last save did not load, so the screen shows the hooks as they were:\n" + m.live.broken.Error()}, m.aboutHooks...)
}
