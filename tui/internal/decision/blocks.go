package decision

import (
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/pytext"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/code"
	"github.com/hooktui/hooktui/tui/internal/frame"
	"github.com/hooktui/hooktui/tui/internal/pager"
	"github.com/hooktui/hooktui/tui/internal/styled"
)

const gaugeCells = 10

func addBlocks(doc *pager.Doc, d *replay.Decision, withTranscript bool) {
	spaced := true // blocks without text stand close together
	for _, b := range d.Blocks {
		folded := b.Tag == replay.WindowTag && !withTranscript
		open := b.Status == contexts.BlockRendered && !folded
		if spaced || open {
			doc.Gap()
		}
		spaced = open
		doc.Landmark()
		doc.Add(pager.Item(func(width int) []styled.Line { return frame.Heading(blockName(b, folded), size(b), width) }))
		if folded || b.Status == contexts.BlockEmpty {
			continue
		}
		if about := about(b); len(about) > 0 {
			doc.Add(pager.Item(func(width int) []styled.Line { return styled.Hang(styled.Space(3), about, width-1) }))
		}
		if open {
			text := code.NewListing(b.Text, language(b))
			text.Marks = clipMarkers(b, 0)
			doc.Add(quoted(text))
		}
	}
}

func quoted(l *code.Listing) *code.Listing {
	l.Gutter = styled.Of(themes.Border, " │ ")
	return l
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
	case folded:
		return styled.Join(styled.Of(themes.Key, "▸ <"+b.Tag+">"), styled.Of(themes.Faint, " t unfolds"))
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
	case b.Status != contexts.BlockRendered:
		if b.Required {
			return styled.Of(themes.Warning, b.Status+", but required")
		}
		return styled.List(styled.Of(themes.Muted, b.Status), sentence(themes.Faint, b.Detail))
	case b.Limit <= 0:
		return styled.Of(themes.Muted, pytext.Thousands(b.Chars)+" chars")
	}
	role := themes.Muted
	if b.Chars > b.Limit {
		role = themes.Clipped
	}
	return styled.Join(styled.Of(role, pytext.Thousands(b.Chars)), styled.Of(themes.Faint, "/"+pytext.Thousands(b.Limit)+" "), gauge(b.Chars, b.Limit))
}

// gauge fills as a block nears its budget. Over budget, it shows the share that was kept and the share that was cut.
func gauge(chars, limit int) styled.Line {
	bar := func(role themes.Role, cell string, n int) styled.Line {
		return styled.Of(role, strings.Repeat(cell, n))
	}
	if chars > limit {
		kept := max(gaugeCells*limit/chars, 1)
		return styled.Join(bar(themes.Accent, "■", kept), bar(themes.Clipped, "▨", gaugeCells-kept))
	}
	used := (gaugeCells*chars + limit - 1) / limit
	return styled.Join(bar(themes.Accent, "■", used), bar(themes.Border, "□", gaugeCells-used))
}

// about is the line under a block's heading. A required block's detail is in the trace already.
func about(b contexts.Block) styled.Line {
	var required, origin, cut, detail styled.Line
	if b.Required {
		required = styled.Of(themes.Muted, "required")
	} else {
		detail = sentence(themes.Faint, b.Detail)
	}
	if b.Status == contexts.BlockRendered && !strings.HasPrefix(detail.String(), string(b.Origin)) {
		origin = styled.Of(themes.Muted, string(b.Origin))
	}
	lost := 0
	for _, clip := range b.Clips {
		lost += pytext.Len(clip.Cut)
	}
	if lost = max(lost, b.Clipped); len(b.Clips) > 1 {
		cut = styled.Of(themes.Clipped, pytext.Thousands(lost)+" chars cut in "+pytext.Thousands(len(b.Clips))+" clips")
	} else if lost > 0 {
		cut = styled.Of(themes.Clipped, pytext.Thousands(lost)+" chars cut")
	}
	return styled.List(required, origin, cut, detail)
}

// clipMarkers finds a block's markers in its text, which starts at offset. The block's own clip is at its very end,
// whatever looks like a marker before it.
func clipMarkers(b contexts.Block, offset int) (marks []styled.Range) {
	from := 0
	for i, clip := range b.Clips {
		marker, find := strings.TrimSpace(clip.Marker), strings.Index
		if i == len(b.Clips)-1 && b.Clipped > 0 {
			find = strings.LastIndex
		}
		if at := find(b.Text[from:], marker); at >= 0 {
			from += at + len(marker)
			marks = append(marks, styled.Range{Start: offset + from - len(marker), End: offset + from, Role: themes.ClipMarker})
		}
	}
	return marks
}

// addPrompt adds the exact text, with the blocks' tags and clip markers picked out.
func addPrompt(doc *pager.Doc, d *replay.Decision) {
	heading := func(name, text string) {
		size := styled.Of(themes.Muted, pytext.Thousands(pytext.Len(text))+" chars")
		doc.Landmark()
		doc.Add(pager.Item(func(width int) []styled.Line { return frame.Heading(styled.Of(themes.Strong, name), size, width) }))
	}
	if d.System != "" {
		heading("System", d.System)
		doc.Add(code.Prose(themes.Plain, d.System))
		doc.Gap()
	}
	heading("What the model would get", d.Prompt)
	if d.Partial {
		doc.Paragraph(styled.Of(themes.Warning, "The live prompt may have had a block that cannot be known here."))
	}
	text, from := code.Prose(themes.Plain, d.Prompt), 0
	for _, b := range d.Blocks {
		closing := "</" + b.Tag + ">"
		at := strings.Index(d.Prompt[from:], ">\n"+b.Text+"\n"+closing)
		if b.Status != contexts.BlockRendered || at < 0 {
			continue
		}
		start := from + at + len(">\n")
		opening := from + strings.LastIndexByte(d.Prompt[from:start-1], '\n') + 1
		from = start + len(b.Text) + 1 + len(closing)
		text.Marks = append(text.Marks, styled.Range{Start: opening, End: start - 1, Role: themes.Key})
		text.Marks = append(text.Marks, clipMarkers(b, start)...)
		text.Marks = append(text.Marks, styled.Range{Start: from - len(closing), End: from, Role: themes.Key})
	}
	doc.Add(text)
}
