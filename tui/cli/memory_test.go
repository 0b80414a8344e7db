package cli

import "testing"

func TestTheHeapFillsItsBudgetAndCanAlwaysGrow(t *testing.T) {
	const mb = 1 << 20
	for live, want := range map[int64]int{0: 1000, 10 * mb: 300, 20 * mb: 100, 39 * mb: 25, 400 * mb: 25} {
		if got := growthPercent(40*mb, live, false); got != want {
			t.Errorf("with %d MiB live of 40, the heap may grow by %d%%, want %d%%", live/mb, got, want)
		}
	}
	if got := growthPercent(40*mb, 40*mb, true); got <= 0 || got >= 25 {
		t.Errorf("at the peak of opening, the heap may grow by %d%%", got)
	}
}

func TestPacingGivesWayToTheUser(t *testing.T) {
	for _, name := range []string{"GOGC", "GOMEMLIMIT"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "off")
			paceMemory(1e12)
			if heapBudget.Load() > 1e11 {
				t.Error("the user's own setting was overruled")
			}
		})
	}
}
