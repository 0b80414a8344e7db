package cli

import (
	"encoding/json"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/fixture"
)

type hookTotals struct {
	Name                                           string
	Events, Fired, Passed, Unknown, Error, Prompts int
	Skipped                                        map[string]int
	ClippedPrompts                                 int                      `json:"clipped_prompts"`
	PromptChars                                    struct{ Max, Total int } `json:"prompt_chars"`
}

type scanTotals struct {
	Sessions, Events int
	Copies           int `json:"copied_events"`
	Hooks            []hookTotals
}

func scanOf(t *testing.T, args ...string) (totals scanTotals) {
	t.Helper()
	err := json.Unmarshal([]byte(execute(t, append([]string{"scan", "--format=json"}, args...)...)), &totals)
	if err != nil {
		t.Fatal(err)
	}
	totals.Hooks = slices.DeleteFunc(totals.Hooks, func(h hookTotals) bool { return h.Events == 0 })
	return totals.sorted()
}

func (s scanTotals) sorted() scanTotals {
	slices.SortFunc(s.Hooks, func(a, b hookTotals) int { return strings.Compare(a.Name, b.Name) })
	return s
}

type printedDecision struct {
	Name, Outcome, Reason, System string
	Prompt                        *string
	Blocks                        []struct{ Clipped int }
}

func (s *scanTotals) add(d printedDecision) {
	i := slices.IndexFunc(s.Hooks, func(h hookTotals) bool { return h.Name == d.Name })
	if i < 0 {
		i, s.Hooks = len(s.Hooks), append(s.Hooks, hookTotals{Name: d.Name, Skipped: map[string]int{}})
	}
	h := &s.Hooks[i]
	if h.Events++; d.Outcome == "skipped" {
		h.Skipped[d.Reason]++
	} else {
		*map[string]*int{"fired": &h.Fired, "passed": &h.Passed, "unknown": &h.Unknown, "error": &h.Error}[d.Outcome]++
	}
	if d.Prompt == nil {
		return
	}
	chars := utf8.RuneCountInString(d.System + *d.Prompt)
	h.Prompts, h.PromptChars.Total, h.PromptChars.Max = h.Prompts+1, h.PromptChars.Total+chars,
		max(h.PromptChars.Max, chars)
	if slices.ContainsFunc(d.Blocks, func(b struct{ Clipped int }) bool { return b.Clipped > 0 }) {
		h.ClippedPrompts++
	}
}

// sumOfReplays replays each session in a folder by itself. Subagents' files come with their sessions.
func sumOfReplays(t *testing.T, dir string, flags ...string) (sum scanTotals) {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".jsonl" || strings.HasPrefix(entry.Name(), "agent-") ||
			strings.Contains(path, "/subagents/") {
			return err
		}
		sum.Sessions++
		for line := range strings.Lines(execute(t, append([]string{"replay", path, "--format=json"}, flags...)...)) {
			var ev struct{ Hooks []printedDecision }
			if err := json.Unmarshal([]byte(line), &ev); err != nil {
				return err
			}
			sum.Events++
			for _, d := range ev.Hooks {
				sum.add(d)
			}
		}
		return nil
	})
	if err != nil || sum.Events == 0 {
		t.Fatalf("no events in %s: %v", dir, err)
	}
	return sum.sorted()
}

func checkSums(t *testing.T, dir string) {
	for _, flags := range [][]string{
		{"--hooks=examples"},
		{"--hooks=examples", "--hooks=../../scripts/bench/plain.yaml", "--verdict=fire", "--upstream=12.52",
			"--block=note=Ünïcode"},
	} {
		got, want := scanOf(t, append(flags, dir)...), sumOfReplays(t, dir, flags...)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%v:\n scan %+v\n sums %+v", flags, got, want)
		}
	}
}

func TestAScanOfTheCorpusIsTheSumOfItsReplays(t *testing.T) { checkSums(t, fixture.Corpus(t)) }

func TestAScanOfARecordingIsItsReplay(t *testing.T) { checkSums(t, filepath.Dir(fixture.Shop)) }
