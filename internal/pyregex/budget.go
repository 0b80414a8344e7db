package pyregex

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"
)

// maxTimeouts is on how many texts a pattern may time out in one session.
const maxTimeouts = 3

var seed = sync.OnceValue(maphash.MakeSeed)

func digest(text string) uint64 { return maphash.String(seed(), text) }

// TimeoutBudget stops the searches of one pattern in one session after its first timeouts. An event that is decided
// again gets the answers that it got in its turn. The zero value is ready, and is not safe for concurrent use.
type TimeoutBudget struct {
	slow  []uint64 // the texts that timed out
	event int      // the latest at which the pattern ran in its turn
	tried []uint64 // the texts of that event
}

// Search is [Regexp.Search] under [TimeoutBudget.Try]. A text that plainly has no match is answered even after giving
// up.
func (p *TimeoutBudget) Search(event int, inTurn bool, re *Regexp, text string) (match *Match, err error) {
	if re.MayMatchWithin(text) {
		err = p.Try(event, inTurn, text, func() (err error) {
			match, err = re.Search(text)
			return err
		})
	}
	return match, err
}

// Try calls search, which looks at text, unless the pattern has been given up on. Then its error wraps [ErrTimeout].
func (p *TimeoutBudget) Try(event int, inTurn bool, text string, search func() error) error {
	id := digest(text)
	if len(p.slow) == maxTimeouts {
		if event > p.event || event == p.event && !slices.Contains(p.tried, id) {
			return fmt.Errorf("%w on %d texts, and is not run after event %d", ErrTimeout, maxTimeouts, p.event)
		}
		return search()
	}
	err := search()
	if inTurn {
		if event != p.event {
			p.event, p.tried = event, p.tried[:0]
		}
		p.tried = append(p.tried, id)
		if errors.Is(err, ErrTimeout) && !slices.Contains(p.slow, id) {
			p.slow = append(p.slow, id)
		}
	}
	return err
}
