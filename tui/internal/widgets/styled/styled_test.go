package styled

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/hooktui/hooktui/themes"
)

func TestWidthsHoldForAnyText(t *testing.T) {
	bits := []string{"a", "word", " ", "\t", "世界", "é", "e\u0301", "🙂", "👨‍👩‍👧", "❤️", "🇳🇱", "\x1b[31m", "\u202e",
		"\xff", "\r\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var l Line
		for range random.IntN(12) {
			l = Join(l, Of(themes.Role(random.IntN(3)), bits[random.IntN(len(bits))]+bits[random.IntN(len(bits))]))
		}
		width := 2 + random.IntN(20)
		x := random.IntN(width)
		for name, got := range map[string]Line{
			"Fit": l.Fit(width), "Spread": Spread(l, l, width),
			"Overlay": l.Fit(width).Overlay(x, l.Fit(random.IntN(width-x))),
		} {
			if w := ansi.StringWidth(got.String()); w != width {
				t.Fatalf("%s of %q to %d is %q, %d wide", name, l, width, got, w)
			}
		}
		if got := l.TruncateLeft(width); got.Width() > width ||
			!strings.HasSuffix(l.String(), strings.TrimPrefix(got.String(), "…")) {
			t.Fatalf("TruncateLeft of %q to %d is %q", l, width, got)
		}
		rows := l.Wrap(width)
		for _, row := range rows {
			if row.Width() > width {
				t.Fatalf("Wrap of %q to %d has the row %q", l, width, row)
			}
		}
		if got := Join(rows...).String(); got != l.String() {
			t.Fatalf("Wrap of %q to %d leaves %q", l, width, got)
		}
	}
}

func TestWrapBreaksAfterSpaces(t *testing.T) {
	rows := Of(themes.Plain, "keep the zones in order").Wrap(12)
	if len(rows) != 3 || rows[0].String() != "keep the " || rows[1].String() != "zones in " {
		t.Errorf("got %q", rows)
	}
}

func TestNothingIsObeyed(t *testing.T) {
	const text = "a\x1b]0;title\a\u009b2J\u202e\r\n"
	painter := NewPainter(new(themes.Theme), termenv.TrueColor)
	for _, l := range []Line{Of(themes.Plain, text),
		Paint(text, 0, len(text), []Range{{Start: 2, End: 12, Role: themes.String}})} {
		if got, want := painter.Paint([]Line{l}), "a␛]0;title␇<U+009B>2J<U+202E>␍␊"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPainterUsesTheColoursThatTheTerminalHas(t *testing.T) {
	theme, _ := themes.Named("dark", true)
	line := []Line{Of(themes.Plain, "x").On(themes.AddedLine)}
	for profile, want := range map[termenv.Profile]string{termenv.ANSI256: "\x1b[48;5;22mx\x1b[0m",
		termenv.ANSI: "x", termenv.Ascii: "x"} {
		if got := NewPainter(theme, profile).Paint(line); got != want {
			t.Errorf("profile %d: got %q, want %q", profile, got, want)
		}
	}
}
