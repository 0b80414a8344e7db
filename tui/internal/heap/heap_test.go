package heap

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/sessions"
)

func open(t *testing.T) {
	t.Helper()
	told := false
	o := Paced(sessions.Options{Progress: func(int64, int64) { told = true }})
	if _, err := sessions.Read(strings.NewReader(`{"type":"user","message":{"content":"Go."}}`), o); err != nil || !told {
		t.Fatal(told, err)
	}
}

func limited() bool { return debug.SetMemoryLimit(-1) < 1<<30 }

// await collects until the pacer has followed.
func await(t *testing.T, want bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); limited() != want; time.Sleep(time.Millisecond) {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatalf("the limit is %d", debug.SetMemoryLimit(-1))
		}
	}
}

func TestTheBudgetHoldsOnlyWhileTheLiveHeapFitsIt(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	t.Setenv("GOGC", "50")
	before := debug.SetMemoryLimit(-1)
	if open(t); debug.SetMemoryLimit(-1) != before {
		t.Error("the user's own setting was overruled")
	}
	t.Setenv("GOGC", "")
	if open(t); !limited() {
		t.Fatal("no budget was set")
	}
	large := make([]byte, 64<<20)
	await(t, false)
	runtime.KeepAlive(large)
	await(t, true)
}
