package funnel

import (
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// Order is the column by which the overview's table is sorted, and which its bars show. The zero value is blocks.
type Order int

const (
	byBlocks Order = iota
	byErrors
	byTimeouts
	byTotal
	byMedian
	byP95
	byWorst
	byChars
	byRuns
	orders
)

// Step is the order of the next column, or with -1 of the one before.
func (o Order) Step(by int) Order { return (o + orders + Order(by)) % orders }

type column struct {
	title  string
	role   themes.Role
	format func(int) string
	value  func(*history.Record) int
}

var columns = [orders]column{
	byRuns:     {"runs", themes.Accent, figure, func(r *history.Record) int { return r.Runs }},
	byBlocks:   {"blocks", themes.Fired, figure, func(r *history.Record) int { return r.Blocked }},
	byErrors:   {"errors", themes.Failed, figure, func(r *history.Record) int { return r.Errors }},
	byTimeouts: {"timeouts", themes.Failed, figure, func(r *history.Record) int { return r.Timeouts }},
	byTotal:    {"total", themes.Accent, history.Took, func(r *history.Record) int { return r.Times.Total }},
	byMedian:   {"median", themes.Accent, history.Took, func(r *history.Record) int { return r.Times.Median }},
	byP95:      {"p95", themes.Accent, history.Took, func(r *history.Record) int { return r.Times.P95 }},
	byWorst:    {"worst", themes.Accent, history.Took, func(r *history.Record) int { return r.Times.Max }},
	byChars:    {"chars", themes.Clipped, figure, func(r *history.Record) int { return r.Chars }},
}

func figure(n int) string {
	if n >= 1e6 {
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	}
	return display.Thousands(n)
}

// sorted has the greatest value first.
func (c column) sorted(all []*history.Record) []*history.Record {
	return slices.SortedStableFunc(slices.Values(all), func(a, b *history.Record) int {
		return c.value(b) - c.value(a)
	})
}

// A table has a row for each record, and as many columns as fit.
type table struct {
	records             []*history.Record
	order               Order
	shown               []Order
	widths              [orders]int
	nameWidth, barWidth int
}

func newTable(all []*history.Record, order Order, width int) *table {
	const leastName, leastBar, mostBar = 25, 6, 40
	t := &table{records: columns[order].sorted(all), order: order,
		shown: []Order{byRuns, byBlocks, byErrors, byTimeouts, byTotal, byMedian, byP95, byWorst, byChars}}
	room := width - 2
	for i, c := range columns {
		t.widths[i] = t.title(Order(i)).Width() + 1
		for _, r := range all {
			t.widths[i] = max(t.widths[i], len(c.format(c.value(r)))+2) // a time has a space of its own
		}
		room -= t.widths[i]
	}
	for _, r := range all {
		t.nameWidth = max(t.nameWidth, nameOf(r, width).Width())
	}
	for _, spare := range []Order{byP95, byMedian, byTotal, byTimeouts, byErrors, byChars, byWorst, byRuns} {
		if spare != order && room < min(t.nameWidth, leastName)+leastBar {
			t.shown = slices.DeleteFunc(t.shown, func(o Order) bool { return o == spare })
			room += t.widths[spare]
		}
	}
	t.nameWidth = max(min(t.nameWidth, room-leastBar), 4)
	room -= t.nameWidth
	if room >= len(t.shown)+2*leastBar { // there is room to set the columns further apart
		room -= len(t.shown)
		for i := range t.widths {
			t.widths[i]++
		}
	}
	t.barWidth = min(room, mostBar)
	return t
}

// nameOf shortens a long name to make room for the event, though never to less than most scripts need.
func nameOf(r *history.Record, width int) styled.Line {
	role := themes.Strong
	if unnamed(r) {
		role = themes.Unknown
	}
	name := styled.Of(role, r.Name).Truncate(max(width-len(r.Event)-1, 18))
	return styled.Join(name, styled.Of(themes.Muted, " "+r.Event))
}

func (t *table) title(o Order) styled.Line {
	if o == t.order {
		return styled.Of(themes.Accent, "▾"+columns[o].title)
	}
	return styled.Of(themes.Muted, columns[o].title)
}

func (t *table) line(name styled.Line, cell func(Order) styled.Line) styled.Line {
	line := styled.Join(styled.Space(1), name.Fit(t.nameWidth))
	for _, o := range t.shown {
		line = styled.Join(line, styled.Spread(nil, cell(o), t.widths[o]))
	}
	return line
}

func (t *table) rows() []Row {
	by := columns[t.order]
	heading := t.line(styled.Of(themes.Muted, "hook and event"), t.title)
	rows := []Row{{Line: heading}}
	for _, r := range t.records {
		line := t.line(nameOf(r, t.nameWidth), func(o Order) styled.Line {
			if n := columns[o].value(r); n > 0 {
				return styled.Of(themes.Plain, columns[o].format(n))
			}
			return styled.Of(themes.Faint, "·")
		})
		bar := styled.Of(by.role, cells(by.value(r), max(by.value(t.records[0]), 1), t.barWidth))
		row := rowOf(r, styled.Join(line, styled.Space(1), bar), r.Places)
		row.Heading = heading
		rows = append(rows, row)
	}
	return rows
}
