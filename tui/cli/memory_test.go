package cli

import "testing"

func TestTheHeapFillsItsBudgetAndCanAlwaysGrow(t *testing.T) {
	for live, want := range map[int64]int64{0: 40, 10: 40, 30: 40, 40: 48, 50: 74, 4000: 4800} {
		if got := heapGoal(40e6, live*1e6, false); got != want*1e6 {
			t.Errorf("with %d MB live of 40, the heap may grow to %d, want %d MB", live, got, want)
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
