package outcome

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
)

// The ways in which two decisions can differ.
const (
	InOutcome = "outcome"
	InPrompt  = "prompt"
	InReply   = "reply"
	InFiles   = "files"
)

// Pair is what two versions of a hook decided at one event. A side is nil where no such hook listens.
type Pair struct{ Was, Now *replay.Decision }

// Pairs matches two results of one event: the later one's decisions in order, and then those that only the earlier has.
// hooks is from [replay.Pair].
func Pairs(hooks map[*replay.Hook]*replay.Hook, before, after *replay.Result) []Pair {
	pairs := make([]Pair, len(after.Decisions))
	for i := range pairs {
		pairs[i].Now = &after.Decisions[i]
	}
	for i := range before.Decisions {
		was := &before.Decisions[i]
		later := hooks[was.Hook]
		if at := slices.IndexFunc(pairs, func(p Pair) bool { return p.Now != nil && p.Now.Hook == later }); at >= 0 {
			pairs[at].Was = was
		} else {
			pairs = append(pairs, Pair{Was: was})
		}
	}
	return pairs
}

// Sides are the two decisions. One that is missing did nothing, and so counts as skipped.
func (p Pair) Sides() (was, now *replay.Decision) {
	was, now = p.Was, p.Now
	if was == nil {
		was = &replay.Decision{Hook: now.Hook, Outcome: replay.Skipped}
	} else if now == nil {
		now = &replay.Decision{Hook: was.Hook, Outcome: replay.Skipped}
	}
	return was, now
}

// Differences lists the ways in which the sides differ, the weightiest first. Why a hook was skipped is none of them.
func (p Pair) Differences() (ways []string) {
	was, now := p.Sides()
	if Of(was) != Of(now) {
		ways = append(ways, InOutcome)
	}
	if was.Prompt != now.Prompt || was.System != now.System || !slices.Equal(was.EarlierPrompts, now.EarlierPrompts) {
		ways = append(ways, InPrompt)
	}
	if was.Action != now.Action || was.Message != now.Message || was.Extras != now.Extras {
		ways = append(ways, InReply)
	}
	if len(p.Files()) > 0 {
		ways = append(ways, InFiles)
	}
	return ways
}
