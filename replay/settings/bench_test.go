package settings_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// BenchmarkRunAgain saves a script and runs it again at one event, and reports the time that is not the script's own.
// HOOKTUI_BENCH names a session that scripts/guard.py wrote.
func BenchmarkRunAgain(b *testing.B) {
	s, err := sessions.Open(os.Getenv("HOOKTUI_BENCH"), sessions.Options{})
	if err != nil {
		b.Skip("HOOKTUI_BENCH names no session")
	}
	defer s.Close()
	fixture.ScratchHome(b)
	hooks := must(settings.Load(filepath.Join(s.Root(), ".claude/settings.json"),
		settings.Options{Project: s.Root()})).Hooks
	runner := settings.NewRunner(sandbox.On)
	defer runner.Close()
	runner.Use(settings.Scene{Session: s, Project: must(replay.OpenProject(s.Root())), Hooks: hooks})
	q := settings.Request{Hook: hooks[0], Event: must(s.Find("PreToolUse:last"))}
	runner.Try(b.Context(), q)
	var own time.Duration
	for b.Loop() {
		must(0, os.Chtimes(settings.Uses(hooks[0])[0], time.Now(), time.Now()))
		trial := runner.Try(b.Context(), q)
		if trial.Err != nil {
			b.Fatal(trial.Err)
		}
		own += trial.Run.Duration
	}
	b.ReportMetric((b.Elapsed()-own).Seconds()*1000/float64(b.N), "start-ms")
}
