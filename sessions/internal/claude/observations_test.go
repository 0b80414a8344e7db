package claude

import (
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

func TestOnlyACompleteListingIsTheWholeFile(t *testing.T) {
	for listing, want := range map[string]string{
		"1\ta\n2\t\tb\n3\t":                       "a\n\tb\n",
		"     1→1\tx\n     2→":                    "1\tx\n",
		"1→a\n2→\n\n<system-reminder>\nx\n</x>":   "a\n",
		"1→a\n2→b":                                "",
		"2→a\n3→":                                 "",
		"1→a\n2→\n... [9 lines truncated] ...":    "",
		"1→" + strings.Repeat("é", 2000) + "\n2→": "",
		"File unchanged since last read.":         "",
	} {
		if got := observeListing(listing, true); got.Text != want || got.Whole != (want != "") {
			t.Errorf("%.40q: got %q", listing, got.Text)
		}
	}
}

func TestANullOriginalIsCheckedAgainstThePatch(t *testing.T) {
	s := observeOriginal(rawjson.Value(`{"originalFile":null,"structuredPatch":[{"oldStart":2,"lines":["   a","-  b","+  c"]}]}`))
	if s.Whole || !s.Fits("x\n\ta\n\tb\n") || s.Fits("\ta\n\tb\n") {
		t.Errorf("got %+v", s)
	}
}

func FuzzObservations(f *testing.F) {
	f.Add(`{"file":{"content":"a","startLine":2,"numLines":1,"totalLines":3},"snippet":"1\ta"}`, "x\na\n")
	f.Add(`{"structuredPatch":[{"oldStart":-1,"lines":["","-a"]}]}`, "1→a\n2→")
	f.Fuzz(func(t *testing.T, record, text string) {
		observeStatus(text, "/p")
		v, _ := rawjson.Parse([]byte(record))
		for _, s := range []worktree.Observation{observeOriginal(v), observeRead(v), observeSnippet(v), observeListing(text, true)} {
			if s.Fits != nil && s.Fits(text) && s.Whole {
				t.Errorf("an observation is both whole and partial: %+v", s)
			}
		}
	})
}
