package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// heapBudget is how many bytes the heap may grow to between collections.
var heapBudget atomic.Int64

// paceMemory fits the garbage collector to a session of that many bytes, unless the user has set GOGC or GOMEMLIMIT.
// By itself Go lets the heap grow to twice what is live. That makes for needless collections while little is live, and
// for too much memory once a long session is open.
func paceMemory(size int64) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		heapBudget.Store(max(heapBudget.Load(), 18e6+size/5))
		pace()
		keepPace()
	}
}

var keepPace = sync.OnceFunc(paceAfterNextCollection)

func paceAfterNextCollection() {
	runtime.AddCleanup(new(*int), func(struct{}) {
		pace()
		paceAfterNextCollection()
	}, struct{}{})
}

func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(heapBudget.Load(), int64(live[0].Value.Uint64())))
}

// growthPercent is the GOGC with which the next collection ends as the heap fills its budget. The heap may always grow
// by a quarter, since the collector would otherwise run without pause once the budget is used up.
func growthPercent(budget, live int64) int {
	const smallest = 4 << 20 // the heap that GOGC is a share of when less is live
	return int(max(100*(budget-live)/max(live, smallest), 25))
}
