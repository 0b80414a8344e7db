package py

import (
	_ "embed"
	"encoding/json"
	"strings"
	"testing"
)

//go:embed testdata/glob_answers.json
var globAnswers []byte

func TestGlobsAgreeWithPython(t *testing.T) {
	var recorded struct {
		Texts   []string
		Matches map[string]string // a digit for each text
	}
	if err := json.Unmarshal(globAnswers, &recorded); err != nil {
		t.Fatal(err)
	}
	for glob, want := range recorded.Matches {
		for i, text := range recorded.Texts {
			if got := CompileGlob(glob).Match(text); got != (want[i] == '1') {
				t.Errorf("%q on %q: got %t", glob, text, got)
			}
		}
	}
}

func TestMatchPath(t *testing.T) {
	for glob, want := range map[string]string{"*.py": "1111", "**/*.py": "0111", "src/*.py": "0100", "**/src/**/*.py": "0001", "app.py": "1110"} {
		for i, path := range []string{"app.py", "src/app.py", "/r/src/app.py", "/r/src/a/b.py"} {
			if got := CompileGlob(glob).MatchPath(path); got != (want[i] == '1') {
				t.Errorf("%q on %q: got %t", glob, path, got)
			}
		}
	}
}

func TestManyStarsDoNotBacktrack(t *testing.T) {
	if CompileGlob(strings.Repeat("*a?", 200) + "*b*").Match(strings.Repeat("a", 100_000)) {
		t.Error("matched without a b")
	}
}

func TestUnder(t *testing.T) {
	for path, want := range map[string]bool{"docs/a": true, "/r/docs/a": true, "/r/docsy": true, "/r/mydocs/a": false} {
		if Under(path, "docs") != want {
			t.Errorf("%s: want %t", path, want)
		}
	}
}
