package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
)

// addedLines reads the recordings as plain JSON: for each edit's tool_use_id, the lines that were not in what it
// replaced.
func addedLines(t *testing.T, dir string) map[string][]string {
	before, after := map[string]string{}, map[string]string{}
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".jsonl" {
			return err
		}
		data, err := os.ReadFile(path)
		for line := range bytes.Lines(data) {
			var record struct {
				ToolUseResult struct{ OriginalFile string }
				Message       struct {
					Content []struct {
						ID, Name  string
						ToolUseID string `json:"tool_use_id"`
						Input     struct {
							Old     string `json:"old_string"`
							New     string `json:"new_string"`
							Content string
						}
					}
				}
			}
			_ = json.Unmarshal(line, &record) // records of other shapes hold no edit
			for _, block := range record.Message.Content {
				if block.Name == "Edit" || block.Name == "Write" {
					before[block.ID], after[block.ID] = block.Input.Old, block.Input.New+block.Input.Content
				} else if before[block.ToolUseID] == "" {
					before[block.ToolUseID] = record.ToolUseResult.OriginalFile
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	added := map[string][]string{}
	for id, text := range after {
		old := strings.Fields(strings.ReplaceAll(before[id], " ", ""))
		added[id] = slices.DeleteFunc(strings.Fields(strings.ReplaceAll(text, " ", "")),
			func(line string) bool { return slices.Contains(old, line) })
	}
	return added
}

func TestChangingAPatternListsExactlyTheAffectedEvents(t *testing.T) {
	recordings := fixture.Path("testdata", "recordings")
	added := addedLines(t, recordings)
	ofClaude, _ := filepath.Glob(filepath.Join(recordings, "*", "projects")) // addedLines reads no other client's edits
	matches := func(expression string, lines []string) []string {
		re := regexp.MustCompile(expression)
		return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !re.MatchString(line) })
	}
	for pattern, expression := range map[string]string{
		"print($A)": `^print\([^,]+\)$`, "breakpoint()": `^breakpoint\(\)$`, "console.log($$$)": `^console\.log\(`,
	} {
		var want []string
		for id, lines := range added {
			if !slices.Equal(matches(`^print\(`, lines), matches(expression, lines)) {
				want = append(want, "stray_prints PreToolUse "+id)
			}
		}

		dir := t.TempDir()
		file := filepath.Join(dir, "stray_prints.yaml")
		err := os.CopyFS(dir, os.DirFS(fixture.Path("docs", "examples")))
		text, _ := os.ReadFile(file)
		err = errors.Join(err, os.WriteFile(file, bytes.Replace(text, []byte("print($$$)"), []byte(pattern), 1), 0o644))
		if err != nil {
			t.Fatal(err)
		}
		fixture.ScratchHome(t)
		var stdout bytes.Buffer
		root := rootCommand()
		root.SetArgs(append([]string{"compare", "--hooks", dir, "--against", "examples", "--format", "json"},
			ofClaude...))
		root.SetOut(&stdout)
		if err := root.Execute(); !errors.Is(err, errFound) {
			t.Fatalf("%s: %v", pattern, err)
		}
		var report struct {
			Differences []struct {
				Hook, Name string
				ID         string `json:"tool_use_id"`
			}
		}
		if err := json.Unmarshal(stdout.Bytes(), &report); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, d := range report.Differences {
			got = append(got, d.Hook+" "+d.Name+" "+d.ID)
		}
		slices.Sort(got)
		if slices.Sort(want); len(want) < 3 || !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", pattern, got, want)
		}
	}
}
