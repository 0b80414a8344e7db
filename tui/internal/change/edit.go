package change

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/code"
	"github.com/hooktui/hooktui/tui/internal/diffview"
	"github.com/hooktui/hooktui/tui/internal/pane"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

// editPage shows an Edit, MultiEdit or Write within its whole file, or as much as the transcript has of it.
func editPage(at pane.Moment, call *sessions.Call) page {
	ev := at.Event
	p := page{title: cmp.Or(ev.Label(), ev.Tool)}
	var marks []diffview.Mark
	if at.Decision != nil {
		marks, p.legend = constructMarks(at.Decision.Constructs)
	}
	pre := ev // only the event before the call knows the file as it was
	if ev.Name != sessions.PreToolUse && ev.ToolUseID != "" {
		if found, err := at.Session.Find(ev.ToolUseID); err == nil {
			pre = found
		}
	}
	if ev.Name == sessions.PostToolUseFailure {
		p.doc.Paragraph(styled.Of(themes.Failed, "The call failed, so this change was not made."))
		p.doc.Add(code.Prose(themes.Muted, ev.Field("error")))
		p.doc.Gap()
	}
	before, after := pre.Before(), pre.After()
	switch {
	case before.Known() && after.Known():
		if len(call.Edits) > 0 {
			marks = place(marks, call.Edits, before.Text, after.Text)
		}
		diff := diffview.New(diffview.File{Path: call.Path, Before: before.Text, After: after.Text, Marks: marks})
		p.note = styled.List(diffview.Stat(diff.Added, diff.Removed), styled.Of(themes.Muted, string(before.Origin)))
		if p.doc.Add(diff); diff.Len() == 0 {
			p.doc.Paragraph(styled.Of(themes.Muted, "This leaves the file's text as it was."))
		}
	case len(call.Edits) == 0:
		p.note = styled.Of(themes.Warning, "new text only")
		p.caveat("What the file held before is unknown.", before.Note)
		p.doc.Add(diffview.New(diffview.File{Path: call.Path, After: call.Content, Marks: marks, Whole: true}))
	default:
		p.note = styled.Of(themes.Warning, "fragment")
		if before.Known() {
			p.caveat("The file after this edit is unknown.", after.Note)
		} else {
			p.caveat("The rest of the file is unknown.", before.Note)
		}
		p.fragments(call, marks)
	}
	return p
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
		p.doc.Add(diffview.New(diffview.File{Path: call.Path, Before: ended(edit.Old), After: ended(edit.New), Marks: own, Fragment: true}))
	}
}

// ended gives a fragment a line end, so that its last line compares equal with the same line further up.
func ended(fragment string) string {
	if fragment == "" || strings.HasSuffix(fragment, "\n") {
		return fragment
	}
	return fragment + "\n"
}

// constructMarks has offsets within the call's new text, and a legend that counts them.
func constructMarks(constructs []contexts.Construct) (marks []diffview.Mark, legend styled.Line) {
	for _, k := range []struct {
		status, words string
		kind          diffview.Kind
	}{
		{contexts.ConstructIntroduced, "introduced", diffview.Introduced},
		{contexts.ConstructDropped, "dropped by keep", diffview.Dropped},
		{contexts.ConstructExisting, "already there", diffview.Existing},
	} {
		others := len(marks)
		for _, c := range constructs {
			if c.Status == k.status {
				marks = append(marks, diffview.Mark{Start: c.Start, End: c.End, Kind: k.kind})
			}
		}
		if n := len(marks) - others; n > 0 {
			legend = styled.List(legend, styled.Join(k.kind.Sign(), styled.Of(themes.Muted, fmt.Sprintf(" %d %s", n, k.words))))
		}
	}
	return marks, legend
}
