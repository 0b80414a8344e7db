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
		heapBudget.Store(max(heapBudget.Load(), 13e6+size/1000*229))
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
	goal := heapGoal(heapBudget.Load(), live, opening)
	const smallest = 4 << 20 // the heap that GOGC is a share of when less is live
	debug.SetGCPercent(int(100 * (goal - live) / max(live, smallest)))
	// The limit makes Go give back the gaps in a large heap at once. It leaves room for Go's own tables.
	debug.SetMemoryLimit(goal + goal/16 + 23e6)
}

// openingCollections is about how many collections it takes to get past the peak of opening a session.
const openingCollections = 6

// heapGoal is the size of the heap at which the next collection should end. There is always some room to grow, since
// the collector would otherwise run without pause once the budget is used up.
func heapGoal(budget, live int64, opening bool) int64 {
	switch {
	case opening:
		return max(budget, live+live/10)
	case live > budget: // there is no keeping to it, and a fifth of a small heap would fill at once
		return live + max(live/5, 24e6)
	}
	return max(budget, live+live/5)
}
