package astdiff

import (
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// oracleCase is one answer recorded from ast-grep 0.51.1.
type oracleCase struct {
	File, Source string
	Pattern      *string
	Kind         string
	Error        bool
	Matches      []oracleMatch
}

type oracleMatch struct {
	Line    int
	EndLine int `json:"end_line"`
	Text    string
}

func oracle(t testing.TB) []oracleCase {
	return fixture.ReadLines[oracleCase](t, "testdata/astgrep.jsonl")
}

func (c oracleCase) query() *Query {
	if c.Pattern != nil {
		return Pattern(*c.Pattern)
	}
	return Kinds(c.Kind)
}

func TestOracle(t *testing.T) {
	cases := oracle(t)
	if len(cases) < 350 {
		t.Fatalf("%d cases, want at least 350", len(cases))
	}
	for i, c := range cases {
		l, q := LangOf(c.File), c.query()
		if c.Error {
			// An unknown kind is an error to ast-grep, and only dead here.
			if !q.Dead(l) || c.Pattern != nil && q.Check(l) == nil {
				t.Errorf("line %d: %s %q is accepted", i+1, l, q)
			}
			continue
		}
		edit := NewEdit("", c.Source, l)
		found, err := edit.Compare(q)
		// ast-grep's search by kind includes the root, which Kinds leaves out.
		if root, _ := edit.New(); c.Pattern == nil && root.Kind() == c.Kind {
			found.Introduced = slices.Insert(found.Introduced, 0, root.Match())
		}
		var got []oracleMatch
		for _, m := range found.Introduced {
			got = append(got, oracleMatch{m.Line, m.EndLine, m.Text})
		}
		if err != nil || !slices.Equal(got, c.Matches) {
			t.Errorf("line %d: %s %q\n got %+v, %v\nwant %+v", i+1, l, q, got, err, c.Matches)
		}
		if len(c.Matches) > 0 && q.Dead(l) {
			t.Errorf("line %d: %s %q matches but is called dead", i+1, l, q)
		}
	}
}
