package pyregex

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

var answersFile = flag.String("answers", "testdata/answers.jsonl", "the output of testdata/record.py")

type answer struct {
	Pattern string
	Flags   Flags
	Error   string
	Matches map[string][][]any // for each text: start, end and the groups
}

func answers(t testing.TB) []answer { return fixture.ReadLines[answer](t, *answersFile) }

func mustCompile(t testing.TB, pattern string) *Regexp {
	re, err := Compile(pattern, 0)
	if err != nil {
		t.Fatal(err)
	}
	return re
}

func row(m Match) []any {
	out := []any{m.Start, m.End}
	for _, g := range m.Groups {
		out = append(out, g)
	}
	return out
}

func TestAgreesWithPython(t *testing.T) {
	for _, a := range answers(t) {
		re, err := Compile(a.Pattern, a.Flags)
		if err != nil || a.Error != "" {
			if fmt.Sprint(err) != a.Error {
				t.Errorf("%q /%d: error %v, want %q", a.Pattern, a.Flags, err, a.Error)
			}
			continue
		}
		for text, want := range a.Matches {
			all, err := re.FindAll(text)
			got := [][]any{}
			for _, m := range all {
				got = append(got, row(m))
			}
			if err != nil || fixture.JSON(got) != fixture.JSON(want) {
				t.Errorf("%#q /%d in %q: %s %v, want %s", a.Pattern, a.Flags, text, fixture.JSON(got), err, fixture.JSON(want))
			}
			checkSearch(t, re, text, all)
		}
	}
}

// checkSearch checks that Search finds the first of all matches.
func checkSearch(t *testing.T, re *Regexp, text string, all []Match) {
	m, err := re.Search(text)
	if err != nil || (m == nil) != (len(all) == 0) || m != nil && fixture.JSON(m) != fixture.JSON(all[0]) {
		t.Errorf("%#q in %q: Search gives %v, %v, and FindAll %v", re, text, m, err, all)
	}
}

func TestCatastrophicPatternTimesOut(t *testing.T) {
	t.Parallel()
	re, text := mustCompile(t, `^(a|aa|a\w)+$`), strings.Repeat("a", 200)+"!"
	if _, err := re.Search(text); !errors.Is(err, ErrTimeout) {
		t.Errorf("Search: %v", err)
	}
	if _, err := re.FindAll(text); !errors.Is(err, ErrTimeout) {
		t.Errorf("FindAll: %v", err)
	}
}

func TestLongMatchFitsTheBacktrackingStack(t *testing.T) {
	m, err := mustCompile(t, `(?:ab|c)*d`).Search(strings.Repeat("abc", 30_000) + "d")
	if err != nil || m == nil || m.Start != 0 || m.End != 90_001 {
		t.Fatalf("found %t, %v", m != nil, err)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	var fault *Error
	if _, err := Compile(strings.Repeat("(", 100_000), 0); !errors.As(err, &fault) {
		t.Fatal(err)
	}
}

func TestTextWithoutARequiredLiteralIsNotDecoded(t *testing.T) {
	text := strings.Repeat("an ordinary line, née text\n", 1000)
	for _, pattern := range []string{`\bgit\s+push\b`, `(?i)no longer|used to`, `\w+(TODO|FIXME):`} {
		re := mustCompile(t, pattern)
		if n := testing.AllocsPerRun(3, func() { re.FindAll(text) }); n > 0 {
			t.Errorf("%s: %v allocations", pattern, n)
		}
	}
}

func TestEscape(t *testing.T) {
	if got, want := Escape("a.b*c_d-é /#\n"), "a\\.b\\*c_d\\-é\\ /\\#\\\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzCompile checks that whatever parses has a translation that compiles, and
// that the required literals never rule out a text that matches.
func FuzzCompile(f *testing.F) {
	for _, a := range answers(f)[:150] {
		f.Add(a.Pattern, "ab aab\nABC é")
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if quoted, err := Compile(Escape(text), Verbose); err != nil {
			t.Fatal(err)
		} else if m, _ := quoted.Search(text); m == nil {
			t.Fatalf("%q does not match itself once escaped", text)
		}
		re, err := Compile(pattern, 0)
		if err != nil {
			return
		}
		program, err := re.program()
		if err != nil {
			t.Fatal(err)
		}
		if found, _ := program.MatchString(text); found && !re.MayMatchWithin(text) {
			t.Fatalf("%q matches, but was ruled out by %v", text, re.needs)
		}
		if _, err := re.FindAll(text); err != nil && !errors.Is(err, ErrTimeout) {
			t.Fatal(err)
		}
	})
}

// BenchmarkSearch shows what the required literals save on a text with no match.
func BenchmarkSearch(b *testing.B) {
	text := strings.Repeat("    total = compute(items, rate)  # née an ordinary line\n", 2000)
	for _, pattern := range []string{`\bgit\s+push\b`, `(?i)\b(no longer|used to)\b`, `\w+\.only\(`} {
		for _, mode := range []string{"filtered", "engine"} {
			re := mustCompile(b, pattern)
			if mode == "engine" {
				re.needs = nil
			}
			b.Run(pattern+"/"+mode, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					re.Search(text)
				}
			})
		}
	}
}
