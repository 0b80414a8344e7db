package heap

import (
	"runtime"
	"runtime/metrics"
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

func gogc() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// await collects until the pacer has followed.
func await(t *testing.T, roomy bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); gogc() > 100 != roomy; time.Sleep(time.Millisecond) {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatalf("GOGC is %d", gogc())
		}
	}
}

func TestThePaceFollowsWhatIsLive(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	t.Setenv("GOGC", "50")
	before := gogc()
	if open(t); gogc() != before {
		t.Error("the user's own setting was overruled")
	}
	t.Setenv("GOGC", "")
	open(t)
	await(t, true)
	large := make([]byte, 64<<20)
	await(t, false)
	runtime.KeepAlive(large)
	await(t, true)
}

func TestTheHeapAlwaysHasRoom(t *testing.T) {
	for size := int64(1); size < 1e12; size *= 10 {
		for live := int64(0); live < 1e11; live = live*5/4 + 1e5 {
			if p := percent(size, live, false); p < 39 || percent(size, live, true) < 12 || live > 50e6+size && p != 100 {
				t.Fatalf("GOGC is %d with %d bytes live of a session of %d", p, live, size)
			}
		}
	}
}
