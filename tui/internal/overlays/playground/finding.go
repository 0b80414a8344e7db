package playground

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// lead is how many items show above the first match.
const lead = 2

// A finding is what a query finds in one edit.
type finding struct {
	event  *sessions.Event // nil when there is no edit to show
	answer styled.Line
	hint   string
	legend styled.Line
	doc    pager.Doc
	first  int // the item to scroll to
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func says(role themes.Role, answer, detail string) styled.Line {
	return styled.List(styled.Of(role, answer), styled.Of(themes.Muted, display.Brief(detail, 600)))
}

// examine judges the edit that an event belongs to, and lays out its text or else its syntax tree.
func (b *bench) examine(ctx context.Context, t trial, at *sessions.Event, asTree bool) (f finding) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if ctx.Err() != nil {
		return f
	}
	f.event = b.editAt(at)
	if f.event == nil {
		f.answer = says(themes.Muted,
			"This event is not an edit. Type a pattern, and ↓ shows the edits that it catches.", "")
		if len(b.langs) > 0 {
			f.hint = t.hint(b.langs[0], false)
		}
		return f
	}
	if b.subject == nil || b.subject.Event != f.event {
		b.subject, b.root = &contexts.Subject{Event: f.event}, nil
	}
	content := contexts.Content{}
	f.answer = says(themes.Muted, "Type a pattern, such as print($$$), or a node kind, such as comment.", "")
	if t.introduced.Query != nil {
		var err error
		content, err = t.introduced.Content(b.subject)
		lang := astdiff.LangOf(b.subject.File())
		f.answer, f.hint = t.answer(content, err, lang), t.hint(lang, len(content.Constructs) > 0)
		if content.Origin != "" && len(content.Constructs) == 0 { // the new text was searched, and has no match
			text, _ := b.subject.NewText()
			f.hint = cmp.Or(astdiff.NewEdit("", text, lang).MissCause(t.introduced.Query), f.hint)
		}
	}
	var marks []diffview.Mark
	marks, f.legend = diffview.Marks(content.Constructs)
	if asTree {
		b.showTree(&f, t, marks)
	} else {
		b.showText(&f, marks)
	}
	f.first = max(f.first-lead, 0)
	for item := f.first; item < min(f.first+40, f.doc.Len()); item++ {
		f.doc.Rows(item, 80) // leaves the highlighting done
	}
	return f
}

// answer says whether an Introduced context with this query would have text at the edit.
func (t trial) answer(content contexts.Content, err error, lang astdiff.Lang) styled.Line {
	var unknown *contexts.UnknownError
	switch {
	case errors.As(err, &unknown):
		return says(themes.Unknown, "? Unknown", unknown.Why)
	case lang != "" && t.introduced.Query.Dead(lang) && t.introduced.Query.Hint(lang) != "":
		return says(themes.Failed, "✗ Cannot match in "+lang.Name(), "")
	case err != nil && t.introduced.Query.Dead(lang):
		return says(themes.Failed, "✗ Cannot match in "+lang.Name(), err.Error())
	case err != nil:
		return says(themes.Unknown, "? Unknown", err.Error())
	case content.Text != "" && t.beforeKeep:
		return says(themes.Passed, "✓ Catches this edit, unless keep drops it", content.Detail)
	case content.Text != "":
		return says(themes.Passed, "✓ Catches this edit", content.Detail)
	case len(content.Constructs) == 0 && content.Origin != "":
		return says(themes.Failed, "✗ Misses this edit", "no match in its new text")
	}
	return says(themes.Failed, "✗ Misses this edit", content.Detail)
}

// hint is the query's own or, for a word that finds nothing as a pattern, what is wrong with it as a kind.
func (t trial) hint(lang astdiff.Lang, matched bool) string {
	if t.introduced.Query == nil {
		return ""
	}
	hint := t.introduced.Query.Hint(lang)
	if hint == "" && !matched && t.reading == asPattern && strings.Contains(t.text, "_") &&
		kindList().MatchString(t.text) {
		if other := kinds(t.text).Hint(lang); other != "" {
			return "as a kind, " + other
		}
	}
	return hint
}

// showText compares the two texts that the query is run on, which for an Edit are fragments.
func (b *bench) showText(f *finding, marks []diffview.Mark) {
	file := diffview.File{Path: b.subject.File(), Marks: marks}
	file.After, _ = b.subject.NewText()
	if old, ok := b.subject.Call().OldText(); ok {
		file.Before, file.After, file.Fragment = diffview.Ended(old), diffview.Ended(file.After), true
	} else {
		file.Whole = true
	}
	diff := diffview.New(file)
	if diff.Len() == 0 {
		file.Whole = true
		diff = diffview.New(file)
	}
	f.doc.Add(diff)
	if len(marks) > 0 {
		f.first = diff.ItemAt(marks[0].Start)
	}
}

func (b *bench) showTree(f *finding, t trial, marks []diffview.Mark) {
	if b.root == nil {
		text, _ := b.subject.NewText()
		root, err := astdiff.Parse(text, astdiff.LangOf(b.subject.File()))
		if err != nil {
			f.doc.Paragraph(says(themes.Warning, "There is no syntax tree", err.Error()))
			return
		}
		b.root = newTree(root)
	}
	var names []string
	if t.reading == asKind {
		names = kindNames(t.text)
	}
	marked := b.root.marked(marks, names)
	f.doc.Add(marked)
	f.first = marked.first
}
