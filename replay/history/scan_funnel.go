package history

import (
	"cmp"
	"slices"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/replay/outcome"
	"github.com/hooktui/hooktui/sessions"
)

// Funnel counts one hook's decisions by how far they got. For example: of 100 events, 90 were skipped by a condition,
// 10 built a prompt, and 2 of those fired.
type Funnel struct {
	*replay.Hook

	upstream string // as in the options of the replay
	counts   map[kind]*Count
	sizes    []int32 // of the prompts, in characters
	times    []int32 // of the runs that were made now, in milliseconds
	// prefix compares the calls within each session. Its Tokens are those of the last session that had a call.
	prefix  blocks.Stability
	session *Session // while one is being counted, if places are kept
}

// Group is a class of decisions that a funnel counts. One decision is in several, such as Events, Prompts and Fired.
type Group string

// The groups of a funnel.
const (
	Events         Group = "events"
	Prompts        Group = "prompts"
	ClippedPrompts Group = "clipped"
	ClippedBlocks  Group = "block"    // a count for each tag, which is its Subject
	Verdicts       Group = "verdicts" // a count for each origin, which is its Reason
	// Recorded has the unknown decisions of which the transcript tells, with a count for each thing that the hook did.
	Recorded Group = "recorded"

	Skipped = Group(replay.Skipped) // a count for each step that stopped the hook
	Unknown = Group(replay.Unknown) // a count for each reason
	Failed  = Group(replay.Error)
	Passed  = Group(replay.Passed)
	Fired   = Group(replay.Fired)
)

// kind is the key of a Count.
type kind struct {
	group           Group
	reason, subject string
}

// Count is how many decisions were of one kind.
type Count struct {
	// Reason and Subject tell the counts of one group apart, as in "only_if" and "Tool(Bash)". Either may be "".
	Reason, Subject string
	N               int
	// Places are in the order of the sources. They are kept only if the scan asked for them.
	Places []Place

	depth int // of a step: how many blocks the prompt had by then
}

// Place is some events of one session.
type Place struct {
	*Session
	Events []int32 // their positions
	First  sessions.EventID
}

func funnelsOf(hooks []*replay.Hook, upstream string, session *Session) []*Funnel {
	totals := make([]*Funnel, len(hooks))
	for i, h := range hooks {
		totals[i] = &Funnel{Hook: h, upstream: upstream, counts: map[kind]*Count{}, session: session}
	}
	return totals
}

func (h *Funnel) entry(k kind) *Count {
	c := h.counts[k]
	if c == nil {
		c = &Count{Reason: k.reason, Subject: k.subject}
		h.counts[k] = c
	}
	return c
}

func (h *Funnel) count(d *replay.Decision, ev *sessions.Event) {
	note := func(k kind) *Count {
		c := h.entry(k)
		c.N++
		if h.session != nil {
			if c.Places == nil {
				c.Places = []Place{{Session: h.session}}
			}
			c.Places[0].note(ev)
		}
		return c
	}
	note(kind{group: Events})
	switch d.Outcome {
	case replay.Skipped:
		note(kind{Skipped, string(d.Reason), d.SkippedBy}).depth = len(d.Blocks)
	case replay.Unknown:
		note(kind{group: Unknown, reason: string(d.Reason)})
		if past := pastOf(d); past != "" {
			note(kind{group: Recorded, reason: past})
		}
	default:
		note(kind{group: Group(d.Outcome)})
	}
	if d.Run != nil {
		h.times = append(h.times, int32(d.Run.Duration.Milliseconds()))
	}
	if d.Verdict != nil {
		h.entry(kind{group: Verdicts, reason: d.Verdict.Origin}).N++
	}
	if !d.Asked() {
		return
	}
	note(kind{group: Prompts})
	h.sizes = append(h.sizes, int32(d.PromptLen()))
	h.prefix.Add(d.Layered)
	var tags []string
	for _, b := range d.Blocks {
		if b.Clipped > 0 && !slices.Contains(tags, b.Tag) {
			tags = append(tags, b.Tag)
			note(kind{group: ClippedBlocks, subject: b.Tag})
		}
	}
	if len(tags) > 0 {
		note(kind{group: ClippedPrompts})
	}
}

// The reasons of the group Recorded.
const (
	PastBlocked  = "blocked"
	PastReplied  = "replied" // in any other way, as with context or a rewrite
	PastFailed   = "failed"
	PastPassed   = "passed"
	PastNoRecord = "no_record" // which is all that a silent success leaves
)

// pastOf says what the transcript recorded of a hook that was not decided now, or is "".
func pastOf(d *replay.Decision) string {
	switch s := outcome.StandingOf(d); {
	case s.Basis == outcome.Now:
		return ""
	case s.Basis == outcome.Silent:
		return PastNoRecord
	case s.Action == replay.Block:
		return PastBlocked
	case s.Kind == outcome.Fired:
		return PastReplied
	case s.Kind == outcome.Failed:
		return PastFailed
	}
	return PastPassed
}

func (h *Funnel) add(part *Funnel) {
	for k, c := range part.counts {
		sum := h.entry(k)
		sum.N, sum.Places, sum.depth = sum.N+c.N, append(sum.Places, c.Places...), max(sum.depth, c.depth)
	}
	h.sizes, h.times = append(h.sizes, part.sizes...), append(h.times, part.times...)
	if part.prefix.Calls > 0 {
		p := &h.prefix
		p.Calls += part.prefix.Calls
		p.Pairs += part.prefix.Pairs
		p.Same += part.prefix.Same
		p.Tokens = part.prefix.Tokens
		if p.Changes == nil {
			p.Changes = map[string]int{}
		}
		for key, n := range part.prefix.Changes {
			p.Changes[key] += n
		}
	}
}

// Total is how many decisions a group has.
func (h *Funnel) Total(group Group) (n int) {
	for k, c := range h.counts {
		if k.group == group {
			n += c.N
		}
	}
	return n
}

// Count is the only count of a group that has no reasons or subjects, such as Fired.
func (h *Funnel) Count(group Group) *Count { return cmp.Or(h.counts[kind{group: group}], &Count{}) }

// Counts lists a group's counts: steps in the order in which the hook takes them, and others by name.
func (h *Funnel) Counts(group Group) (all []*Count) {
	for k, c := range h.counts {
		if k.group == group {
			all = append(all, c)
		}
	}
	step := func(c *Count) int { return slices.Index(replay.Reasons(), replay.Reason(c.Reason)) }
	withinStep := func(c *Count) int {
		conditions := map[string][]replay.Condition{"only_if": h.OnlyIf, "skip_if": h.SkipIf}[c.Reason]
		isSubject := func(condition replay.Condition) bool { return condition.String() == c.Subject }
		return c.depth + slices.IndexFunc(conditions, isSubject)
	}
	slices.SortFunc(all, func(a, b *Count) int {
		return cmp.Or(step(a)-step(b), withinStep(a)-withinStep(b),
			cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Subject, b.Subject))
	})
	return all
}

// Breakdown is a group's counts by reason, or by subject where it has no reasons.
func (h *Funnel) Breakdown(group Group) map[string]int {
	counts := map[string]int{}
	for _, c := range h.Counts(group) {
		counts[cmp.Or(c.Reason, c.Subject)] += c.N
	}
	return counts
}

// NeverPast is the furthest step of a hook that was skipped wherever its outcome is known, and never built a prompt.
// It is nil for any other hook.
func (h *Funnel) NeverPast() *Count {
	steps := h.Counts(Skipped)
	if h.Standalone && h.counts[kind{group: Unknown, reason: string(replay.ReasonNotRun)}] != nil {
		return nil // it passed every step, and only its command was not run
	}
	if len(steps) == 0 || h.Total(Prompts)+h.Total(Passed)+h.Total(Fired)+h.Total(Failed)+h.Total(Recorded) > 0 {
		return nil
	}
	return steps[len(steps)-1]
}

// Findings are the mistakes in the hook's declaration, which may be why it never fires, or always does.
func (h *Funnel) Findings() []replay.Problem { return lint.CheckFor(h.Hook, h.upstream, h.Client) }

// Sizes sums up the sizes of a hook's prompts, or the times of its runs.
type Sizes struct {
	Min    int `json:"min"`
	Median int `json:"median"`
	P95    int `json:"p95"`
	Max    int `json:"max"`
	Total  int `json:"total"`
}

// PromptSizes is in characters, with percentiles by nearest rank. It is nil if there was no prompt.
func (h *Funnel) PromptSizes() *Sizes {
	if len(h.sizes) == 0 {
		return nil
	}
	return new(sizesOf(h.sizes))
}

// RunsNow is how often the scan itself ran the hook's command, and how many milliseconds that took.
func (h *Funnel) RunsNow() (int, Sizes) { return len(h.times), sizesOf(h.times) }

// sizesOf sorts the values and sums them up.
func sizesOf(values []int32) (s Sizes) {
	if len(values) == 0 {
		return s
	}
	slices.Sort(values)
	at := func(percent int) int { return int(values[max((len(values)*percent+99)/100, 1)-1]) }
	s = Sizes{Min: at(0), Median: at(50), P95: at(95), Max: at(100)}
	for _, n := range values {
		s.Total += int(n)
	}
	return s
}

// Tokens estimates the tokens in that many characters, as the budgets of blocks do.
func Tokens(chars int) int { return (chars + 2) / 4 }

// Prefix says how often the start of the hook's prompts stayed the same from call to call. It is nil if they have no
// prefix.
func (h *Funnel) Prefix() *blocks.Stability {
	if h.prefix.Tokens == 0 && len(h.prefix.Changes) == 0 {
		return nil
	}
	return &h.prefix
}

// Upstream is who decided a Python hook, and nil for any other.
func (h *Funnel) Upstream() *replay.Upstream { return h.Hook.UpstreamUnder(h.upstream) }
