package change

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// treePage shows the working tree's diff file by file, and then the agent's last words.
func treePage(ev *sessions.Event, diff sessions.Diff) page {
	p := newPage("git diff")
	p.note = styled.Of(themes.Muted, string(diff.Origin))
	switch {
	case !diff.Known():
		p.doc.Paragraph(styled.Of(themes.Warning, "The diff is unknown."))
		p.doc.Add(code.Prose(themes.Muted, diff.Note))
	case len(diff.Files) > 0:
	case diff.Text != "":
		p.doc.Add(p.listing(diff.Text, "tree.diff"))
	case diff.Clean:
		p.doc.Paragraph(styled.Of(themes.Muted, "There are no changes."))
	default:
		p.doc.Paragraph(styled.Of(themes.Muted,
			"The session's own edits leave no changes, but nothing shows that the tree was clean."))
	}
	p.uncertain(diff)
	added, removed := 0, 0
	for _, f := range diff.Files {
		view := p.diff(diffview.File{Path: f.Path, Before: f.Before, After: f.After})
		added, removed = added+view.Added, removed+view.Removed
		var state styled.Line
		switch {
		case slices.Contains(diff.Uncertain, f.Path):
			state = styled.Of(themes.Warning, "uncertain")
		case f.Created:
			state = styled.Of(themes.Added, "new")
		case f.Deleted:
			state = styled.Of(themes.Removed, "deleted")
		}
		p.heading(styled.Brief(themes.Key, f.Path), styled.List(state, diffview.Stat(view.Added, view.Removed)))
		p.files, p.paths = append(p.files, p.doc.Len()-1), append(p.paths, f.Path)
		p.addDiff(view)
	}
	if len(diff.Files) > 0 {
		p.note = styled.List(diffview.Stat(added, removed), p.note)
	}
	if words := ev.Field("last_assistant_message"); words != "" {
		p.heading(styled.Of(themes.Strong, "The agent's last message"), nil)
		p.doc.Add(code.NewListing(words, "message.md"))
	}
	return p
}

// uncertain names each file that the diff may have wrong, or lacks.
func (p *page) uncertain(diff sessions.Diff) {
	if len(diff.Uncertain) == 0 {
		return
	}
	p.legend = styled.Of(themes.Warning, fmt.Sprintf("? %d uncertain", len(diff.Uncertain)))
	p.doc.Paragraph(styled.Of(themes.Warning, "The transcript does not show all that happened to:"))
	shown := map[string]bool{}
	for _, f := range diff.Files {
		shown[f.Path] = true
	}
	for _, path := range diff.Uncertain {
		state := "may be missing below"
		if shown[path] {
			state = "may be wrong below"
		}
		p.doc.Paragraph(styled.List(styled.Join(styled.Of(themes.Warning, "? "), styled.Brief(themes.Plain, path)),
			styled.Of(themes.Muted, state)))
	}
}
