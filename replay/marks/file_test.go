package marks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const sample = `{"hooktui_marks": 1, "marks": [
 {"hook": {"name": "g"}, "should": "fire", "transcript": "s.jsonl", "event": "5",
  "at": {"session": "s", "name": "Stop", "line": 9}}
]}
`

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "marks.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVersionOneOpensHoweverItIsSaved(t *testing.T) {
	for _, text := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		path := saved(t, text)
		transcript := filepath.Join(filepath.Dir(path), "s.jsonl")
		want := Mark{Hook{Name: "g"}, Fire, transcript, "5", Place{Session: "s", Name: "Stop", Line: 9}}
		if got, err := Read(path); err != nil || !slices.Equal(got, []Mark{want}) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestAMistakeIsNamedAndTheFileIsKept(t *testing.T) {
	for _, c := range []struct{ old, new, says string }{
		{sample, "\n", "is empty"},
		{"9}}", "9}},", "line 4"},
		{`"name": "Stop", `, "", `mark 1: "at.name" is missing`},
		{`"transcript"`, `"path"`, `mark 1: "transcript" is missing`},
		{"fire", "block", `mark 1: "should" is "block"`},
		{": 1,", ": 2,", "of version 2"},
	} {
		text := strings.Replace(sample, c.old, c.new, 1)
		path := saved(t, text)
		_, err := Update(path, nil, nil)
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), c.says) || string(kept) != text {
			t.Errorf("%s: got %v", c.says, err)
		}
	}
}
