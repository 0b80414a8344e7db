package change

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/pane"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// editPage shows an Edit, MultiEdit or Write within its whole file, or as much as the transcript has of it.
func editPage(at pane.Moment, call *sessions.Call) page {
	ev := at.Event
	p := newPage(cmp.Or(ev.Label(), ev.Tool))
	var marks []diffview.Mark
	if at.Decision != nil {
		marks, p.legend = diffview.Marks(at.Decision.Constructs)
	}
	p.failure(ev)
	p.edit(eventBefore(at), call, marks)
	return p
}

// eventBefore is the PreToolUse of the event's call, which alone knows files as they were. Where a record has lost the
// call's id, it is the last one with the same tool and label.
func eventBefore(at pane.Moment) *sessions.Event {
	ev := at.Event
	if ev.Name == sessions.PreToolUse {
		return ev
	}
	for _, e := range slices.Backward(at.Session.Events()[:ev.Position-1]) {
		if e.Name == sessions.PreToolUse && e.ToolUseID == ev.ToolUseID && e.Tool == ev.Tool &&
			(e.ToolUseID != "" || e.Label() == ev.Label()) {
			return e
		}
	}
	return ev
}

// edit adds the change that a call makes to one file.
func (p *page) edit(pre *sessions.Event, call *sessions.Call, marks []diffview.Mark) {
	before, after := pre.Before(), pre.After()
	switch {
	case before.Known() && after.Known():
		if len(call.Edits) > 0 {
			marks = place(marks, call.Edits, before.Text, after.Text)
		}
		diff := p.diff(diffview.File{Path: call.Path, Before: before.Text, After: after.Text, Marks: marks})
		p.note = styled.List(diffview.Stat(diff.Added, diff.Removed), styled.Of(themes.Muted, string(before.Origin)))
		p.addDiff(diff)
		if diff.Len() == 0 {
			p.doc.Paragraph(styled.Of(themes.Muted, "This leaves the file's text as it was."))
		}
	case len(call.Edits) == 0:
		p.note = styled.Of(themes.Warning, "new text only")
		p.caveat("What the file held before is unknown.", before.Note)
		p.addDiff(p.diff(diffview.File{Path: call.Path, After: call.Content, Marks: marks, Whole: true}))
	default:
		p.note = styled.Of(themes.Warning, "fragment")
		if before.Known() {
			p.caveat("The file after this edit is unknown.", after.Note)
		} else {
			p.caveat("The rest of the file is unknown.", before.Note)
		}
		p.fragments(call, marks)
	}
}

func (p *page) failure(ev *sessions.Event) {
	if ev.Name == sessions.PostToolUseFailure {
		p.doc.Paragraph(styled.Of(themes.Failed, "The call failed, so this change was not made."))
		p.doc.Add(code.Prose(themes.Muted, ev.Field("error")))
		p.doc.Gap()
	}
}

func (p *page) caveat(text, why string) {
	p.doc.Paragraph(styled.Of(themes.Warning, text))
	p.doc.Add(code.Prose(themes.Muted, why))
	p.doc.Gap()
}

// fragments compares each replacement's own two texts.
func (p *page) fragments(call *sessions.Call, marks []diffview.Mark) {
	for i, own := range byEdit(marks, call.Edits) {
		edit := call.Edits[i]
		if len(call.Edits) > 1 {
			p.heading(styled.Of(themes.Strong, fmt.Sprintf("Edit %d of %d", i+1, len(call.Edits))), nil)
		}
		if edit.All {
			p.doc.Paragraph(styled.Of(themes.Muted, "At every occurrence:"))
		}
		p.addDiff(p.diff(diffview.File{Path: call.Path, Before: diffview.Ended(edit.Old),
			After: diffview.Ended(edit.New), Marks: own, Fragment: true}))
	}
}
