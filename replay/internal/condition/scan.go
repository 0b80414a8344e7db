package condition

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// scanner picks out some of a transcript's calls. It tests each call once in a session, whatever the order of events.
type scanner struct {
	test func(s *engine.Scope, t sessions.Transcript, use int) (bool, error)
	// thisTurn keeps to the current turn, and subagents looks into their transcripts too.
	thisTurn, subagents bool
}

// where makes a scanner whose test reads only the transcript's index, so that no call is decoded.
func where(test func(u sessions.Use) bool) *scanner {
	return &scanner{
		test: func(_ *engine.Scope, t sessions.Transcript, use int) (bool, error) { return test(t.Uses()[use]), nil },
	}
}

// progress is how far one transcript has been tested, and what passed.
type progress struct {
	tested int
	hits   []int
	err    error // of the test that stopped the scan
}

// advance tests the items up to n that are new, and returns the hits before n.
func (p *progress) advance(n int, test func(i int) (bool, error)) ([]int, error) {
	for p.tested < n && p.err == nil {
		var ok bool
		ok, p.err = test(p.tested)
		if ok {
			p.hits = append(p.hits, p.tested)
		}
		if p.err == nil {
			p.tested++
		}
	}
	hits := p.hits[:sort.SearchInts(p.hits, n)]
	if p.tested < n {
		return hits, p.err
	}
	return hits, nil
}

type memoKey struct{ owner, transcript any }

// hit is a call that a scanner picked.
type hit struct {
	sessions.Use
	t   sessions.Transcript
	use int
	// bySubagent means that t is not the hook's own transcript.
	bySubagent bool
}

// passed lists the calls of t that pass the test.
func (c *scanner) passed(s *engine.Scope, t sessions.Transcript) ([]int, error) {
	tested := engine.Memo[progress](s, memoKey{c, t.Key()})
	return tested.advance(len(t.Uses()), func(i int) (bool, error) { return c.test(s, t, i) })
}

// agentFiles sorts a session's subagents into those that a scanner must look at and those that it need not.
type agentFiles struct {
	listed              bool
	promising, untested []sessions.Transcript // whole files
}

// agent is the whole file of t's subagent number i, counting only those in which some call passes the test. It is false
// past the last. A session can have thousands of subagents, and each event would otherwise visit them all.
func (c *scanner) agent(s *engine.Scope, t sessions.Transcript, i int) (sessions.Transcript, bool) {
	type key memoKey
	files := engine.Memo[agentFiles](s, key{c, t.Key()})
	if !files.listed {
		files.listed, files.untested = true, t.EverySubagent()
	}
	for ; i == len(files.promising) && len(files.untested) > 0; files.untested = files.untested[1:] {
		if found, err := c.passed(s, files.untested[0]); len(found) > 0 || err != nil {
			files.promising = append(files.promising, files.untested[0])
		}
	}
	if i == len(files.promising) {
		return sessions.Transcript{}, false
	}
	return files.promising[i], true
}

// last gives the last visible one of some calls of t, and the calls before it. A call that failed is invisible.
func (c *scanner) last(t sessions.Transcript, among []int) (h hit, earlier []int, ok bool) {
	uses := t.Uses()
	for n, i := range slices.Backward(among) {
		if c.thisTurn && uses[i].Line < t.TurnStart() {
			break
		}
		if _, errored := t.Result(i); !errored {
			return hit{Use: uses[i], t: t, use: i}, among[:n], true
		}
	}
	return hit{}, nil, false
}

// hits yields the visible calls of t that pass a test which cannot fail, latest first.
func (c *scanner) hits(s *engine.Scope, t sessions.Transcript) iter.Seq[hit] {
	return func(yield func(hit) bool) {
		found, _ := c.passed(s, t)
		for h, earlier, ok := c.last(t, found); ok && yield(h); {
			h, earlier, ok = c.last(t, earlier)
		}
	}
}

// latest is the last visible call that passes the test, in the hook's own transcript if there is one there.
func (c *scanner) latest(s *engine.Scope) (hit, bool, error) {
	t := s.Event.Transcript()
	found, failure := c.passed(s, t)
	h, _, ok := c.last(t, found)
	for i := 0; !ok && c.subagents; i++ {
		whole, exists := c.agent(s, t, i)
		if !exists {
			break
		}
		if then, began := t.Subagent(whole); began {
			found, err := c.passed(s, then)
			h, _, ok = c.last(then, found)
			h.bySubagent, failure = true, cmp.Or(err, failure)
		}
	}
	if !ok {
		return hit{}, false, failure
	}
	return h, true, nil
}

// scope says where the scanner looks, for a sentence of the trace: "in this turn, subagents included".
func (c *scanner) scope() string {
	where := "so far"
	if c.thisTurn {
		where = "in this turn"
	}
	if c.subagents {
		where += ", subagents included"
	}
	return where
}

// found makes the finding that this call decides, and points it at the call's event.
func (h hit) found(s *engine.Scope, holds bool, format string, args ...any) (engine.Finding, error) {
	f := engine.Finding{Holds: holds, Detail: lazy.Sprintf(format, args...)}
	if !s.Explains() {
		return f, nil
	}
	if ev := s.Earlier(h.ID); ev != nil {
		f.Cause = ev.ID()
		f.Detail = f.Detail.Appendf(" at event %s", f.Cause)
	}
	return f, nil
}
