// Package heap paces the garbage collector by the size of the input.
//
// Go lets the heap grow to twice what is live. That is too much while a large session is being indexed, and makes for
// needless collections afterwards, when little is live and much is decoded and dropped.
package heap

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/hooktui/hooktui/sessions"
)

// Paced gives options with which opening a session makes room for it, unless GOGC or GOMEMLIMIT is set.
func Paced(o sessions.Options) sessions.Options {
	if report := o.Progress; os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		o.Progress = func(done, total int64) {
			if pacer.expect(total); report != nil {
				report(done, total)
			}
		}
	}
	return o
}

var pacer pace

type pace struct {
	mu         sync.Mutex
	size, live int64 // of the largest session so far, and of the heap at the last collection
}

func (p *pace) expect(size int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if size <= p.size {
		return
	}
	if p.size == 0 {
		p.followNextCollection()
	}
	p.size = size
	p.apply()
}

func (p *pace) followNextCollection() {
	runtime.AddCleanup(new(*pace), func(p *pace) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.live = int64(live[0].Value.Uint64())
		p.apply()
		p.followNextCollection()
	}, p)
}

func (p *pace) apply() {
	percent, limit := settings(p.size, p.live)
	debug.SetMemoryLimit(limit)
	debug.SetGCPercent(percent)
}

// settings collect only when a budget is full. Where what is live leaves too little of it, Go's own rule applies.
func settings(size, live int64) (percent int, limit int64) {
	const runtimeOwn = 10e6 // about what counts against a limit besides the heap's objects
	if budget := 30e6 + size/100*24; runtimeOwn+live+live/8 < budget {
		return -1, budget
	}
	return 100, math.MaxInt64
}
