package astdiff

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/astdiff/internal/pattern"
)

func nest(open, inside, shut string, depth int) string {
	return strings.Repeat(open, depth) + inside + strings.Repeat(shut, depth)
}

func staircase(line string, depth int) string {
	var b strings.Builder
	for i := range depth {
		b.WriteString(strings.Repeat(" ", i) + line + "\n")
	}
	return b.String()
}

func TestHugeSource(t *testing.T) {
	e := NewEdit("", strings.Repeat("a(b,c);", 5<<20/7), "js")
	if _, err := e.Introduced("a($$$)"); !errors.Is(err, ErrLimit) {
		t.Errorf("got %v, want ErrLimit", err)
	}
	if found, err := e.Introduced("console.log($$$)"); found != nil || err != nil {
		t.Errorf("a word that is absent needs no parse, but got %v, %v", found, err)
	}
}

func TestDeepNesting(t *testing.T) {
	deep := nest("[", "f(1)", "]", 100_000)
	e := NewEdit("", deep+" == "+deep, "js")
	for pattern, want := range map[string]int{"f($A)": 2, "$A == $A": 1} {
		if found, err := e.Introduced(pattern); len(found) != want {
			t.Errorf("%s: %d matches, %v; want %d", pattern, len(found), err, want)
		}
	}
	if ok, err := e.Matches("[$$$]"); !ok {
		t.Errorf("no array found: %v", err)
	}
	if _, err := e.Introduced("[$$$]"); !errors.Is(err, ErrLimit) {
		t.Errorf("200,000 nested matches: got %v, want ErrLimit", err)
	}
}

func TestCostlyPatterns(t *testing.T) {
	if err := Pattern(nest("[", "", "]", pattern.MaxBytes)).Check("js"); !errors.Is(err, ErrLimit) {
		t.Errorf("a huge pattern: got %v, want ErrLimit", err)
	}
	// Each level is tried twice: to end the run, and then for good.
	_, err := NewEdit("", nest("[", "1", "]", 60), "js").Matches(nest("[$$$, ", "1", "]", 60))
	if !errors.Is(err, ErrLimit) {
		t.Errorf("an exponential search: got %v, want ErrLimit", err)
	}
}

// Without the guard, the scanners overrun a buffer or abort on each of these.
func TestScannerOverflowIsRefused(t *testing.T) {
	for l, source := range map[Lang]string{
		"md":     nest("> ", "a", "", 2000),
		"yaml":   staircase("a:", 600),
		"py":     staircase("if a:", 600) + strings.Repeat(" ", 600) + "f'{a}'\n",
		"kotlin": "val a = " + nest(`"${`, "1", `}"`, 600),
		"rb":     "a = <<" + strings.Repeat("A", 300) + "\nb\n",
	} {
		if _, err := Parse(source, l); !errors.Is(err, ErrLimit) {
			t.Errorf("%s: got %v, want ErrLimit", l, err)
		}
		if root, err := Parse("a\n", l); root.Text() != "a\n" {
			t.Errorf("%s, afterwards: got %q, %v", l, root.Text(), err)
		}
	}
}

// These scanners ask isdigit about the character, which reads far past its table.
func TestHighCodePointsAfterDigits(t *testing.T) {
	for l, format := range map[Lang]string{"md": "1%c. a\n", "bash": "echo {1%c..2}\n"} {
		for c := rune(0x10000); c <= 0x10ffff; c += 0x801 {
			source := fmt.Sprintf(format, c)
			if root, err := Parse(source, l); root.Text() != source {
				t.Fatalf("%s %q: got %q, %v", l, source, root.Text(), err)
			}
		}
	}
}

func FuzzPattern(f *testing.F) {
	for _, c := range oracle(f) {
		f.Add(c.File, c.query().String(), c.Source)
	}
	f.Fuzz(func(t *testing.T, file, pattern, source string) {
		l, q := LangOf(file), Pattern(pattern)
		q.Hint(l)
		root, err := Parse(source, l)
		if err != nil {
			return
		}
		found, _ := root.Find(q)
		if len(found) > 0 && (q.Dead(l) || !q.in(l).possible(source)) {
			t.Fatalf("matches %q, though it was ruled out", found[0].Text)
		}
		for _, m := range found {
			if m.Text != source[m.Start:m.End] || m.Line != 1+strings.Count(source[:m.Start], "\n") {
				t.Fatalf("misplaced match %+v", m)
			}
		}
	})
}
