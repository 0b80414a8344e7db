package diffview

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/widgets/styled"
)

func rows(d *Diff, width int) (all []styled.Line) {
	for i := range d.Len() {
		all = append(all, d.Rows(i, width)...)
	}
	return all
}

func text(d *Diff, width int) string {
	var b strings.Builder
	for _, row := range rows(d, width) {
		b.WriteString("\n" + strings.TrimRight(row.String(), " ─"))
	}
	return b.String()
}

func cart() *Diff {
	const head, tail = "def total():\n  a\n  b\n  c\n  d\n", "  return amount\n"
	after := head + "  print(amount)\n  amount -= coupon.cents\n" + tail
	at := strings.Index(after, "print")
	return New(File{Path: "cart.py", Before: head + "  amount -= coupon.value\n" + tail, After: after,
		Marks: []Mark{{at, at + 13, Introduced}}})
}

func TestUnifiedDiff(t *testing.T) {
	for width, want := range map[int]string{80: `
     ⋯ def total():
  3  3      b
  4  4      c
  5  5      d
  6    −    amount -= coupon.value
     6 +◆   print(amount)
     7 +    amount -= coupon.cents
  7  8      return amount`, 24: `
  ⋯ def total():
  3      b
  4      c
  5      d
  6 −    amount -=
    ↪  coupon.value
  6 +◆   print(amount)
  7 +    amount -=
    ↪  coupon.cents
  8      return amount`} {
		if got := text(cart(), width); got != want {
			t.Errorf("at %d: got%s\nwant%s", width, got, want)
		}
	}
}

func TestEmphasis(t *testing.T) {
	all := styled.Join(rows(cart(), 80)...)
	for role, want := range map[themes.Role]string{
		themes.RemovedWord: "value", themes.AddedWord: "cents", themes.IntroducedCode: "print(amount)",
		themes.Keyword: "return",
	} {
		if got := all.In(role); got != want {
			t.Errorf("role %d: got %q, want %q", role, got, want)
		}
	}
}

func TestALongChangeIsPairedByPosition(t *testing.T) {
	d := New(File{Before: strings.Repeat("price = old\n", 100), After: strings.Repeat("price = new\n", 100)})
	if got := d.Rows(150, 80)[0].In(themes.AddedWord); got != "new" {
		t.Errorf("got %q", got)
	}
}

func TestLineEnds(t *testing.T) {
	for want, f := range map[string]File{
		"\n  1    a\n  2 −  b\n  2 +  c":                     {Before: "a\r\nb\r\n", After: "a\r\nc\r\n"},
		"\n  1 −  a␍\n  1 +  a":                              {Before: "a\r\n", After: "a\n"},
		"\n  1 −  a\n  1 +  a\n    \\ no newline at the end": {Before: "a\n", After: "a"},
		"\n −  a\n +  b":                                     {Before: "a", After: "b", Fragment: true},
	} {
		if got := text(New(f), 40); got != want {
			t.Errorf("%+v: got%s\nwant%s", f, got, want)
		}
	}
}

func TestNoRowIsTooWide(t *testing.T) {
	wide := New(File{Path: "a.go", Before: "\tx := \"世界\"\x1b[2J\n\n",
		After: "\tx := \"世界 🙂\"\n" + strings.Repeat("長", 900)})
	for width := 1; width <= 110; width++ {
		for _, row := range append(rows(cart(), width), rows(wide, width)...) {
			if row.Width() > width {
				t.Fatalf("at %d: %q", width, row)
			}
		}
	}
}

func splitText(s *Split, width int) string {
	var b strings.Builder
	for i := range s.Len() {
		for _, row := range s.Rows(i, width) {
			b.WriteString("\n" + strings.TrimRight(row.String(), " ─"))
		}
	}
	return b.String()
}

func TestSideBySidePutsALineBesideItsLike(t *testing.T) {
	const want = `
  ⋯ def total():
  3      b                       │  3      b
  4      c                       │  4      c
  5      d                       │  5      d
                                 │  6 +◆   print(amount)
  6 −    amount -= coupon.value  │  7 +    amount -= coupon.cents
  7      return amount           │  8      return amount`
	if got := splitText(cart().Split(), 67); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
	if New(File{After: "new\n"}).Split() != nil {
		t.Error("a new file has two sides")
	}
}

func TestSideBySideShowsEachItemOnceAndInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	file := func() string {
		lines := []string{"a = 1\n", "a = 2\n", "世界\r\n", "\n", "b(c)\n", strings.Repeat("long ", 500) + "\n"}
		text := "first\n"
		for range random.IntN(12) {
			text += lines[random.IntN(len(lines))]
		}
		return text[:len(text)-random.IntN(2)]
	}
	for range 30 {
		d := New(File{Before: file(), After: file()})
		s, width := d.Split(), 1+random.IntN(100)
		var left, right, wantLeft, wantRight []int
		for i, it := range d.items {
			if it.old > 0 || it.op == '@' {
				wantLeft = append(wantLeft, i)
			}
			if it.new > 0 || it.op == '@' {
				wantRight = append(wantRight, i)
			}
		}
		for i, p := range s.rows {
			left, right = append(left, p.left), append(right, p.right)
			if s.FromUnified(s.ToUnified(i)) != i ||
				slices.ContainsFunc(s.Rows(i, width), func(l styled.Line) bool { return l.Width() > width }) {
				t.Fatalf("item %d at %d of %+v", i, width, d.file)
			}
		}
		isNone := func(item int) bool { return item == none }
		if !slices.Equal(slices.DeleteFunc(left, isNone), wantLeft) ||
			!slices.Equal(slices.DeleteFunc(right, isNone), wantRight) {
			t.Fatalf("%v for %+v", s.rows, d.file)
		}
	}
}

func TestEachKindOfMarkHasItsOwnSignAndLook(t *testing.T) {
	d := New(File{After: "new\ndropped\nold\n", Whole: true,
		Marks: []Mark{{0, 3, Introduced}, {4, 11, Dropped}, {12, 15, Existing}}})
	if got, want := text(d, 40), "\n  1  ◆ new\n  2  ⊘ dropped\n  3  ◇ old"; got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
	all := styled.Join(rows(d, 40)...)
	for kind, want := range []string{"new", "⊘dropped", "old"} {
		if got := all.In(Kind(kind).look().codeRole); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
