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
		heapBudget.Store(max(heapBudget.Load(), 16e6+size/1000*215))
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
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
	metrics.Read(heap)
	live, opening := int64(heap[0].Value.Uint64()), heap[1].Value.Uint64() < openingCollections
	budget := heapBudget.Load()
	debug.SetGCPercent(growthPercent(budget, live, opening))
	// The limit makes Go give back the gaps in a large heap at once. It stays clear of what is live.
	debug.SetMemoryLimit(max(budget+budget/16, live+live/3) + 12e6)
}

// openingCollections is about how many collections it takes to get past the peak of opening a session.
const openingCollections = 6

// growthPercent is the GOGC with which the next collection ends as the heap fills its budget. There is always some room
// to grow, since the collector would otherwise run without pause once the budget is used up.
func growthPercent(budget, live int64, opening bool) int {
	const smallest = 4 << 20 // the heap that GOGC is a share of when less is live
	least := 25
	if opening {
		least = 5
	}
	return max(int(100*(budget-live)/max(live, smallest)), least)
}
