package scan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/replay"
)

// Hook is the totals of one hook.
type Hook struct {
	*replay.Hook

	upstream string // as in the options of the replay
	counts   map[kind]*Count
	sizes    []int32 // of the prompts, in characters
	// prefix compares the calls within each session. Its Tokens are those of the last session that had a call.
	prefix  blocks.Stability
	session *Session // while one is being counted, if places are kept
}

// kind is a kind of decision. Its group is one of those below or an outcome, and the rest narrows that.
type kind struct{ group, reason, subject string }

// The groups that are no outcome. The subject of a clipped block is its tag, and the reason of a verdict its origin.
const (
	events   = "events"
	prompts  = "prompts"
	clipped  = "clipped"
	block    = "block"
	verdicts = "verdicts"
)

// The groups that are outcomes.
const (
	skipped = string(replay.Skipped)
	unknown = string(replay.Unknown)
	failed  = string(replay.Error)
	passed  = string(replay.Passed)
	fired   = string(replay.Fired)
)

// Count is how many decisions were of one kind.
type Count struct {
	N int
	// Places are in the order of the sources. They are kept only if the scan asked for them.
	Places []Place

	depth int // of a step: how many blocks the prompt had by then
}

// Place is some events of one session.
type Place struct {
	*Session
	Events []int32
}

func hooksOf(hooks []*replay.Hook, upstream string, session *Session) []*Hook {
	totals := make([]*Hook, len(hooks))
	for i, h := range hooks {
		totals[i] = &Hook{Hook: h, upstream: upstream, counts: map[kind]*Count{}, session: session}
	}
	return totals
}

func (h *Hook) entry(k kind) *Count {
	c := h.counts[k]
	if c == nil {
		c = &Count{}
		h.counts[k] = c
	}
	return c
}

func (h *Hook) count(d *replay.Decision, event int) {
	note := func(k kind) *Count {
		c := h.entry(k)
		if c.N++; h.session != nil {
			if c.Places == nil {
				c.Places = []Place{{Session: h.session}}
			}
			c.Places[0].Events = append(c.Places[0].Events, int32(event))
		}
		return c
	}
	note(kind{group: events})
	switch d.Outcome {
	case replay.Skipped:
		note(kind{skipped, string(d.Reason), d.Trace[0].Subject}).depth = len(d.Blocks)
	case replay.Unknown:
		note(kind{group: unknown, reason: string(d.Reason)})
	default:
		note(kind{group: string(d.Outcome)})
	}
	if d.Verdict != nil {
		h.entry(kind{group: verdicts, reason: d.Verdict.Origin}).N++
	}
	if !d.Asked() {
		return
	}
	note(kind{group: prompts})
	h.sizes = append(h.sizes, int32(d.PromptChars))
	h.prefix.Add(d.Layered)
	var tags []string
	for _, b := range d.Blocks {
		if b.Clipped > 0 && !slices.Contains(tags, b.Tag) {
			tags = append(tags, b.Tag)
			note(kind{group: block, subject: b.Tag})
		}
	}
	if len(tags) > 0 {
		note(kind{group: clipped})
	}
}

func (h *Hook) add(part *Hook) {
	for k, c := range part.counts {
		sum := h.entry(k)
		sum.N, sum.Places, sum.depth = sum.N+c.N, append(sum.Places, c.Places...), max(sum.depth, c.depth)
	}
	h.sizes = append(h.sizes, part.sizes...)
	if p := &h.prefix; part.prefix.Calls > 0 {
		p.Calls, p.Pairs, p.Same, p.Tokens = p.Calls+part.prefix.Calls, p.Pairs+part.prefix.Pairs, p.Same+part.prefix.Same, part.prefix.Tokens
		if p.Changes == nil {
			p.Changes = map[string]int{}
		}
		for key, n := range part.prefix.Changes {
			p.Changes[key] += n
		}
	}
}

// total is how many decisions a group has.
func (h *Hook) total(group string) (n int) {
	for k, c := range h.counts {
		if k.group == group {
			n += c.N
		}
	}
	return n
}

// stepOf is the place of a reason in the order in which a hook takes its steps, or -1 for any other word.
func stepOf(reason string) int { return slices.Index(replay.Reasons(), replay.Reason(reason)) }

// kinds lists a group's kinds: steps in the order in which the hook takes them, and others by name.
func (h *Hook) kinds(group string) []kind {
	position := func(k kind) int {
		conditions := map[string][]replay.Condition{"only_if": h.OnlyIf, "skip_if": h.SkipIf}[k.reason]
		return h.counts[k].depth + slices.IndexFunc(conditions, func(c replay.Condition) bool { return c.String() == k.subject })
	}
	all := slices.DeleteFunc(slices.Collect(maps.Keys(h.counts)), func(k kind) bool { return k.group != group })
	slices.SortFunc(all, func(a, b kind) int {
		return cmp.Or(stepOf(a.reason)-stepOf(b.reason), position(a)-position(b),
			cmp.Compare(a.reason, b.reason), cmp.Compare(a.subject, b.subject))
	})
	return all
}

// neverPast is the furthest step of a hook that was skipped wherever its outcome is known, and never built a prompt.
func (h *Hook) neverPast() (step kind, stuck bool) {
	steps := h.kinds(skipped)
	if len(steps) == 0 || h.total(prompts)+h.total(passed)+h.total(fired)+h.total(failed) > 0 {
		return kind{}, false
	}
	return steps[len(steps)-1], true
}

// sizes sums up the sizes of prompts.
type sizes struct {
	Min    int `json:"min"`
	Median int `json:"median"`
	P95    int `json:"p95"`
	Max    int `json:"max"`
	Total  int `json:"total"`
}

// promptChars takes percentiles by nearest rank. It is nil if there was no prompt.
func (h *Hook) promptChars() *sizes {
	if len(h.sizes) == 0 {
		return nil
	}
	slices.Sort(h.sizes)
	at := func(percent int) int { return int(h.sizes[max((len(h.sizes)*percent+99)/100, 1)-1]) }
	s := &sizes{Min: at(0), Median: at(50), P95: at(95), Max: at(100)}
	for _, n := range h.sizes {
		s.Total += int(n)
	}
	return s
}

// tokens estimates as the budgets of blocks do.
func tokens(chars int) int { return (chars + 2) / 4 }

func (h *Hook) hasPrefix() bool { return h.prefix.Tokens > 0 || len(h.prefix.Changes) > 0 }

// breakdown is a group's counts by reason, or by subject where it has no reasons.
func (h *Hook) breakdown(group string) map[string]int {
	counts := map[string]int{}
	for _, k := range h.kinds(group) {
		counts[cmp.Or(k.reason, k.subject)] += h.counts[k].N
	}
	return counts
}
