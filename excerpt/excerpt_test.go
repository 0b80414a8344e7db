package excerpt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAround(t *testing.T) {
	small := Options{Before: 2, After: 1, WholeLineAt: 5, Budget: 100}
	budget := func(n int) Options { return Options{2, 1, 5, n} }
	const long = "àbcdéfghijklmnop"
	for _, c := range []struct {
		rule, text string
		spans      []Span
		options    Options
		want       string // excerpts, quoted, dropped
	}{
		{"a short line is whole, once", " a b \nc", []Span{{1, 2}, {3, 4}}, small, `[" a b "] 2 0`},
		{"a carriage return counts", "abcde\r\n", []Span{{0, 1}}, small, `["ab…"] 1 0`},
		{"a newline belongs to its line", "a\nb", []Span{{1, 3}}, small, `["a"] 1 0`},
		{"the end belongs to the last line", "a\n", []Span{{2, 2}}, small, `[""] 1 0`},
		{"outside is ignored", "a", []Span{{-1, 1}, {2, 3}}, small, `[] 0 0`},
		{"windows are marked where cut", long, []Span{{0, 1}, {7, 8}, {15, 16}}, small, `["àb…" "…fghi…" "…nop"] 3 0`},
		{"touching windows merge", long, []Span{{3, 4}, {7, 8}}, small, `["…bcdéfghi…"] 2 0`},
		{"the later end wins", long, []Span{{3, 12}, {4, 5}}, small, `["…bcdéf…"] 2 0`},
		{"the first is always kept", "abc\nd", []Span{{0, 1}, {4, 5}}, budget(0), `["abc"] 1 1`},
		{"an exact fit, and no deduplication", "ab\nab", []Span{{0, 1}, {3, 4}}, budget(5), `["ab" "ab"] 2 0`},
		{"marks count", long, []Span{{0, 1}, {7, 8}}, budget(9), `["àb…"] 1 1`},
		{"all after a misfit are dropped", "a\nbbbb\nc", []Span{{0, 1}, {2, 3}, {3, 4}, {7, 8}}, budget(4),
			`["a"] 1 3`},
		{"huge margins", long, []Span{{3, 4}}, Options{Before: math.MaxInt, After: math.MaxInt},
			`["` + long + `"] 1 0`},
	} {
		e := Around(c.text, c.spans, c.options)
		if got := fmt.Sprintf("%q %d %d", e.Excerpts, e.Quoted, e.Dropped); got != c.want {
			t.Errorf("%s: got %s, want %s", c.rule, got, c.want)
		}
	}
}

func TestEmptyBlock(t *testing.T) {
	if a, b := (Excerpts{}).Block("x"), (Excerpts{}).BlockWith("x", "> ", "no"); a != "  (none)" || b != "> no" {
		t.Errorf("got %q and %q", a, b)
	}
}

func TestProperties(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		runes := make([]rune, rng.IntN(60))
		for i := range runes {
			runes[i] = []rune("abcdefgé😀 \r\n")[rng.IntN(12)]
		}
		text, limit := string(runes), rng.IntN(70)
		kept := min(limit, len(runes))
		if c := Cut(text, limit); c != (Clipped{string(runes[:kept]), string(runes[kept:]), len(runes) - kept}) {
			t.Fatalf("%q at %d: %+v", text, limit, c)
		}

		spans := make([]Span, rng.IntN(6)) // in any order, and some backward
		for i := range spans {
			spans[i] = Span{rng.IntN(len(runes) + 1), rng.IntN(70)}
		}
		o := Options{rng.IntN(5), rng.IntN(5), rng.IntN(10), limit}
		e := Around(text, spans, o)
		over := len(e.Excerpts) > 1 && len([]rune(strings.Join(e.Excerpts, "\n"))) > o.Budget
		if over || e.Quoted+e.Dropped != len(spans) {
			t.Fatalf("%q %v %v: %+v", text, spans, o, e)
		}
		for _, quote := range e.Excerpts {
			if !strings.Contains(text, strings.Trim(quote, "…")) || strings.Contains(quote, "\n") {
				t.Fatalf("%q is not within a line of %q", quote, text)
			}
		}
	}
}

// BenchmarkAround should show the same throughput at each size.
func BenchmarkAround(b *testing.B) {
	for _, n := range []int{100, 10_000} {
		text, spans := strings.Repeat("é", 300*n), make([]Span, n)
		for i := range spans {
			spans[i] = Span{300 * i, 300*i + 5}
		}
		o := Defaults()
		o.Budget = math.MaxInt
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Around(text, spans, o)
			}
		})
	}
}
