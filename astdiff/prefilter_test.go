package astdiff

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
)

var rounds = flag.Int("rounds", 20, "mutations of each oracle case in the prefilter test")

// mutate damages source as edits and typos do, with a bias towards removing
// exactly what a prefilter might wrongly rely on.
func mutate(r *rand.Rand, source, query string) string {
	words := strings.FieldsFunc(query+" # // /* -- {- <!-- =begin", func(c rune) bool {
		return strings.ContainsRune(" .()$,\n", c)
	})
	scraps := []string{"(", ")", "{", "}", "\"", "'", "`", "\n", "\r\n", "\\\n", " ", ";", ",", "*/", "-}", "]]", "-->",
		"=end", "<", "-", "/", "*", "\x00", "\xff", "é", "\U0010ffff", "\ufeff"}
	for range 1 + r.IntN(4) {
		from := r.IntN(len(source) + 1)
		to := from + r.IntN(len(source)-from+1)
		switch word := words[r.IntN(len(words))]; r.IntN(7) {
		case 0:
			source = source[from:to]
		case 1:
			source = source[:from] + source[to:]
		case 2:
			source = source[:from] + scraps[r.IntN(len(scraps))] + source[from:]
		case 3:
			source = strings.ReplaceAll(source, word, strings.ToUpper(word))
		case 4:
			source = strings.ReplaceAll(source, word, word[1:])
		default:
			source = strings.ReplaceAll(source, word, "")
		}
	}
	return source
}

func TestPrefilterNeverHidesAMatch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	comments := Kinds(CommentTypes()...)
	skipped := map[bool]int{}
	for _, c := range oracle(t) {
		l, own := LangOf(c.File), c.query()
		if own.Check(l) != nil {
			continue
		}
		for range *rounds {
			source := mutate(r, c.Source, own.String())
			root, err := Parse(source, l)
			if err != nil {
				t.Fatalf("%s %q: %v", l, source, err)
			}
			for _, q := range []*Query{own, comments} {
				if q.in(l).possible(source) {
					continue
				}
				skipped[q.byKind]++
				if found, _ := root.Find(q); len(found) > 0 {
					t.Errorf("%s %q is ruled out, yet matches %q in %q", l, q, found[0].Text, source)
				}
			}
		}
	}
	if skipped[true] < 500 || skipped[false] < 500 {
		t.Errorf("too few texts were ruled out to prove anything: %v", skipped)
	}
}

func TestPrefilterKeepsMatchesThatLackThePatternsWords(t *testing.T) {
	for _, c := range []struct {
		l               Lang
		pattern, source string
	}{
		{"php", "echo $X;", "ECHO 1;"},                  // keywords in any case
		{"py", "f($$$, 2)", "f(2)"},                     // a token after a run
		{"c", "int $X = 1;", "int a = 1\n"},             // a token that recovery makes up
		{"js", "console.log($$$)", "console\n  .log()"}, // no literal spans two nodes
	} {
		if ok, err := NewEdit("", c.source, c.l).Matches(c.pattern); !ok {
			t.Errorf("%s %q misses %q: %v", c.l, c.pattern, c.source, err)
		}
	}
}

func TestEveryCommentFormIsFound(t *testing.T) {
	slashes := []string{"// a", "/* a */"}
	script := append([]string{"<!-- a", "--> a"}, slashes...)
	hashToo := append([]string{"# a"}, slashes...)
	forms := map[Lang][]string{
		"bash": {"# a", "#!/bin/sh"}, "c": slashes, "cpp": slashes, "cs": slashes, "css": slashes, "go": slashes,
		"hcl": hashToo, "hs": {"-- a", "{- a -}"}, "html": {"<!-- a -->"}, "java": slashes, "js": script,
		"json":   slashes,
		"kotlin": slashes, "lua": {"-- a", "--[[ a ]]"}, "php": hashToo, "py": {"# a"},
		"rb": {"# a", "=begin\na\n=end"},
		"rs": slashes, "scala": slashes, "swift": slashes, "ts": script, "tsx": script, "yaml": {"# a"},
	}
	for _, l := range Langs() {
		if l.Supported() && l != "md" && forms[l] == nil {
			t.Errorf("%s has no sample comments", l)
		}
		for _, form := range forms[l] {
			c, err := NewEdit("", form+"\n", l).Compare(Kinds(CommentTypes()...))
			if len(c.Introduced) != 1 || strings.TrimSpace(c.Introduced[0].Text) != form {
				t.Errorf("%s %q: got %+v, %v", l, form, c.Introduced, err)
			}
		}
	}
}

func TestCompareParsesOnlyWhatItMust(t *testing.T) {
	for _, c := range []struct {
		name             string
		q                *Query
		oldText, newText string
		wantOld, wantNew bool
	}{
		{"literal absent", Pattern("print($$$)"), "print(1)", "x = 1", false, false},
		{"no match in the new text", Pattern("print($$$)"), "print(1)", "sprint(1)", false, true},
		{"literal absent from the old text", Pattern("print($$$)"), "x = 1", "print(1)", false, true},
		{"both match", Pattern("print($$$)"), "print(1)", "print(2)", true, true},
		{"no opener", Kinds(CommentTypes()...), "# a", "x = 1 // 2", false, false},
		{"a kind that is no comment", Kinds("comment", "call"), "x", "f()", true, true},
		{"unknown kind", Kinds("line_comment"), "# a", "# b", false, false},
	} {
		e := NewEdit(c.oldText, c.newText, "py")
		if _, err := e.Compare(c.q); err != nil {
			t.Fatal(err)
		}
		if gotOld, gotNew := e.old.root.tree != nil, e.new.root.tree != nil; gotOld != c.wantOld ||
			gotNew != c.wantNew {
			t.Errorf("%s: parsed old %v, new %v", c.name, gotOld, gotNew)
		}
	}
}

func TestMarkdownSpellsEveryToken(t *testing.T) {
	pieces := strings.Split("\n,\n,\n\n, ,    ,\t,\r,a,1.,1),```,~~~,|-|,---,===,<div>,<!--,-->,[x]: ,- [ ] ", ",")
	pieces = append(pieces, strings.Split("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", "")...)
	g, err := Lang("md").grammar()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		source := ""
		for range random.IntN(25) {
			source += pieces[random.IntN(len(pieces))]
		}
		tree, err := g.Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		for i, n := range tree.Nodes {
			if kind := tree.KindName(uint32(i)); !n.Named && kind != tree.Text(uint32(i)) {
				t.Fatalf("%q has the token %s as %q", source, kind, tree.Text(uint32(i)))
			}
		}
	}
}
