package app

import (
	"cmp"

	"github.com/hooktui/hooktui/replay/marks"
	"github.com/hooktui/hooktui/replay/workspace"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/tui/internal/overlays/sheet"
)

// A marker keeps the user's marks of where a hook should fire. Each goes to the file at once, so none is ever unsaved.
type marker struct {
	*window
	ws        *workspace.Workspace
	presenter *presenter

	file string
	all  []marks.Mark
}

// shouldWords are what the screen calls each mark.
var shouldWords = map[string]string{marks.Fire: "should fire", marks.Pass: "should not fire"}

// should is the mark of the selected hook at the selected event, or "".
func (m *marker) should() string {
	d := m.presenter.decided()
	if d == nil || len(m.all) == 0 {
		return ""
	}
	at := marks.PlaceOf(m.ws.Session(), m.presenter.shown.event)
	if i := marks.Find(m.all, at, m.ws.Run().Engine.Hooks(), d.Hook); i >= 0 {
		return m.all[i].Should
	}
	return ""
}

// toggle gives the selected decision that mark, or takes it away if it has it.
func (m *marker) toggle(should string) {
	d := m.presenter.decided()
	switch {
	case d == nil:
		m.toast = m.presenter.selection.target().whyNoHook()
		return
	case playback.IsGuest(d.Hook):
		m.toast = "This hook is not loaded, so a mark for it could not be checked"
		return
	case m.should() == should:
		should = ""
	}
	mark, err := marks.New(m.ws.Session(), m.presenter.shown.event, m.ws.Run().Engine.Hooks(), d.Hook, should)
	save := func(file string) error { return m.save(file, mark) }
	switch {
	case err != nil:
	case m.file == "":
		lead := "Marks are kept in a file, for `hooktui test --marks FILE`. If the file has marks, they stay."
		m.open(sheet.AskFile("Keep marks in which file?", lead, "marks.json", save))
	default:
		err = save(m.file)
	}
	if err != nil {
		m.toast = "Not marked: " + err.Error()
	}
}

func (m *marker) save(file string, mark marks.Mark) error {
	all, err := marks.Update(file, m.ws.Run().Engine.Hooks(), []marks.Mark{mark})
	if err == nil {
		m.file, m.all = file, all
		m.toast = "Event " + mark.Event + ": " + cmp.Or(shouldWords[mark.Should], "no mark") + ". Saved in " + file
	}
	return err
}
