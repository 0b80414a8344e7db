package timeline

import (
	"fmt"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// titleRoom is the part of the top border that the pane's title takes.
const titleRoom = 15

// FilterCount says how many events pass the filter. It is empty without one.
func (p *Pane) FilterCount() styled.Line {
	switch {
	case p.sieve.filter == nil:
		return nil
	case len(p.sieve.kept) < len(p.list.events):
		return styled.Of(themes.Accent, display.Thousands(p.sieve.count)+" so far")
	case p.sieve.count == 0:
		return styled.Of(themes.Warning, "no event · esc goes back")
	}
	return styled.Of(themes.Accent, display.Count(p.sieve.count, "event"))
}

// SearchCount says how many events match the search, and which of them is selected. It is empty without one.
func (p *Pane) SearchCount() styled.Line {
	s := p.search
	if s == nil {
		return nil
	}
	role, count := themes.Accent, display.Thousands(s.Count())
	switch _, rank := s.At(p.selected + 1); {
	case !s.Finished():
		count += fmt.Sprintf(" so far, %d%%", s.Percent())
	case rank > 0:
		count = "match " + display.Thousands(rank) + "/" + count
	case s.Count() == 0:
		role, count = themes.Warning, "no match"
	case s.Count() == 1:
		count += " match"
	default:
		count += " matches"
	}
	return styled.Of(role, count)
}

func (p *Pane) filterNote() styled.Line {
	if p.sieve.filter == nil {
		return nil
	}
	if label := p.sieve.filter.Label(); label != "" {
		return note("", label+":", p.FilterCount(), p.width-titleRoom)
	}
	return note("&", p.sieve.filter.String(), p.FilterCount(), p.width-titleRoom)
}

func (p *Pane) searchNote(width int) styled.Line {
	if p.search == nil {
		return nil
	}
	return note("/", p.search.Text(), p.SearchCount(), width)
}

// note is a query with its count. The query gives way when there is no room for both.
func note(key, query string, count styled.Line, width int) styled.Line {
	text := styled.Join(styled.Of(themes.Key, key),
		styled.Brief(themes.Plain, query)).Truncate(width - count.Width() - 1)
	return styled.Join(text, styled.Space(1), count).Truncate(width)
}
