package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// hugeSession is the size in bytes from which a session gets a memory limit.
const hugeSession = 200e6

// limitMemory gives the garbage collector a soft limit that suits a session of that many bytes, unless the user has
// set GOGC or GOMEMLIMIT. About a fifth of a session's size stays live, and by itself Go would double that.
func limitMemory(size int64) {
	if size >= hugeSession && os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		limit := 30e6 + size/100*24
		debug.SetMemoryLimit(limit)
		liftWhenFull(limit)
	}
}

// liftWhenFull ends the limit after a collection that leaves it nearly used up, as a session of very short lines does.
// The collector would otherwise run without pause.
func liftWhenFull(limit int64) {
	runtime.AddCleanup(new(*int), func(limit int64) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		if int64(live[0].Value.Uint64()) > limit/100*85 {
			debug.SetMemoryLimit(math.MaxInt64)
		} else {
			liftWhenFull(limit)
		}
	}, limit)
}
