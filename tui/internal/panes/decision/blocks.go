package decision

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

const gaugeCells = 10

func (p *page) addBlocks() {
	spaced := true // blocks without text stand close together
	for _, b := range p.subject.Blocks {
		rendered := b.Status == contexts.BlockRendered
		open := rendered && !p.look.folded(b.Tag)
		if spaced || open {
			p.gap()
		}
		spaced = open
		var h head
		if rendered {
			h.tag = b.Tag
		}
		p.rule(h, blockName(b, !open), size(b))
		p.lines = append(p.lines,
			styled.List(styled.Of(themes.Plain, "<"+b.Tag+">"), styled.Of(themes.Plain, b.Status), about(b)).String())
		explains := func(s replay.Step) bool { return b.Required && s.Detail == b.Detail }
		if slices.ContainsFunc(p.at.Decision.Trace, explains) {
			b.Detail = "" // said already
		}
		about := about(b)
		if len(b.Clips) > 0 && (!p.look.reveal || !open) && slices.Contains(clippedTags(p.subject), b.Tag) {
			about = styled.Join(about, hint(revealKey, "reveals"))
		}
		spared := p.look.tight && rendered && (!open || len(b.Clips) == 0)
		if len(about) > 0 && !spared && (b.Status != contexts.BlockEmpty || b.Required) {
			p.Add(pager.Hanging(styled.Space(3), about))
		}
		if open {
			p.addBlockText(b)
		}
	}
}

func (p *page) addBlockText(b contexts.Block) {
	text := passage{text: b.Text, filename: language(b), gutter: bar()}
	text.mark(b, 0)
	p.addPassage(text)
	if b.Clipped > 0 && !p.look.reveal {
		p.Paragraph(styled.Join(styled.Of(themes.Clipped, "✂ "), keyHint(revealKey, "reveals what was cut here")))
	}
}

func language(b contexts.Block) string {
	if b.Tag == "diff" {
		return "block.diff"
	}
	return ""
}

func blockName(b contexts.Block, folded bool) styled.Line {
	switch {
	case b.Status != contexts.BlockRendered:
		return styled.Of(themes.Muted, "  <"+b.Tag+">")
	case folded && b.Tag == replay.WindowTag:
		return styled.Join(styled.Of(themes.Key, "▸ <"+b.Tag+">"), hint(windowKey, "unfolds"))
	case folded:
		return styled.Of(themes.Key, "▸ <"+b.Tag+">")
	}
	return styled.Of(themes.Key, "▾ <"+b.Tag+">")
}

// size is a block's size against its budget, or why it has none.
func size(b contexts.Block) styled.Line {
	switch {
	case b.Status == contexts.BlockUnknown:
		return styled.Of(themes.Unknown, b.Status)
	case b.Status == contexts.BlockError:
		return styled.Of(themes.Failed, b.Status)
	case b.Status == contexts.BlockSuppressed && !b.Required:
		return styled.Of(themes.Muted, b.Status)
	case b.Status != contexts.BlockRendered:
		if b.Required {
			return styled.Of(themes.Warning, b.Status+", but required")
		}
		return styled.List(styled.Of(themes.Muted, b.Status),
			sentence(themes.Faint, cmp.Or(b.Detail, "it has no text here")))
	case b.Limit <= 0:
		return styled.Of(themes.Muted, display.Thousands(b.Chars)+" chars")
	}
	role := themes.Muted
	if b.Chars > b.Limit {
		role = themes.Clipped
	}
	return styled.Join(styled.Of(role, display.Thousands(b.Chars)),
		styled.Of(themes.Faint, "/"+display.Thousands(b.Limit)+" "), gauge(b.Chars, b.Limit))
}

// gauge fills as a block nears its budget. Over budget, it shows the share that was kept and the share that was cut.
func gauge(chars, limit int) styled.Line {
	if chars > limit {
		return share(limit, chars, gaugeCells)
	}
	used := (gaugeCells*chars + limit - 1) / limit
	return styled.Join(cells(themes.Accent, "■", used), cells(themes.Border, "□", gaugeCells-used))
}

// share is a bar of that many cells for a text of which only a part was kept.
func share(kept, whole, width int) styled.Line {
	n := min(max(width*kept/whole, 1), width)
	return styled.Join(cells(themes.Accent, "■", n), cells(themes.Clipped, "▨", width-n))
}

func cells(role themes.Role, cell string, n int) styled.Line {
	return styled.Of(role, strings.Repeat(cell, n))
}

// about is the line under a block's heading: whether the hook needs it, where it is from, and what it holds or why not.
func about(b contexts.Block) styled.Line {
	var need, origin styled.Line
	switch {
	case b.Status == contexts.BlockEmpty && b.Required:
		return sentence(themes.Faint, b.Detail)
	case b.Required:
		need = styled.Of(themes.Muted, "required")
	case b.Tag != replay.WindowTag:
		need = styled.Of(themes.Muted, "optional")
	}
	if b.Status == contexts.BlockRendered && !strings.HasPrefix(b.Detail, string(b.Origin)) {
		origin = styled.Of(themes.Muted, string(b.Origin))
	}
	return styled.List(need, origin, sentence(themes.Faint, b.Detail), lost(b))
}
