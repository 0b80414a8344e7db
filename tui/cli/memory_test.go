package cli

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestAMemoryLimitGivesWayToTheUserAndToWhatIsLive(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))
	limited := func() bool { return debug.SetMemoryLimit(-1) < math.MaxInt64 }
	t.Setenv("GOMEMLIMIT", "")
	t.Setenv("GOGC", "50")
	limitMemory(hugeSession)
	if limited() {
		t.Error("the user's own setting was overruled")
	}
	t.Setenv("GOGC", "")
	runtime.GC()
	limitMemory(hugeSession)
	if !limited() {
		t.Error("a huge session got no limit")
	}
	large := make([]byte, hugeSession/2)
	for deadline := time.Now().Add(time.Minute); limited(); runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("the limit stays, with more than that live")
		}
	}
	runtime.KeepAlive(large)
}
