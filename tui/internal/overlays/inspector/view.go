package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/signs"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const (
	widest, tallest = 132, 36
	leastDetail     = 4  // rows
	longestKey      = 24 // cells
)

// Size implements pane.Overlay.
func (in *Inspector) Size(width, height int) (w, h int) {
	return min(width, widest), min(height, tallest)
}

// Resize implements pane.Pane.
func (in *Inspector) Resize(width, height int) {
	in.width, in.height = width, height
	in.detail.Resize(width, in.arrange().detail)
}

// An arrangement shares out the height.
type arrangement struct {
	table, detail int
	cache         []styled.Line
}

func (in *Inspector) arrange() (a arrangement) {
	if len(in.listing.rows) == 0 {
		return a
	}
	a.cache = in.cache()
	room := in.height - len(a.cache) - 3 // the outcome, the table's head and the detail's
	a.table = min(len(in.listing.rows), max(room-leastDetail, room/2, 1))
	a.detail = max(room-a.table, 0)
	return a
}

// View implements pane.Pane.
func (in *Inspector) View(bool) frame.Content {
	l := in.listing
	if len(l.rows) == 0 {
		return frame.Content{Lines: styled.Hang(styled.Space(1), styled.Brief(themes.Muted, l.whyEmpty()), in.width-1)}
	}
	a, keyWidth := in.arrange(), 0
	for _, r := range l.rows {
		keyWidth = max(keyWidth, min(len(r.Key), longestKey))
	}
	faint := func(text string) styled.Line { return styled.Of(themes.Faint, text) }
	lines := []styled.Line{l.outcome(), columns(keyWidth, nil, faint("key"), faint("place"), faint("layer"), "tokens",
		faint("status"), faint("source"))}
	first := max(min(in.cursor-a.table/2, len(l.rows)-a.table), 0)
	for i := first; i < first+a.table; i++ {
		line := l.rows[i].draw(keyWidth)
		if i == in.cursor {
			line = line.Fit(in.width).Overlay(0, styled.Of(themes.Accent, "▌")).On(themes.Selected)
		}
		lines = append(lines, line)
	}
	r, detail := l.rows[in.cursor], make([]styled.Line, a.detail)
	copy(detail, in.detail.View().Lines)
	heading := frame.Heading(styled.Brief(themes.Key, "<"+r.Key+">"),
		styled.Of(themes.Muted, display.Thousands(r.Chars)+" chars"), in.width)
	return frame.Content{
		Note: styled.List(styled.Brief(themes.Muted, l.decision.Hook.Name),
			styled.Of(themes.Muted, fmt.Sprint("event ", l.event.ID()))),
		Count:  styled.Of(themes.Muted, fmt.Sprintf("%d of %d", in.cursor+1, len(l.rows))),
		Lines:  slices.Concat(lines, heading[:1], detail, a.cache),
		Scroll: frame.Scroll{First: first, End: first + a.table, Total: len(l.rows)},
	}
}

func (l listing) whyEmpty() string {
	switch {
	case l.event == nil:
		return "The replay has not come this far yet…"
	case l.decision == nil:
		return fmt.Sprintf("No hook listens to event %s.", l.event.ID())
	case !Applies(l.decision.Hook):
		return l.decision.Hook.Name + " builds no prompt from blocks."
	}
	return l.decision.Hook.Name + " does not come as far as a prompt here."
}

// outcome says what the hook did, and how much it sent.
func (l listing) outcome() styled.Line {
	d, kind := l.decision, outcome.Of(l.decision)
	line := styled.List(styled.Join(styled.Space(1), signs.Sign(kind), styled.Space(1), signs.Word(kind)),
		styled.Of(themes.Muted, string(d.Reason)))
	if l.prompt.Prompt == "" {
		return styled.List(line, styled.Brief(themes.Plain, d.Detail))
	}
	if l.prompt != d {
		line = styled.List(line, styled.Of(themes.Warning, "preview, not sent"))
	}
	size := func(name, text string) styled.Line {
		return styled.Of(themes.Plain, name+" "+display.Thousands(py.Len(text))+" chars")
	}
	return styled.List(line, size("system", l.prompt.System), size("prompt", l.prompt.Prompt))
}

func columns(keyWidth int, mark, key, place, layer styled.Line, tokens string, status, source styled.Line) styled.Line {
	return styled.Join(styled.Space(1), mark.Fit(2), key.Fit(keyWidth), styled.Space(2), place.Fit(9), layer.Fit(12),
		styled.Of(themes.Muted, fmt.Sprintf("%7s  ", tokens)), status.Fit(12), source)
}

func (r row) draw(keyWidth int) styled.Line {
	mark, keyRole, layerRole, tokens := styled.Of(themes.Accent, "■"), themes.Plain, themes.Muted, ""
	if !r.on() {
		mark, keyRole = styled.Of(themes.Faint, "□"), themes.Muted
	}
	if r.live {
		layerRole = themes.Warning
	}
	if r.Chars > 0 {
		tokens = display.Thousands(r.Tokens)
	}
	var source []styled.Line
	if len(r.Shadowed) > 0 {
		var layers []string
		for _, m := range r.Shadowed {
			layers = append(layers, m.Layer.String())
		}
		source = append(source, styled.Of(themes.Muted, "over "+strings.Join(layers, ", ")))
	}
	return columns(keyWidth, mark, styled.Brief(keyRole, r.Key), styled.Of(themes.Muted, r.place),
		styled.Of(layerRole, r.Layer.String()),
		tokens, signs.Status(r.Status), styled.List(append(source, styled.Brief(themes.Faint, r.Expr))...))
}

// describe gives all that is known of a row, and then its text.
func (r row) describe() (doc pager.Doc) {
	field := func(name string, value styled.Line) {
		lead := styled.Of(themes.Muted, " "+name).Fit(12)
		doc.Add(pager.Hanging(lead, value))
	}
	for _, m := range slices.Backward(r.Shadowed) {
		field("shadows",
			styled.Join(styled.Of(themes.Strong, m.Layer.String()+": "), styled.Brief(themes.Plain, m.Shown)))
	}
	if r.Expr != "" {
		l := code.NewListing(r.Expr, "block.py")
		l.Gutter = styled.Of(themes.Muted, " expr ┆ ")
		doc.Add(l)
	}
	if r.Protected {
		field("protected", styled.Of(themes.Faint, "a bare string cannot replace it"))
	}
	if r.required {
		field("required", styled.Of(themes.Faint, "the hook skips without it"))
	}
	if r.detail != "" {
		doc.Paragraph(styled.Brief(themes.Faint, r.detail))
	}
	if r.Text != "" {
		l := code.NewListing(r.Text, "")
		l.Gutter = styled.Of(themes.Border, " │ ")
		doc.Add(l)
	}
	return doc
}

// cache says how well the hook's prefix would cache, over the whole session.
func (in *Inspector) cache() []styled.Line {
	run := in.listing.run
	s := run.Stability(in.listing.decision.Hook)
	calls := "calls of the model: " + display.Thousands(s.Calls)
	if !run.Finished() {
		calls += " so far"
	}
	lines := frame.Heading(styled.Of(themes.Strong, "Cache"), styled.Of(themes.Muted, calls), in.width)
	for _, line := range cacheability(s) {
		lines = append(lines, styled.Hang(styled.Space(1), line, in.width-1)...)
	}
	return lines
}

func cacheability(s blocks.Stability) []styled.Line {
	switch {
	case s.Calls == 0:
		return []styled.Line{styled.Of(themes.Muted, "The hook never asks the model, so nothing is cached.")}
	case s.Tokens == 0 && len(s.Changes) == 0:
		return []styled.Line{styled.Of(themes.Muted, "The hook has no prefix, so nothing is cached.")}
	}
	steady := styled.Of(themes.Plain,
		fmt.Sprintf("Prefix unchanged in %s of %s later calls", display.Thousands(s.Same), display.Thousands(s.Pairs)))
	if s.Pairs == 0 {
		steady = styled.Of(themes.Muted, "One call has no other to share its prefix with")
	}
	if len(s.Changes) > 0 {
		steady = styled.List(steady, styled.Brief(themes.Warning, "changed by "+signs.Ranked(s.Changes, "<%s> ×%s")))
	}
	role, verdict := themes.Passed, "Long enough"
	if s.TooShort() {
		role, verdict = themes.Warning, "Too short"
	}
	size := fmt.Sprintf(" to cache: about %s tokens, where %s is the least", display.Thousands(s.Tokens),
		display.Thousands(blocks.MinCacheTokens))
	return []styled.Line{steady, styled.Join(styled.Of(role, verdict), styled.Of(themes.Plain, size))}
}
