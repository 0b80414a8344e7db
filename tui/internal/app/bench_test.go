package app

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
)

// BenchmarkStepToAnyEvent goes to events at random, and times each from the key to the finished frame, with every
// hook explained and the diff drawn. HOOKTUI_BENCH names the transcript.
func BenchmarkStepToAnyEvent(b *testing.B) {
	d := start(b, examples(b, cmp.Or(os.Getenv("HOOKTUI_BENCH"), fixture.Shop)), 160, 45).settle()
	random, events := rand.New(rand.NewPCG(1, 2)), len(d.session.Events())
	var times []time.Duration
	for b.Loop() {
		d.timeline.Select(random.IntN(events)) // the one before, which is never prepared
		start := time.Now()
		d.send(key("J"))
		d.View() // the cursor moves first
		d.settle().View()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	for unit, percent := range map[string]int{"p50-ms": 50, "p99-ms": 99, "max-ms": 100} {
		b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
	}
}
