package diffview

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/themes"
	"github.com/hooktui/hooktui/tui/internal/styled"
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
	return New(File{Path: "cart.py", Before: head + "  amount -= coupon.value\n" + tail, After: after, Marks: []Mark{{at, at + 13, Introduced}}})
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
		themes.RemovedWord: "value", themes.AddedWord: "cents", themes.IntroducedCode: "print(amount)", themes.Keyword: "return",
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
	wide := New(File{Path: "a.go", Before: "\tx := \"世界\"\x1b[2J\n\n", After: "\tx := \"世界 🙂\"\n" + strings.Repeat("長", 900)})
	for width := 1; width <= 110; width++ {
		for _, row := range append(rows(cart(), width), rows(wide, width)...) {
			if row.Width() > width {
				t.Fatalf("at %d: %q", width, row)
			}
		}
	}
}
