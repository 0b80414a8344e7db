package pyhooks

import (
	"path/filepath"
	"testing"
	"unicode/utf8"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
)

func TestASurveyOfPythonAndSettingsHooksAgreesWithTheirReplay(t *testing.T) {
	file, err := settings.Load(filepath.Join(fixture.Recording("guarded"), "settings.json"), settings.Options{})
	if err != nil {
		t.Fatal(err)
	}
	hooks := append(file.Hooks, loadClean(t, "testdata/hookfiles", fixture.Path("docs", "examples", "python")).Hooks...)
	o, asked := replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire}}, map[bool]int{}
	explained := newEngine(t, hooks, o)
	for result := range newEngine(t, hooks, o).Survey(openSession(t, fixture.Guarded).Events()) {
		for i, want := range explained.Replay(result.Event).Decisions {
			got := result.Decisions[i]
			if got.Outcome != want.Outcome || got.Reason != want.Reason ||
				got.PromptLen() != utf8.RuneCountInString(want.System+want.Prompt) {
				t.Errorf("%s at %d: %s %s, want %s %s", want.Hook.Name, result.Event.Number, got.Outcome, got.Reason,
					want.Outcome, want.Reason)
			}
			if want.Asked() {
				asked[want.Hook.Standalone]++
			}
		}
	}
	if asked[true] == 0 || asked[false] == 0 {
		t.Errorf("prompts of settings hooks: %d, of Python hooks: %d", asked[true], asked[false])
	}
}
