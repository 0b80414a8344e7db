package frame

import (
	"strings"
	"testing"
)

// picture draws a layout with a character for each 10 by 4 cells.
func picture(s State) string {
	l := Arrange(s)
	var rows []string
	for y := 2; y < s.Height-1; y += 4 {
		row := ""
		for x := 5; x < s.Width; x += 10 {
			for slot, r := range l.Panes {
				if r.X <= x && x < r.X+r.W && r.Y <= y && y < r.Y+r.H {
					row += "ehc"[slot : slot+1]
				}
			}
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func TestArrangements(t *testing.T) {
	for want, s := range map[string]State{
		"eeeeeeehhhhhhccccccc eeeeeeehhhhhhccccccc": {
			Width: 200, Height: 10,
		},
		"eeeeeeee eeeeeeee hhhhhhhh hhhhhhhh cccccccc cccccccc": {
			Width: 80, Height: 24, Diff: true,
		},
		"eeeehhhhhhhh eeeehhhhhhhh eeeehhhhhhhh eeeehhhhhhhh eeeecccccccc eeeecccccccc eeeecccccccc": {
			Width: 120, Height: 30, Diff: true,
		},
		"eeeeeeee eeeeeeee hhhhhhhh hhhhhhhh hhhhhhhh hhhhhhhh": {
			Width: 80, Height: 24,
		},
		"eeeeeeee eeeeeeee cccccccc cccccccc cccccccc cccccccc": {
			Width: 80, Height: 24, Tab: Change,
		},
		"eeeeeeee cccccccc cccccccc cccccccc cccccccc cccccccc": {
			Width: 80, Height: 24, Focus: Change,
		},
		"eeee eeee eeee hhhh hhhh hhhh hhhh cccc cccc cccc cccc": {
			Width: 40, Height: 44, Diff: true,
		},
		"hhhhhhhhhhhhhhhh hhhhhhhhhhhhhhhh": {
			Width: 160, Height: 10, Focus: Hook, Zoom: true,
		},
	} {
		if got := picture(s); got != want {
			t.Errorf("%+v:\n got %s\nwant %s", s, got, want)
		}
	}
}

func TestPanesTileTheBodyAndTheFocusShows(t *testing.T) {
	for width := 1; width <= 220; width++ {
		for height := 1; height <= 60; height++ {
			for focus := range Slots {
				s := State{Width: width, Height: height, Focus: focus}
				l, area := Arrange(s), 0
				for i, a := range l.Panes {
					area += a.W * a.H
					if !a.Empty() && (a.X < 0 || a.X+a.W > width || a.Y < l.Body.Y || a.Y+a.H > l.Body.Y+l.Body.H) {
						t.Fatalf("%+v: %+v is outside the body", s, a)
					}
					for _, b := range l.Panes[:i] {
						if a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H {
							t.Fatalf("%+v: %+v overlaps %+v", s, a, b)
						}
					}
				}
				if area != width*l.Body.H || l.Header.H+l.Body.H+l.Footer.H != height || l.Panes[focus].Empty() {
					t.Fatalf("%+v: %+v", s, l)
				}
			}
		}
	}
}
