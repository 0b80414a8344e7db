package app

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/hooktui/hooktui/replay/workspace"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/tui/internal/widgets/frame"
)

// BenchmarkStepToAnyEvent goes to events at random, and times each from the key to the finished frame, with every
// hook explained and the diff drawn. HOOKTUI_BENCH names the transcript.
func BenchmarkStepToAnyEvent(b *testing.B) {
	d := start(b, examples(b, cmp.Or(os.Getenv("HOOKTUI_BENCH"), fixture.Shop)), 160, 45).settle()
	random, events := rand.New(rand.NewPCG(1, 2)), len(d.ws.Session().Events())
	var times []time.Duration
	for b.Loop() {
		d.timeline.Select(random.IntN(events)) // the one before, which is never prepared
		start := time.Now()
		d.send(key("J"))
		d.View() // the cursor moves first
		d.settle().View()
		times = append(times, time.Since(start))
	}
	reportPercentiles(b, times)
}

// BenchmarkWhatIf flips a verdict or switches a block at prompts chosen at random, and times each until the Hooks pane
// has changed.
func BenchmarkWhatIf(b *testing.B) {
	d := start(b, examples(b, cmp.Or(os.Getenv("HOOKTUI_BENCH"), fixture.Shop)), 160, 45).settle()
	random := rand.New(rand.NewPCG(1, 2))
	var times []time.Duration
	for b.Loop() {
		d.timeline.Select(random.IntN(len(d.ws.Session().Events()) * 3 / 4))
		d.keys("a")
		before, hook := d.pane(frame.Hook), d.presenter.decided().Hook
		start := time.Now()
		if len(times)%2 == 0 {
			d.send(key("v"))
		} else {
			d.send(workspace.Step(func() { d.ws.Toggle(hook, "system_prompt", true) }))
		}
		for d.pane(frame.Hook) == before {
			d.step()
		}
		times = append(times, time.Since(start))
		d.settle().keys("V esc")
	}
	reportPercentiles(b, times)
}

func reportPercentiles(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	for unit, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "max-ms": 100} {
		b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
	}
}
