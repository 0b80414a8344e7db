package app

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/docs"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
	"github.com/hooktui/hooktui/tui/internal/terminal"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// An editor opens hook files in the user's editor. The workspace notices the save.
type editor struct {
	*window
	ws        *workspace.Workspace
	presenter *presenter
	mouse     *mouse
}

const onlyRecorded = "Only the transcript knows this hook: load its settings with --project or --hooks"

// edit opens the first mistake of a broken save, or else the selected hook: its script if it matched, and otherwise
// its declaration.
func (e *editor) edit() {
	files := e.ws.HookSet().Files
	if broken, ok := errors.AsType[*workspace.BrokenError](e.ws.Broken()); ok {
		e.launch(broken.Problems[0].Source, slices.Concat(files, broken.Files))
		return
	}
	t := e.presenter.selection.target()
	if t.run == nil && t.event == e.presenter.shown.event {
		t = e.presenter.shown // the earlier replay, which is still in view
	}
	switch {
	case t.run == nil:
		e.toast = t.whyNoHook()
	case t.hook < 0:
		e.toast = t.whyNoHook() + ", so there is none to open"
	case playback.IsGuest(t.listener()):
		e.toast = onlyRecorded
	case builtIn(t.listener().Source.File, files):
		e.open(howToCopy(t.listener().Source.File))
	case settings.CanRun(t.listener()) && !t.run.Marks(t.event)[t.hook].Unmatched:
		e.editScript(t.listener(), files)
	default:
		e.launch(t.listener().Source, files)
	}
}

func (e *editor) editScript(hook *replay.Hook, files []string) {
	e.ws.WatchScripts(hook)
	e.Go(func() workspace.Step {
		source := hook.Source
		if script := settings.Script(hook); script != "" {
			source, files = replay.Source{File: script}, []string{script}
		}
		return func() { e.launch(source, files) }
	})
}

// builtIn reports whether a hook's file is one of the examples inside the program, and none of the loaded files.
func builtIn(file string, loaded []string) bool {
	_, err := fs.Stat(docs.Examples, file)
	return err == nil && !slices.Contains(loaded, file)
}

func howToCopy(example string) pane.Overlay {
	var doc pager.Doc
	doc.Paragraph(styled.Of(themes.Plain,
		"This example is built into hooktui. To change it, copy it from hooktui's source, and name the copy:"))
	doc.Gap()
	doc.Paragraph(styled.Of(themes.Accent, "cp docs/"+example+" gates.yaml"))
	doc.Paragraph(styled.Of(themes.Accent, "hooktui demo --hooks gates.yaml"))
	doc.Gap()
	doc.Paragraph(styled.Of(themes.Plain, "Then o opens it, and every save replays the session."))
	return sheet.New("Edit an example", "o", doc)
}

// launch opens only a file that the hooks were loaded from, since the source of a bundle's hook may name any file.
func (e *editor) launch(source replay.Source, files []string) {
	e.do(func() tea.Msg {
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
		return terminal.Hand(cmd, "", func(err error) tea.Msg { return workspace.Step(func() { e.closed(err) }) })()
	})
}

func (e *editor) closed(err error) {
	e.mouse.report()
	if err != nil {
		e.toast = "The editor failed: " + err.Error()
	} else if !e.ws.Watching() {
		e.ws.Reload()
	}
}
