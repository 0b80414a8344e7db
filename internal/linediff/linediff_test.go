package linediff

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// code makes lines like a program's: a few very common ones among many that are rare.
func code(r *rand.Rand, n, variety int) []string {
	common := []string{"\n", "}\n", "\t}\n", "\t\treturn nil\n", "  \n", "else:\r\n"}
	indents := []string{"", "\t", "\t\t", "    ", "$"}
	lines := make([]string, n)
	for i := range lines {
		if v := r.IntN(variety); r.IntN(3) == 0 {
			lines[i] = common[r.IntN(len(common))]
		} else {
			lines[i] = fmt.Sprintf("%sline %d%s\n", indents[v%len(indents)], v, strings.Repeat("é", v%7*8))
		}
	}
	return lines
}

func editedPair(r *rand.Rand, size, edits int) (before, after string) {
	variety := []int{3, 30, 3000}[r.IntN(3)]
	old := code(r, r.IntN(size), variety)
	lines := slices.Clone(old)
	for range 1 + r.IntN(edits) {
		i := r.IntN(len(lines) + 1)
		j := min(i+r.IntN(8), len(lines))
		switch r.IntN(3) {
		case 0:
			lines = slices.Replace(lines, i, j, code(r, r.IntN(30), variety)...)
		case 1:
			lines = slices.Insert(lines, i, slices.Clone(lines[i:j])...)
		default:
			lines = slices.Delete(lines, i, j)
		}
	}
	join := func(lines []string) string {
		if r.IntN(6) == 0 {
			return strings.TrimSuffix(strings.Join(lines, ""), "\n")
		}
		return strings.Join(lines, "")
	}
	return join(old), join(lines)
}

func TestPatchEqualsGit(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	files := []File{
		{Path: "a b.txt", Before: "x\n", After: "y\n"},
		{Path: "binary", Before: "x\x00", After: "y\x00"},
		{Path: "created empty", Created: true},
		{Path: "created.py", After: "x\ny", Created: true},
		{Path: "deleted.py", Before: "old\n", Deleted: true},
		{Path: "dir/größe \"1\"\t.txt", Before: "x\n", After: ""},
	}
	for i := range 600 {
		size, edits := 80, 6
		if i%20 == 0 {
			size, edits = 3000, 400
		}
		before, after := editedPair(r, size, edits)
		files = append(files, File{Path: fmt.Sprintf("seed%03d", i), Before: before, After: after})
	}
	repo := fixture.NewRepo(t)
	for _, f := range files {
		if !f.Created {
			repo.Write(f.Path, f.Before)
		}
	}
	repo.Must("git add -A")
	for _, f := range files {
		repo.Write(f.Path, f.After)
	}
	rest := repo.Must("rm deleted.py && git add -N --ignore-removal . && git diff --abbrev=7 --no-renames")
	for _, f := range files {
		got := Patch(f)
		if !strings.HasPrefix(rest, got) {
			t.Fatalf("%s: got\n%s\ngit has\n%s", f.Path, got, rest[:min(len(got), len(rest))])
		}
		rest = rest[len(got):]
	}
	if rest != "" {
		t.Errorf("git also has\n%s", rest)
	}
}

func TestLinesAreNumbered(t *testing.T) {
	got := Hunks("def f():\n  a\n  b\n  c", "def f():\n  a\n  B\n  B\n  c", 1)
	want := []Hunk{{2, 3, 2, 4, "def f():", []Line{
		{' ', "  a", 2, 2, false}, {'-', "  b", 3, 0, false}, {'+', "  B", 0, 3, false}, {'+', "  B", 0, 4, false}, {' ', "  c", 4, 5, true},
	}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func FuzzHunksHoldBothTexts(f *testing.F) {
	f.Add("a\nb\na\n", "b\na\nb")
	f.Add("", "\n\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		var old, new strings.Builder
		for _, h := range Hunks(before, after, 1<<62) {
			for _, line := range h.Lines {
				if !line.NoNewline {
					line.Text += "\n"
				}
				if line.Op != '+' {
					old.WriteString(line.Text)
				}
				if line.Op != '-' {
					new.WriteString(line.Text)
				}
			}
		}
		if before != after && (old.String() != before || new.String() != after) {
			t.Errorf("hunks hold %q and %q", old.String(), new.String())
		}
	})
}

// Two unrelated texts made of the same lines are the worst case. The rate should not fall with the size.
func BenchmarkUnrelated(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		r := rand.New(rand.NewPCG(3, 4))
		before, after := strings.Join(code(r, n, 300), ""), strings.Join(code(r, n, 300), "")
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.SetBytes(int64(len(before)))
			for b.Loop() {
				Hunks(before, after, 3)
			}
		})
	}
}
