package sheet

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/keymap"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

type fileQuestion struct {
	title, lead, failure string
	name                 field.Field
	save                 func(path string) error
	done                 bool
	width                int
}

// AskFile asks for the name of a file, and stays open until save takes it or the user gives up.
func AskFile(title, lead, suggestion string, save func(path string) error) pane.Overlay {
	q := &fileQuestion{title: title, lead: lead, save: save}
	q.name.Set(suggestion)
	return q
}

func (q *fileQuestion) Title() string                     { return q.title }
func (q *fileQuestion) Size(width, height int) (w, h int) { return min(width, widest), min(height, 8) }
func (q *fileQuestion) Resize(width, _ int)               { q.width = width }

func (q *fileQuestion) View(bool) frame.Content {
	paragraph := func(role themes.Role, text string) []styled.Line {
		return styled.Hang(styled.Space(1), styled.Brief(role, text), q.width-1)
	}
	label := styled.Of(themes.Strong, " File ")
	typed := styled.Join(label, q.name.View(max(q.width-label.Width()-1, 1)))
	return frame.Content{Lines: slices.Concat(
		paragraph(themes.Plain, q.lead), []styled.Line{nil, typed}, paragraph(themes.Failed, q.failure))}
}

func (q *fileQuestion) Keys() keymap.Group {
	return keymap.Group{Title: q.title, Bindings: []keymap.Binding{
		keymap.Bind("Save", keymap.Act(q.submit), "enter").Hinted("save"),
		keymap.Bind("Cancel", keymap.Act(func() { q.done = true }), "esc").Hinted("cancel"),
	}}
}

func (q *fileQuestion) submit() {
	path := q.name.Path()
	if path == "" {
		q.failure = "Type a name for the file."
	} else if err := q.save(path); err != nil {
		q.failure = err.Error()
	} else {
		q.done = true
	}
}

func (q *fileQuestion) Press(key tea.KeyMsg) (cmd tea.Cmd, done bool) {
	if b, ok := keymap.Find(q.Keys().Bindings, key.String()); ok {
		cmd = b.Do()
	} else if q.name.Press(key) {
		q.failure = ""
	}
	return cmd, q.done
}
