package frame

// Slot is a place for a pane.
type Slot int

// The slots, in the order that the tab key visits them.
const (
	Events Slot = iota
	Hook
	Change
	Slots // how many there are
)

const (
	columnsFrom = 200 // the width from which three panes stand side by side
	sidebarFrom = 110 // the width from which the events stand beside the other two
	stackFrom   = 38  // the height from which a narrow screen always shows all three
	diffFrom    = 20  // the height from which it shows a diff below the other two
	pairFrom    = 12  // the height from which it shows two
	barsFrom    = 5   // the height from which there is a header and a footer
	eventsMin   = 44
	eventsMax   = 66
	eventsStrip = 3 // the events' height while a pane below has the focus: the current event in its border
)

// Rect is an area of the screen in cells. The zero value is hidden.
type Rect struct{ X, Y, W, H int }

// Empty reports whether there is nothing to draw.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Holds reports whether a cell lies within the area.
func (r Rect) Holds(x, y int) bool { return r.X <= x && x < r.X+r.W && r.Y <= y && y < r.Y+r.H }

// Inner is the area inside a border.
func (r Rect) Inner() Rect { return Rect{r.X + 1, r.Y + 1, max(r.W-2, 0), max(r.H-2, 0)} }

// Centre is an area of w by h in the middle of r, or as much of that as fits.
func (r Rect) Centre(w, h int) Rect {
	w, h = min(w, r.W), min(h, r.H)
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

func (r Rect) cutLeft(w int) (Rect, Rect) {
	return Rect{r.X, r.Y, w, r.H}, Rect{r.X + w, r.Y, r.W - w, r.H}
}

func (r Rect) cutTop(h int) (Rect, Rect) {
	return Rect{r.X, r.Y, r.W, h}, Rect{r.X, r.Y + h, r.W, r.H - h}
}

// State is all that the layout depends on.
type State struct {
	Width, Height int
	Focus         Slot
	Tab           Slot // which of Hook and Change shows when only one can
	Zoom          bool // the focused pane has the whole body
	Diff          bool // the Change pane has a diff, which is worth more room than an event's fields
}

// Layout is the areas of one frame. The panes that show tile the body exactly.
type Layout struct {
	Header, Body, Footer Rect
	Panes                [Slots]Rect
}

// Arrange lays out the screen.
func Arrange(s State) Layout {
	l := Layout{Body: Rect{0, 0, max(s.Width, 0), max(s.Height, 0)}}
	if s.Height >= barsFrom {
		l.Header, l.Body = l.Body.cutTop(1)
		l.Body, l.Footer = l.Body.cutTop(l.Body.H - 1)
	}
	if s.Focus != Events {
		s.Tab = s.Focus
	}
	s.Tab = max(s.Tab, Hook)
	body, p := l.Body, &l.Panes
	sidebar := min(max(body.W*38/100, eventsMin), eventsMax)
	hookShare := 68 // percent of the height that Hook and Change share
	if s.Diff {
		hookShare = 58
	}
	var rest Rect
	switch {
	case s.Zoom || body.H < pairFrom && body.W < sidebarFrom:
		p[s.Focus] = body
	case body.W >= columnsFrom:
		p[Events], rest = body.cutLeft(sidebar)
		p[Hook], p[Change] = rest.cutLeft(rest.W * 48 / 100)
	case body.W >= sidebarFrom && body.H >= diffFrom:
		p[Events], rest = body.cutLeft(sidebar)
		p[Hook], p[Change] = rest.cutTop(rest.H * hookShare / 100)
	case body.W >= sidebarFrom:
		p[Events], p[s.Tab] = body.cutLeft(sidebar)
	case body.H >= stackFrom:
		p[Events], rest = body.cutTop(body.H / 4)
		p[Hook], p[Change] = rest.cutTop(rest.H * hookShare / 100)
	case s.Focus == Events && s.Diff && body.H >= diffFrom:
		p[Events], rest = body.cutTop(body.H * 30 / 100)
		p[Hook], p[Change] = rest.cutTop(rest.H * 63 / 100)
	case s.Focus == Events:
		p[Events], p[s.Tab] = body.cutTop(body.H * 30 / 100)
	default:
		p[Events], p[s.Tab] = body.cutTop(eventsStrip)
	}
	return l
}
