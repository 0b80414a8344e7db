package history

import (
	"runtime"
	"sync"

	"github.com/hooktui/hooktui/replay"
	"golang.org/x/sync/errgroup"
)

// walk opens the sources on all cores, and calls work for each while it is open. It hands the results to done in the
// order of the sources, on the caller's goroutine. For a source that cannot be opened, done gets the error instead.
func walk[T any](
	b *Batch, hooks []*replay.Hook, work func(*openSource) (T, error), done func(Source, T, error),
) {
	type job struct {
		value            T
		err              error
		marked, finished chan struct{}
	}
	jobs := make([]job, len(b.Sources))
	progress, opener := &meter{report: b.Progress}, newOpener(b.query, hooks)
	for i, src := range b.Sources {
		jobs[i].marked, jobs[i].finished = make(chan struct{}), make(chan struct{})
		progress.total += src.Size
	}
	run := func(i int) (value T, err error) {
		part := progress.part(b.Sources[i].Size)
		defer part(1)
		o, err := opener.open(b.Sources[i], func(done, total int64) {
			part(readShare * float64(done) / float64(max(total, 1)))
		})
		if i > 0 {
			<-jobs[i-1].marked // so that which event is the copy does not depend on timing
		}
		if err == nil {
			opener.markCopies(o, i == len(jobs)-1)
		}
		close(jobs[i].marked)
		if err != nil {
			return value, err
		}
		defer o.Session.Close()
		o.order = i
		o.reached = func(event int) {
			if o.slow || event%progressEvents == 0 {
				part(readShare + (1-readShare)*float64(event)/float64(len(o.Session.Events())))
			}
		}
		return work(o)
	}
	go func() {
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		if b.Serial {
			workers.SetLimit(1)
		}
		for i := range jobs {
			workers.Go(func() error {
				defer close(jobs[i].finished)
				jobs[i].value, jobs[i].err = run(i)
				return nil
			})
		}
	}()
	for i, src := range b.Sources {
		<-jobs[i].finished
		done(src, jobs[i].value, jobs[i].err)
		jobs[i].value = *new(T)
	}
}

const (
	// readShare is how much of a source's work is taken to be reading it.
	readShare      = 0.3
	progressEvents = 256
)

// meter adds up the progress of the sources.
type meter struct {
	report      func(done, total int64)
	mu          sync.Mutex
	done, total int64
}

// part returns the function by which one source says what fraction of it is done.
func (m *meter) part(size int64) func(fraction float64) {
	var counted int64
	return func(fraction float64) {
		if m.report == nil {
			return
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		now := max(counted, int64(fraction*float64(size)))
		m.done, counted = m.done+now-counted, now
		m.report(m.done, m.total)
	}
}
