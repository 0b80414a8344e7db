// Package exportmenu is the overlay that exports the selected decision: a format, masking, and then copy or save.
package exportmenu

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
)

// Copier puts text on the clipboard, as terminal.Copy does.
type Copier func(text string) (caveat string, err error)

// Copy is the command that copies a text and says so. A remark follows what it says.
func (c Copier) Copy(noun, text, remark string) tea.Cmd {
	return func() tea.Msg {
		caveat, err := c(text)
		if err != nil {
			return pane.ToastMsg("Not copied: " + err.Error())
		}
		return pane.ToastMsg("Copied the " + noun + caveat + remark)
	}
}

type stage int

const (
	choosing stage = iota
	marking        // a further text to mask
	naming
	confirming // that a file is to be overwritten
	saving
	closed
)

type choice struct {
	format string
	mask   bool
}

type made struct {
	doc *export.Document
	err error
}

// Menu shows what each export would hold before anything is written.
type Menu struct {
	subject export.Subject
	copier  Copier
	choice  choice
	made    map[choice]made
	making  bool
	stage   stage
	name    field.Field
	mark    field.Field
	failure string // of the last save or mark
	top     int    // the first row in view, of those under the list of formats

	width, height int
}

// Msg is the end of some work of a menu's. The root passes it to [Msg.Apply].
type Msg struct {
	Menu  *Menu
	apply func() tea.Cmd
}

// Apply brings the menu up to date, and reports whether it is done.
func (msg Msg) Apply() (cmd tea.Cmd, done bool) {
	cmd = msg.apply()
	return cmd, msg.Menu.stage == closed
}

// New makes a menu, and the command that prepares its first export.
func New(s export.Subject, copier Copier) (*Menu, tea.Cmd) {
	m := &Menu{subject: s, copier: copier, choice: choice{export.Markdown, true}, made: map[choice]made{}}
	if s.Decision == nil {
		m.choice.format = export.Payload
	} else if s.Escaped != nil {
		m.choice.format = export.Test
	}
	return m, m.prepare()
}

// prepare makes the chosen export, one at a time.
func (m *Menu) prepare() tea.Cmd {
	c, s := m.choice, m.subject
	if _, ready := m.made[c]; ready || m.making || m.stage == closed {
		return nil
	}
	m.making = true
	return func() tea.Msg {
		doc, err := export.Make(s, c.format, c.mask)
		return Msg{m, func() tea.Cmd {
			m.making = false
			if !slices.Equal(s.Marked, m.subject.Marked) {
				return m.prepare()
			}
			m.made[c] = made{doc, err}
			return m.prepare()
		}}
	}
}

func (m *Menu) step(by int) func() tea.Cmd {
	return func() tea.Cmd {
		formats := export.Formats()
		m.top = 0
		m.choice.format = formats[(slices.Index(formats, m.choice.format)+by+len(formats))%len(formats)]
		return m.prepare()
	}
}

func (m *Menu) toggleMask() tea.Cmd {
	if export.Exact(m.choice.format) {
		return pane.Toast("The " + m.choice.format + " is always exact")
	}
	m.choice.mask = !m.choice.mask
	return m.prepare()
}

// Marked are the texts that the user has marked, for the next menu to start with.
func (m *Menu) Marked() []string { return m.subject.Marked }

func (m *Menu) askMark() tea.Cmd {
	if export.Exact(m.choice.format) {
		return pane.Toast("The " + m.choice.format + " is always exact")
	}
	m.stage, m.failure = marking, ""
	m.mark.Set("")
	return nil
}

func (m *Menu) addMark() tea.Cmd {
	text := strings.TrimSpace(m.mark.Text())
	if err := export.CheckMark(text); err != nil {
		m.failure = err.Error()
		return nil
	}
	m.stage, m.choice.mask = choosing, true
	return m.setMarks(append(slices.Clip(m.subject.Marked), text))
}

func (m *Menu) dropMark() tea.Cmd {
	if len(m.subject.Marked) == 0 {
		return pane.Toast("Nothing is marked")
	}
	return m.setMarks(m.subject.Marked[:len(m.subject.Marked)-1])
}

func (m *Menu) setMarks(marked []string) tea.Cmd {
	m.subject.Marked, m.top = marked, 0
	clear(m.made)
	return m.prepare()
}

// scroll moves by most of a page. The view keeps the position within the text.
func (m *Menu) scroll(pages int) func() tea.Cmd {
	return keymap.Act(func() { m.top = max(m.top+pages*max(m.room()-1, 1), 0) })
}

// withDocument binds keys to an action on the chosen export. They wait until there is one.
func (m *Menu) withDocument(help string, do func(*export.Document) tea.Cmd, keys ...string) keymap.Binding {
	result, ready := m.made[m.choice]
	return keymap.Bind(help, func() tea.Cmd {
		if result.err != nil {
			return pane.Toast("Nothing to export: " + result.err.Error())
		}
		return do(result.doc)
	}, keys...).Until(ready, "the export")
}

func (m *Menu) copy(doc *export.Document) tea.Cmd {
	m.stage = closed
	return m.copier.Copy(m.choice.format, doc.Text, remark(doc))
}

func remark(doc *export.Document) string {
	if len(doc.Warnings) == 0 {
		return ""
	}
	return "; " + doc.Warnings[0]
}

func (m *Menu) askName(doc *export.Document) tea.Cmd {
	m.stage, m.failure = naming, ""
	m.name.Set(doc.Name)
	return nil
}

func (m *Menu) save(overwrite bool) tea.Cmd {
	name, path := strings.TrimSpace(m.name.Text()), m.name.Path()
	doc, s := m.made[m.choice].doc, m.subject
	if name == "" {
		return pane.Toast("Type a name for the file")
	}
	m.stage, m.failure = saving, ""
	return func() tea.Msg {
		err := s.Save(path, doc, overwrite)
		return Msg{m, func() tea.Cmd {
			switch {
			case err == nil:
				m.stage = closed
				return pane.Toast("Saved " + name + remark(doc))
			case errors.Is(err, fs.ErrExist):
				m.stage = confirming
			default:
				m.stage, m.failure = naming, err.Error()
			}
			return nil
		}}
	}
}

// Keys implements pane.Pane.
func (m *Menu) Keys() keymap.Group {
	to := func(s stage) func() tea.Cmd { return keymap.Act(func() { m.stage = s }) }
	return keymap.Group{Title: m.Title(), Bindings: map[stage][]keymap.Binding{
		choosing: {
			keymap.Bind("Next format", m.step(1), "j", "down", "tab").Hinted("format"),
			keymap.Bind("Previous format", m.step(-1), "k", "up", "shift+tab").Hinted("format"),
			keymap.Bind("Turn masking off or on", m.toggleMask, "m").Hinted("masking"),
			keymap.Bind("Mark a further text to mask", m.askMark, "a").Hinted("mask more"),
			keymap.Bind("Take back the last mark", m.dropMark, "u"),
			keymap.Bind("Read on", m.scroll(1), " ", "pgdown", "ctrl+d"),
			keymap.Bind("Read back", m.scroll(-1), "b", "pgup", "ctrl+u"),
			m.withDocument("Copy", m.copy, "y", "c").Hinted("copy"),
			m.withDocument("Save", m.askName, "enter", "s").Hinted("save as"),
			keymap.Bind("Close", to(closed), "esc", "q", "e").Hinted("close"),
		},
		marking: {
			keymap.Bind("Mask it", m.addMark, "enter").Hinted("mask it"),
			keymap.Bind("Go back", to(choosing), "esc").Hinted("back"),
		},
		naming: {
			keymap.Bind("Save", func() tea.Cmd { return m.save(false) }, "enter").Hinted("save"),
			keymap.Bind("Go back", to(choosing), "esc").Hinted("back"),
		},
		confirming: {
			keymap.Bind("Overwrite", func() tea.Cmd { return m.save(true) }, "y").Hinted("overwrite"),
			keymap.Bind("Choose another name", to(naming), "n", "esc", "enter").Hinted("another name"),
		},
	}[m.stage]}
}

// Press implements pane.Overlay.
func (m *Menu) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	if b, ok := keymap.Find(m.Keys().Bindings, key.String()); ok {
		cmd = b.Do()
	} else if m.stage == naming && m.name.Press(key) || m.stage == marking && m.mark.Press(key) {
		m.failure = ""
	}
	return cmd, m.stage == closed
}
