package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/internal/pyregex"
	"github.com/hooktui/hooktui/replay/internal/prose"
)

// Signals scores the recent prose of a session, and lets a hook go on when the score reaches a threshold.
type Signals struct {
	Patterns, Vetoes []Signal
	Threshold        int
	// Window is how many entries of prose are scored, or WholeTurn.
	Window int
	// PerText makes one entry have to reach the threshold alone.
	PerText bool
	// AnyOrigin scores the user's prose as well as the assistant's.
	AnyOrigin bool
}

// WholeTurn as a window is all of the current turn.
const WholeTurn = prose.Turn

// Signal is one weighted test on an entry of prose.
type Signal struct {
	Name   string
	Weight int
	// Match reports whether text has the signal. A [contexts.UnknownError] means that this cannot be known.
	Match func(text string) (bool, error)
}

// require adds the signals step to the trace, and returns the entries that scored.
func (g *Signals) require(s *Scope) ([]string, error) {
	if why := s.MissingTranscript(); why != nil {
		return nil, s.Require(ReasonSignals, "", Finding{}, why)
	}
	entries, damped := withoutEchoes(recentProse(s, prose.Query{Window: g.Window, AnyOrigin: g.AnyOrigin}), s.echoes())
	scored, f, err := g.score(s, entries)
	if damped {
		f.Detail = f.Detail.Appendf("; echoes of earlier nudges were left out, " +
			"by a simpler sentence splitter than the live hook's")
	}
	return scored, s.Require(ReasonSignals, "", f, err)
}

func recentProse(s *Scope, q prose.Query) []string { return proseReader(s, q).Entries(s.Event, q) }

func proseReader(s *Scope, q prose.Query) *prose.Reader {
	type perTranscript struct {
		prose.Query
		transcript any
	}
	return Memo[prose.Reader](s, perTranscript{q, s.Event.Transcript().Key()})
}

// tally adds up the weights of signals: sure for those that match, and unsure for those that cannot be tested.
type tally struct {
	hit          []bool
	sure, unsure int
	unknown      error
}

func (t *tally) add(s *Scope, signals []Signal, text string) (matched bool, err error) {
	if t.hit == nil {
		t.hit = make([]bool, len(signals))
	}
	t.unsure = 0
	for i, signal := range signals {
		ok := false
		err := Memo[pyregex.TimeoutBudget](s, &signals[i]).Try(s.Event.Number, s.FirstPass(), text, func() (err error) {
			ok, err = signal.Match(text)
			return err
		})
		switch {
		case contexts.AsUnknown(err) != nil:
			t.unsure, t.unknown = t.unsure+signal.Weight, err
		case err != nil:
			return false, err
		case ok && !t.hit[i]:
			t.hit[i], t.sure = true, t.sure+signal.Weight
		}
		matched = matched || ok
	}
	return matched, nil
}

func (g *Signals) score(s *Scope, entries []string) (scored []string, f Finding, err error) {
	var vetoes tally
	for _, text := range entries {
		if vetoed, err := vetoes.add(s, g.Vetoes, text); err != nil {
			return nil, f, err
		} else if vetoed {
			return nil, Finding{
				Detail: lazy.Sprintf("vetoed: %s matches %q", hits(g.Vetoes, vetoes), display.Brief(text, 60)),
			}, nil
		}
	}
	var best tally
	var reachable error
	consumed := 0
	for _, text := range entries {
		if event, used := s.consumedAt(text); used {
			consumed, f.Cause = consumed+1, event
			continue
		}
		t := &best
		if g.PerText {
			t = &tally{}
		}
		matched, err := t.add(s, g.Patterns, text)
		if err != nil {
			return nil, f, err
		}
		if matched && (!g.PerText || t.sure >= g.Threshold) && !slices.Contains(scored, text) {
			scored = append(scored, text)
		}
		if t.unknown != nil && t.sure+t.unsure >= g.Threshold {
			reachable = t.unknown
		}
		if t.sure > best.sure {
			best = *t
		}
	}
	f.Holds = best.sure >= g.Threshold && len(scored) > 0
	f.Detail = lazy.Sprintf("score %d of %d needed, over %d entries: %s",
		best.sure, g.Threshold, len(entries), hits(g.Patterns, best))
	if consumed > 0 {
		f.Detail = f.Detail.Appendf("; %d used up by an earlier fire", consumed)
	}
	switch {
	case f.Holds:
		return scored, f, vetoes.unknown
	case reachable != nil:
		return scored, f, reachable
	}
	return nil, f, nil
}

func hits(signals []Signal, t tally) string {
	var names []string
	for i, hit := range t.hit {
		if hit {
			names = append(names, fmt.Sprintf("`%s`", signals[i].Name))
		}
	}
	if len(names) == 0 {
		return "no signal matches"
	}
	return strings.Join(names, ", ")
}

// evidence lists, for each text and then for each signal, the lines that the signal matches.
func (g *Signals) evidence(texts ...string) ([]string, error) {
	var found []string
	for _, text := range texts {
		lines := py.SplitLines(text)
		for _, signal := range g.Patterns {
			for _, line := range lines {
				ok, err := signal.Match(line)
				if err != nil && contexts.AsUnknown(err) == nil {
					return nil, err
				}
				if ok {
					found = append(found, line)
				}
			}
		}
	}
	return found, nil
}
