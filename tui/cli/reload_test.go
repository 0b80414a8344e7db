//go:build linux

package cli

import (
	"fmt"
	"os"
	"runtime/debug"
	"testing"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/hookset"
	"github.com/hooktui/hooktui/sessions"
	"github.com/hooktui/hooktui/sessions/demo"
)

// BenchmarkReloads loads the example gates and replays the demo 1,000 times in one open session, as saving a hook does.
// It compares resident memory, which includes the parsers' C memory, after the last reload and the 100th.
func BenchmarkReloads(b *testing.B) {
	b.Setenv("HOME", b.TempDir())
	s, err := demo.Open(sessions.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	for b.Loop() {
		reload(b, s, 100)
		early := residentMiB(b)
		reload(b, s, 900)
		b.ReportMetric(early, "MiB-at-100")
		b.ReportMetric(residentMiB(b)/early, "last/100th")
	}
}

func reload(b *testing.B, s *sessions.Session, times int) {
	for range times {
		set, err := hookset.Load(hookset.Options{Paths: []string{hookset.Examples}})
		if err != nil || set.Empty() {
			b.Fatal("no examples: ", err)
		}
		engine := replay.New(set.Hooks, replay.Options{})
		for _, ev := range s.Events() {
			engine.Replay(ev)
		}
		engine.Close()
		set.Close()
	}
}

func residentMiB(b *testing.B) float64 {
	debug.FreeOSMemory()
	statm, _ := os.ReadFile("/proc/self/statm") // if it is missing, the scan fails
	var size, resident int
	if _, err := fmt.Sscan(string(statm), &size, &resident); err != nil {
		b.Fatal(err)
	}
	return float64(resident*os.Getpagesize()) / (1 << 20)
}
