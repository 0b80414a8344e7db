package sessions_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

func flagged(line fixture.Object, flag string) fixture.Object {
	line[flag] = true
	return line
}

func TestWhichUserLinesOpenATurn(t *testing.T) {
	mixed := []fixture.Object{
		fixture.User("typed"), flagged(fixture.User("meta"), "isMeta"), flagged(fixture.User("side"), "isSidechain"),
		fixture.User(" [request interrupted by user]"), fixture.User("<teammate-message>hi"), fixture.User("<teammate-messages>"),
		fixture.User("<command-name>/clear"), fixture.User(" "), flagged(fixture.User("summary"), "isCompactSummary"),
	}
	for name, c := range map[string]struct {
		path  string
		lines []fixture.Object
		want  []int
	}{
		"native":               {"/p/s.jsonl", mixed, []int{0, 5, 6}},
		"a lane, by its path":  {"/p/s/subagents/agent-a.jsonl", mixed, []int{0, 2, 4, 5, 6}},
		"a lane, by its lines": {"/p/s.jsonl", mixed[2:3], []int{0}},
		"conductor, by path":   {"/p/-conductor-workspaces-x/s.jsonl", mixed, []int{0, 5}},
		"conductor, by a line": {"/p/s.jsonl", append(slices.Clone(mixed), fixture.User("<system_instruction>")), []int{0, 5}},
	} {
		if got := sessions.ParseTranscript(c.path, fixture.Transcript(c.lines...)).Prompts(); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestOpenTranscriptReadsTheFileWholeWithItsSubagents(t *testing.T) {
	whole, err := sessions.OpenTranscript(fixture.Shop)
	data, _ := os.ReadFile(fixture.Shop)
	if err != nil || whole.Len() != strings.Count(string(data), "\n") || len(whole.Subagents()) != 3 {
		t.Errorf("%d lines, %d subagents, %v", whole.Len(), len(whole.Subagents()), err)
	}
	if missing, err := sessions.OpenTranscript(filepath.Join(t.TempDir(), "none.jsonl")); err != nil || missing.Path() != "" {
		t.Errorf("a missing file gives %q, %v", missing.Path(), err)
	}
}

func TestAScriptGivenByPathComesFromTheRecordOfItsRun(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "s", "workflows"), 0o700); err != nil {
		t.Fatal(err)
	}
	for run, want := range map[string]string{"wf_1": "kept", "../../outside": ""} {
		result := fixture.Result("w", false)
		result["toolUseResult"] = fixture.Object{"runId": run}
		for name, data := range map[string][]byte{
			"s.jsonl":               fixture.Transcript(fixture.User("go"), fixture.Call("w", "Workflow", fixture.Object{"scriptPath": "w.js"}), result),
			"s/workflows/wf_1.json": []byte(`{"script": "kept"}`), "outside.json": []byte(`{"script": "other"}`),
		} {
			if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		s, err := sessions.Open(filepath.Join(dir, "s.jsonl"), sessions.Options{})
		if err != nil {
			t.Fatal(err)
		}
		ev, _ := s.Find("w")
		if script := ev.Script(); script.Text != want || script.Known() != (want != "") {
			t.Errorf("run %s: %+v", run, script)
		}
		s.Close()
	}
}
