package menu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/export"
	"github.com/hooktui/hooktui/tui/internal/frame"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

// The size is fixed, so that the list stays still while what is said below it changes.
const widest, tallest = 80, 22

func purpose(format string) string {
	return map[string]string{
		export.Markdown: "a bug report: the hook, event, trace, prompt and diff",
		export.Prompt:   "the exact text that the model would get",
		export.Payload:  "the hook's exact stdin",
		export.Test:     "an inline test to paste into the hook's file",
		export.Bundle:   "one file that replays this decision on another machine",
	}[format]
}

// Title implements pane.Pane.
func (m *Menu) Title() string { return fmt.Sprintf("Export event %d", m.subject.Event.Number) }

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
		row := styled.Join(styled.Of(themes.Strong, fmt.Sprintf("%-10s", format)), styled.Of(themes.Muted, purpose(format)))
		if format == m.choice.format {
			c.Lines = append(c.Lines, styled.Join(styled.Of(themes.Accent, " ▸ "), row).Fit(m.width).On(themes.Selected))
		} else {
			c.Lines = append(c.Lines, styled.Join(styled.Space(3), row).Truncate(m.width))
		}
	}
	result := m.made[m.choice]
	var size styled.Line
	if result.doc != nil {
		size = styled.Of(themes.Muted, pytext.Thousands(len(result.doc.Text))+" bytes")
	}
	question := m.question()
	c.Lines = slices.Concat(c.Lines, frame.Heading(m.masking(), size, m.width), m.account(result))
	if room := max(m.height-len(question), 0); len(c.Lines) > room {
		c.Count, c.Lines = styled.Of(themes.Muted, fmt.Sprintf("%d more lines", len(c.Lines)-room)), c.Lines[:room]
	} else {
		c.Lines = append(c.Lines, m.preview(result.doc, room-len(c.Lines))...)
	}
	c.Lines = append(c.Lines, question...)
	return c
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

// preview fills so many rows with the start of the export.
func (m *Menu) preview(doc *export.Document, height int) []styled.Line {
	rows, bar := make([]styled.Line, 1, height+1), styled.Of(themes.Border, " │ ")
	if doc != nil {
		for line := range strings.Lines(pytext.Head(doc.Text, height*m.width)) {
			for _, row := range styled.Of(themes.Muted, strings.TrimSuffix(line, "\n")).Wrap(m.width - 1 - bar.Width()) {
				rows = append(rows, styled.Join(bar, row))
			}
		}
	}
	return append(rows, make([]styled.Line, height)...)[:height]
}

func (m *Menu) question() []styled.Line {
	if m.stage == choosing {
		return nil
	}
	lead := styled.Of(themes.Strong, " Save as ")
	rows := []styled.Line{frame.Rule(themes.Border, m.width), styled.Join(lead, m.name.View(max(m.width-lead.Width()-1, 1)))}
	switch {
	case m.stage == confirming:
		return append(rows, m.item(themes.Warning, "!", "That file exists. Overwrite it?")...)
	case m.failure != "":
		return append(rows, m.item(themes.Failed, "✗", m.failure)...)
	}
	return rows
}
