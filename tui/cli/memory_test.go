package cli

import "testing"

func TestTheHeapFillsItsBudgetAndCanAlwaysGrow(t *testing.T) {
	for live, want := range map[int64]int64{0: 400, 100: 400, 320: 400, 400: 480, 4000: 4800} {
		if got := heapGoal(400, live, false); got != want {
			t.Errorf("with %d live of 400, the heap may grow to %d, want %d", live, got, want)
		}
	}
	if got := heapGoal(400, 400, true); got <= 400 || got >= 480 {
		t.Errorf("at the peak of opening, the heap may grow to %d", got)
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
