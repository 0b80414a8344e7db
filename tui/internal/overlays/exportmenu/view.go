package exportmenu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/redact"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// The size is fixed, so that the list stays still while what is said below it changes.
const widest, tallest = 110, 38

func purpose(format string) string {
	return map[string]string{
		export.Markdown: "a bug report: the hook, event, trace, prompt and diff",
		export.Prompt:   "the exact text that the model would get",
		export.Payload:  "the hook's exact stdin",
		export.Test:     "a test of the hook, for `hooktui test`",
		export.Bundle:   "one file that replays this decision on another machine",
	}[format]
}

// Title implements pane.Pane.
func (m *Menu) Title() string { return fmt.Sprintf("Export event %s", m.subject.Event.ID()) }

// Size implements pane.Overlay.
func (m *Menu) Size(width, height int) (w, h int) { return min(width, widest), min(height, tallest) }

// Resize implements pane.Pane.
func (m *Menu) Resize(width, height int) { m.width, m.height = width, height }

// View implements pane.Pane.
func (m *Menu) View(bool) frame.Content {
	var c frame.Content
	if d := m.subject.Decision; d != nil {
		c.Note = styled.Brief(themes.Muted, d.Hook.Name)
	}
	for _, format := range export.Formats() {
		row := styled.Join(styled.Of(themes.Strong, fmt.Sprintf("%-10s", format)),
			styled.Of(themes.Muted, purpose(format)))
		if format == m.choice.format {
			c.Lines = append(c.Lines,
				styled.Join(styled.Of(themes.Accent, " ▸ "), row).Fit(m.width).On(themes.Selected))
		} else {
			c.Lines = append(c.Lines, styled.Join(styled.Space(3), row).Truncate(m.width))
		}
	}
	result := m.made[m.choice]
	var size styled.Line
	if result.doc != nil {
		size = styled.Of(themes.Muted, display.Thousands(len(result.doc.Text))+" bytes")
	}
	room := m.room()
	rows := slices.Concat(m.account(result), m.masked(result.doc))
	rows = append(rows, m.preview(result.doc, m.top+room+1-len(rows))...)
	m.top = min(m.top, max(len(rows)-room, 0))
	if len(rows) > m.top+room && m.stage == choosing {
		c.Count = styled.Of(themes.Muted, "space reads on")
	}
	rows = append(rows, make([]styled.Line, room)...)[m.top : m.top+room]
	c.Lines = slices.Concat(c.Lines, frame.Heading(m.masking(), size, m.width), rows, m.question())
	return c
}

// room is the number of rows for what is said of the export, and for its text.
func (m *Menu) room() int {
	return max(m.height-len(export.Formats())-len(frame.Heading(nil, nil, m.width))-len(m.question()), 0)
}

func (m *Menu) masking() styled.Line {
	switch {
	case export.Exact(m.choice.format):
		return styled.Of(themes.Strong, "exact, never masked")
	case m.choice.mask:
		return styled.Of(themes.Strong, "masking on")
	}
	return styled.Of(themes.Warning, "masking off")
}

func (m *Menu) item(role themes.Role, mark, text string) []styled.Line {
	return styled.Hang(styled.Of(role, " "+mark+" "), styled.Brief(role, text), m.width-1)
}

// account says what the export holds, after what may be wrong with it.
func (m *Menu) account(result made) (rows []styled.Line) {
	switch {
	case result.err != nil:
		return m.item(themes.Failed, "✗", result.err.Error())
	case result.doc == nil:
		return m.item(themes.Muted, " ", "Preparing…")
	}
	for _, warning := range result.doc.Warnings {
		rows = append(rows, m.item(themes.Warning, "!", warning)...)
	}
	for _, note := range result.doc.Notes {
		rows = append(rows, m.item(themes.Plain, "·", note)...)
	}
	return rows
}

// masked lists each text that the export hides, with its kind and the number of its places.
func (m *Menu) masked(doc *export.Document) (rows []styled.Line) {
	if doc == nil {
		return nil
	}
	for _, s := range doc.Masked {
		lead := styled.Of(themes.Muted, fmt.Sprintf("   %-11s %4s  ", s.Kind, fmt.Sprintf("%d×", s.Count)))
		rows = append(rows, styled.Join(lead, styled.Brief(themes.Warning, s.Text)).Truncate(m.width-1))
	}
	return rows
}

// preview is an empty row and the start of the export, in about so many rows. Its masks stand out.
func (m *Menu) preview(doc *export.Document, height int) []styled.Line {
	if doc == nil {
		return nil
	}
	rows, bar := []styled.Line{nil}, styled.Of(themes.Border, " │ ")
	for line := range strings.Lines(py.Head(doc.Text, max(height, 0)*m.width)) {
		var text styled.Line
		for i, part := range strings.Split(strings.TrimSuffix(line, "\n"), redact.Placeholder) {
			if i > 0 {
				text = append(text, styled.Of(themes.Warning, redact.Placeholder)...)
			}
			text = append(text, styled.Of(themes.Muted, part)...)
		}
		for _, row := range text.Wrap(m.width - 1 - bar.Width()) {
			rows = append(rows, styled.Join(bar, row))
		}
		if len(rows) > height {
			break
		}
	}
	return rows
}

func (m *Menu) question() []styled.Line {
	lead, input := styled.Of(themes.Strong, " Save as "), &m.name
	switch m.stage {
	case choosing:
		return nil
	case marking:
		lead, input = styled.Of(themes.Strong, " Also mask "), &m.mark
	}
	typed := input.View(max(m.width-lead.Width()-1, 1))
	rows := []styled.Line{frame.Rule(themes.Border, m.width), styled.Join(lead, typed)}
	switch {
	case m.stage == confirming:
		return append(rows, m.item(themes.Warning, "!", "That file exists. Overwrite it?")...)
	case m.failure != "":
		return append(rows, m.item(themes.Failed, "✗", m.failure)...)
	}
	return rows
}
