// Package heap paces the garbage collector by the size of the input.
//
// Go lets the heap grow to twice what is live. That is too much while a large session is being indexed, and makes for
// needless collections afterwards, when little is live and much is decoded and dropped.
package heap

import (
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
	mu          sync.Mutex
	size, live  int64 // of the largest session so far, and of the heap at the last collection
	collections int   // since that session began to open
}

// openingCollections is about how many collections it takes to get past the peak of opening a session.
const openingCollections = 5

func (p *pace) expect(size int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if size <= p.size {
		return
	}
	if p.size == 0 {
		p.followNextCollection()
	}
	p.size, p.collections = size, 0
	p.apply()
}

func (p *pace) followNextCollection() {
	runtime.AddCleanup(new(*pace), func(p *pace) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.live, p.collections = int64(live[0].Value.Uint64()), p.collections+1
		p.apply()
		p.followNextCollection()
	}, p)
}

func (p *pace) apply() {
	debug.SetGCPercent(percent(p.size, p.live, p.collections < openingCollections))
}

// percent is the GOGC with which the next collection ends as the heap fills its budget. Little room means many
// collections, so there is always some, and more after the opening. Far past the budget, Go's usual doubling applies.
func percent(size, live int64, opening bool) int {
	const smallest = 4 << 20 // the heap that GOGC is a share of when less is live
	budget := 22e6 + size/100*21
	least := live * 2 / 5
	if opening {
		least = live / 8
	}
	room := max(budget-live, least, min(max(2*(live-budget), 20e6), live))
	return int(100 * room / max(live, smallest))
}
