// Package ahead lets one step of a loop work on another core, a little ahead of the loop's body.
package ahead

import "iter"

// Lead is how many results can wait for the body.
const Lead = 2

// Map does the work for each batch, in order and on another goroutine,
// which has ended when the loop over its result does.
func Map[In, Out any](batches iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		ready, stop := make(chan Out, Lead), make(chan struct{})
		go func() {
			defer close(ready)
			for batch := range batches {
				out := work(batch)
				select {
				case <-stop:
					return
				case ready <- out:
				}
			}
		}()
		defer func() {
			close(stop)
			for range ready {
			}
		}()
		for batch := range ready {
			if !yield(batch) {
				return
			}
		}
	}
}
