package query

import "testing"

func TestCut(t *testing.T) {
	for _, c := range []struct{ needle, text, want string }{
		{"edit", "MultiEdit it", "Multi[Edit] it"},
		{"Edit", "edit Edit", "edit [Edit]"},
		{"EDIT", "Edit", ""},
		{"é", "CAFÉ!", "CAF[É]!"},
		{"k", "İ\xffȺ \u212a.", "İ\xffȺ [\u212a]."}, // letters that change size when lowered
		{"a.c", "abc", ""},
	} {
		got, n := "", newNeedle(c.needle)
		if before, match, after, found := n.Cut(c.text); found {
			got = before + "[" + match + "]" + after
		}
		if got != c.want || n.In(c.text) != (c.want != "") {
			t.Errorf("%q in %q: %q, want %q", c.needle, c.text, got, c.want)
		}
	}
}
