package decision

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/code"
	"github.com/hooktui/hooktui/tui/internal/widgets/pager"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A passage is text that the model gets, with the places where clips cut it.
type passage struct {
	text, filename string
	gutter         styled.Line
	marks          []styled.Range
	cuts           []cut
}

// A cut is the text that belongs in place of the marker that ends at an offset.
type cut struct {
	at        int
	tag, text string
	chars     int
}

// mark finds a block's markers in its text, which starts at offset. The block's own clip is at its very end, whatever
// looks like a marker before it.
func (s *passage) mark(b contexts.Block, offset int) {
	from := 0
	for i, clip := range b.Clips {
		marker, find := strings.TrimSpace(clip.Marker), strings.Index
		if i == len(b.Clips)-1 && b.Clipped > 0 {
			find = strings.LastIndex
		}
		if at := find(b.Text[from:], marker); at >= 0 {
			from += at + len(marker)
			s.marks = append(s.marks,
				styled.Range{Start: offset + from - len(marker), End: offset + from, Role: themes.ClipMarker})
		}
		s.cuts = append(s.cuts, cut{offset + from, b.Tag, clip.Cut, py.Len(clip.Cut)})
	}
}

// addPassage adds the text and, if they are revealed, each cut after its marker.
func (p *page) addPassage(s passage) {
	from := 0
	upTo := func(end int) {
		if from < end {
			l := code.NewListing(s.text[from:end], s.filename)
			l.Gutter, l.Marks = s.gutter, slices.Clone(code.Within(s.marks, code.Piece{Start: from, End: end}))
			for i := range l.Marks {
				l.Marks[i].Start -= from
				l.Marks[i].End -= from
			}
			p.Add(l)
			p.lines = append(p.lines, s.text[from:end])
		}
	}
	if p.look.reveal {
		for _, c := range s.cuts {
			upTo(c.at)
			p.addCut(c)
			from = c.at
			if strings.HasPrefix(s.text[from:], "\n") {
				from++
			}
		}
	}
	upTo(len(s.text))
}

// addCut frames the text, so that on any row and without colour it cannot be taken for what the model saw.
func (p *page) addCut(c cut) {
	title := "cut, not sent: " + display.Thousands(c.chars) + " chars"
	edge := func(corner string, label styled.Line) {
		p.Add(pager.Hanging(styled.Of(themes.Clipped, corner), label))
	}
	p.heads = append(p.heads, head{item: p.Len(), tag: c.tag, cut: true})
	edge(" ╭╌ ", styled.Join(styled.Of(themes.ClipMarker, title), hint(revealKey, "hides")))
	l := code.Prose(themes.Clipped, c.text)
	l.Gutter = styled.Of(themes.Clipped, " ┊✂ ")
	p.Add(l)
	edge(" ╰╌ ", styled.Of(themes.Clipped, "end of the cut"))
	p.lines = append(p.lines, "["+title+"]", c.text, "[end of the cut]")
}

// clippedTags are the blocks that lost text. The transcript window, which nearly always does, counts only if no other
// has.
func clippedTags(d *replay.Decision) (tags []string) {
	if d == nil {
		return nil
	}
	for _, b := range d.Blocks {
		if len(b.Clips) > 0 && b.Status == contexts.BlockRendered {
			tags = append(tags, b.Tag)
		}
	}
	if len(tags) > 1 && tags[0] == replay.WindowTag {
		return tags[1:]
	}
	return tags
}

// lost says how much a block's clips cut, or is empty.
func lost(b contexts.Block) styled.Line {
	n := 0
	for _, clip := range b.Clips {
		n += py.Len(clip.Cut)
	}
	n = max(n, b.Clipped)
	if n == 0 {
		return nil
	}
	text := display.Thousands(n) + " chars cut"
	if len(b.Clips) > 1 {
		text += " in " + display.Thousands(len(b.Clips)) + " clips"
	}
	return styled.Of(themes.Clipped, text)
}
