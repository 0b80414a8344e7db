package astdiff

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
)

func texts(matches []Match) []string {
	var all []string
	for _, m := range matches {
		all = append(all, m.Text)
	}
	return all
}

func TestLangOf(t *testing.T) {
	for file, want := range map[string]Lang{
		"src/a.py": "py", "A.PY": "py", "a.d.ts": "ts", "a.jsx": "js", "a.h": "c", "a.c++": "cpp", "a.swift": "swift",
		"prod.env": "bash", ".env": "", "dir/.env": "", ".a.yml": "yaml", "a.py/Makefile": "", "a.toml": "", "a.": "",
		"": "",
	} {
		if got := LangOf(file); got != want {
			t.Errorf("LangOf(%q) = %q, want %q", file, got, want)
		}
	}
	if got := Lang("ts").Globs(); !slices.Equal(got, []string{"*.cts", "*.mts", "*.ts"}) {
		t.Errorf("globs: %v", got)
	}
}

func TestUnsupportedLanguages(t *testing.T) {
	var missing []Lang
	for _, l := range Langs() {
		_, err := NewEdit("", "", l).Compare(Pattern("absent"))
		if errors.Is(err, ErrUnsupported) == l.Supported() {
			t.Errorf("%s: %v", l, err)
		}
		if !l.Supported() {
			missing = append(missing, l)
		}
	}
	if want := []Lang{"dart", "ex", "nix", "solidity"}; !slices.Equal(missing, want) {
		t.Errorf("unsupported: %v, want %v", missing, want)
	}
	root, err := Parse("a", "cobol")
	if !errors.Is(err, ErrUnsupported) || root.Kind() != "" || root.Children() != nil || root.Range() != (Range{}) {
		t.Errorf("got %v, %v", root, err)
	}
}

func TestCommentTypes(t *testing.T) {
	want := []string{"block_comment", "comment", "html_comment", "js_comment", "line_comment", "multiline_comment"}
	if got := CommentTypes(); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCompare(t *testing.T) {
	prints := Pattern("print($$$)")
	for _, c := range []struct {
		name, oldText, newText string
		q                      *Query
		introduced, existing   []string
	}{
		{"one old hides many", "print(x)", "print(x)\nprint(x)", prints, nil, []string{"print(x)", "print(x)"}},
		{"new ones repeat", "", "print(x)\nprint(x)", prints, []string{"print(x)", "print(x)"}, nil},
		{"reindented", "print(a,\n b)", "if c:\r\n  print(a,\r\n    b)", prints, nil, []string{"print(a,\r\n    b)"}},
		{"a space appears", "print(a,b)", "print(a, b)", prints, []string{"print(a, b)"}, nil},
		{"spaces in a string", "print('a  b')", "print('a b')", prints, nil, []string{"print('a b')"}},
		{"nested", "print(1)", "print(print(1))", prints, []string{"print(print(1))"}, []string{"print(1)"}},
		{"byte order mark", "", "\ufeffprint(1)", prints, []string{"print(1)"}, nil},
		{"a comment keeps its CR", "# a\n", "# a\r\n# b\r\n", Kinds("comment"), []string{"# b\r"}, []string{"# a\r"}},
		{"tokens, but not the root", "", "await a", Kinds("module", "await"), []string{"await a", "await"}, nil},
	} {
		got, err := NewEdit(c.oldText, c.newText, "py").Compare(c.q)
		if err != nil || !slices.Equal(texts(got.Introduced), c.introduced) ||
			!slices.Equal(texts(got.Existing), c.existing) {
			t.Errorf("%s: got %+v, %v", c.name, got, err)
		}
	}
}

func TestNodePositions(t *testing.T) {
	root, err := Parse("a = '"+strings.Repeat("é", 200)+"'\nb = '😀'; f(1,\n 名)\n", "py")
	if err != nil {
		t.Fatal(err)
	}
	call := root.Children()[3].Children()[0]
	if got, want := call.Range(), (Range{Position{1, 9, 216}, Position{2, 3, 224}}); got != want {
		t.Errorf("range %+v, want %+v", got, want)
	}
	if got, want := call.Match(), (Match{2, 3, "f(1,\n 名)", 419, 429}); got != want {
		t.Errorf("match %+v, want %+v", got, want)
	}
	var kinds []string
	for n := range call.Descendants() {
		kinds = append(kinds, n.Kind())
	}
	if got := strings.Join(kinds, " "); got != "identifier argument_list ( integer , identifier )" {
		t.Errorf("descendants: %s", got)
	}
	if found, _ := call.Find(Kinds("identifier")); !slices.Equal(texts(found), []string{"f", "名"}) {
		t.Errorf("found %+v", found)
	}
}

func TestConcurrentUse(t *testing.T) {
	q, shared := Pattern("f($A)"), NewEdit("f(1)", "f(1); f(2)", "js")
	var wg sync.WaitGroup
	for i := range 32 {
		wg.Go(func() {
			for _, e := range []*Edit{shared, NewEdit("f(1)", "f(1); f(2)", []Lang{"py", "rb", "ts", "lua"}[i%4])} {
				if c, err := e.Compare(q); !slices.Equal(texts(c.Introduced), []string{"f(2)"}) {
					t.Errorf("%s: got %+v, %v", e.lang, c, err)
				}
			}
		})
	}
	wg.Wait()
}

func BenchmarkCompare(b *testing.B) {
	before := strings.Repeat("def f(a, b):\n    total = g(a) + b\n    print(total)\n    return total\n\n", 6)
	after := before + "print('done')\n"
	for name, q := range map[string]*Query{"parsed": Pattern("print($$$)"), "ruled out": Pattern("breakpoint()")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := NewEdit(before, after, "py").Compare(q); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
