package decision

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/internal/linediff"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/diffview"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// copiedContext is how many unchanged lines a copied diff has around each change.
const copiedContext = 3

// previous is the last event before this one at which the hook asked the model, or nil.
func (p *Pane) previous() *sessions.Event {
	d := p.at.Decision
	if d == nil || p.run == nil {
		return nil
	}
	ev, _ := p.run.Find(p.at.Event.Position, -1, func(hook *replay.Hook, mark playback.Mark) bool {
		return hook == d.Hook && mark.Asked
	})
	return ev
}

func (p *page) addDiff(r request) {
	p.copyName = "prompt diff"
	if r.scouted {
		p.Paragraph(styled.Of(themes.Muted, "Looking for its prompt before this one…"))
		return
	}
	if r.previous == nil {
		p.Paragraph(styled.Join(styled.Of(themes.Muted, "This hook sent no prompt before this one"),
			hint(diffKey, "closes")))
		return
	}
	decisions := r.engine.Explain(r.previous).Decisions
	earlier := &decisions[slices.IndexFunc(decisions, func(d replay.Decision) bool {
		return d.Hook == p.at.Decision.Hook
	})]
	before, after := whole(earlier), whole(p.subject)
	diff := diffview.New(diffview.File{Before: before, After: after})
	title := fmt.Sprintf("Since its prompt at event %s", r.previous.ID())
	p.rule(head{}, styled.Join(styled.Of(themes.Strong, title), hint(diffKey, "closes")),
		diffview.Stat(diff.Added, diff.Removed))
	if before == after {
		p.Paragraph(styled.Of(themes.Muted, "The two prompts are the same."))
		return
	}
	for _, item := range diff.Landmarks() {
		p.heads = append(p.heads, head{item: p.Len() + item})
	}
	p.Add(diff)
	p.lines = []string{fmt.Sprint("--- event ", r.previous.ID()), fmt.Sprint("+++ event ", p.at.Event.ID())}
	for _, hunk := range linediff.Hunks(before, after, copiedContext) {
		p.lines = append(p.lines, hunk.Header())
		for _, line := range hunk.Lines {
			p.lines = append(p.lines, string(rune(line.Op))+line.Text)
		}
	}
}

// whole is all that the model gets, as lines that each have an end.
func whole(d *replay.Decision) string {
	if d.System == "" {
		return d.Prompt + "\n"
	}
	return d.System + "\n\n" + d.Prompt + "\n"
}
