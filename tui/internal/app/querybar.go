package app

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/field"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

// A queryBar is a line that is typed in the footer, with a hint above it. Of its functions, only hint and enter are
// required.
type queryBar struct {
	sign     string
	field    field.Field
	problem  error // why enter refused the text
	hint     func(text string) styled.Line
	count    func() styled.Line
	complete func(text string) string
	change   func(text string)
	enter    func(text string) error
	cancel   func()
}

// press handles a key, and reports whether the query is done.
func (q *queryBar) press(key tea.KeyMsg) (done bool) {
	before := q.field.Text()
	switch {
	case key.Type == tea.KeyEnter:
		q.problem = q.enter(before)
		return q.problem == nil
	case key.Type == tea.KeyEsc:
		if q.cancel != nil {
			q.cancel()
		}
		return true
	case key.Type == tea.KeyTab && q.complete != nil:
		q.field.Set(q.complete(before))
	default:
		q.field.Press(key)
	}
	if text := q.field.Text(); text != before {
		q.problem = nil
		if q.change != nil {
			q.change(text)
		}
	}
	return false
}

// draw puts the query in the footer, and its hint over the border above that. A nil bar draws nothing.
func (q *queryBar) draw(screen frame.Screen, l frame.Layout) {
	if q == nil || len(screen) == 0 {
		return
	}
	area := frame.Rect{Y: len(screen) - 1, W: l.Body.W, H: 1}
	var count styled.Line
	if q.count != nil {
		count = styled.Join(q.count(), styled.Space(1))
	}
	input := styled.Join(styled.Of(themes.Key, " "+q.sign), q.field.View(area.W-count.Width()-3))
	screen.Draw(area, styled.Spread(input, count, area.W))
	hint := []styled.Line{q.hint(q.field.Text())}
	if q.problem != nil {
		hint = frame.Warning(q.problem.Error(), area.W)
	}
	area.Y--
	screen.DrawUp(area, hint...)
}
