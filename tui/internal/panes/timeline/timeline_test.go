package timeline

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/query"
	"github.com/hooktui/hooktui/sessions"
)

func open(t *testing.T, path string, width, height int) (*Pane, *sessions.Session) {
	s, err := sessions.Open(path, sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	p := new(Pane)
	p.Resize(width, height)
	p.SetRows(NewRows(s))
	return p, s
}

func text(p *Pane) string {
	var b strings.Builder
	for _, line := range p.View(true).Lines {
		b.WriteString(line.String() + "\n")
	}
	return b.String()
}

func TestThingsShowForWhatTheyAre(t *testing.T) {
	for _, c := range []struct {
		path  string
		width int
		parts []string
	}{
		{fixture.Shop, 200, []string{"∅ no hook Edit src/cart.py", "the client refused it before any hook ran (",
			"── context compacted ──", "╭ SubagentStart", "╰ SubagentStop"}},
		{fixture.Shop, 40, []string{"refused: "}},
		{fixture.Guarded, 80, []string{"↶ rewound", "Edit ↶ ledger/close.py", " injected",
			`Injected Agent "Audit rounding"`}},
	} {
		p, _ := open(t, c.path, c.width, 200)
		for _, part := range c.parts {
			if !strings.Contains(text(p), part) {
				t.Errorf("%q is not in\n%s", part, text(p))
			}
		}
	}
}

func TestAClickSelectsOrFolds(t *testing.T) {
	p, _ := open(t, fixture.Shop, 80, 200)
	lineOf := func(part string) int { return strings.Count(text(p)[:strings.Index(text(p), part)], "\n") }
	if p.Click(0, lineOf(" 15 pre")); p.Event().Number != 15 {
		t.Errorf("event %d is selected", p.Event().Number)
	}
	if p.Click(0, lineOf("▾ A coupon")); !strings.Contains(text(p), "▌▸ A coupon") {
		t.Errorf("the turn is not folded:\n%s", text(p))
	}
}

func TestTheSelectionAlwaysShows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p, s := open(t, fixture.Shop, 60, 9)
	queries := []string{"", "tool:Edit", "event:stop", "file:nowhere", "!event:SessionStart", "outcome:fired"}
	for range 5000 {
		switch keys := p.Keys().Bindings; random.IntN(10) {
		case 0:
			f, _ := query.ParseFilter(queries[random.IntN(len(queries))], query.NamesOf(s, nil))
			p.SetFilter(f)
		case 1:
			p.Select(random.IntN(100) - 5)
		case 2:
			p.Settle(random.IntN(100) - 5)
		case 3:
			p.Click(0, random.IntN(9))
		case 4:
			p.SetRows(NewRows(s))
		default:
			keys[random.IntN(len(keys))].Do()
		}
		_, cursor, _ := strings.Cut(text(p), "▌")
		if !strings.HasPrefix(cursor, "▸") &&
			!strings.HasPrefix(strings.TrimSpace(cursor), strconv.Itoa(p.Event().Number)+" ") {
			t.Fatalf("event %d is selected:\n%s", p.Event().Number, text(p))
		}
	}
}
