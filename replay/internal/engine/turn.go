package engine

import (
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/sessions"
)

// MarkTurn silences the hooks that fire once a turn, until the next user prompt.
func (s *Scope) MarkTurn() {
	s.fire.MarksTurn, s.fire.Lines = true, s.Event.Transcript().Len()
}

// guarding reports whether the running hook stands in the way of something that can be tried again, such as a call or
// a prompt. Earlier fires then silence it only through its MaxFires, so that a retry is judged as the first try was.
func (s *Scope) guarding() bool {
	return !s.rules.GatesRest && s.Hook().Blocks() && !sessions.IsStop(s.Event.Name)
}

// firedThisTurn skips the hook when any hook has marked the transcript's current turn.
func firedThisTurn(s *Scope) error {
	if s.guarding() {
		return nil
	}
	f := Finding{Holds: true, Detail: lazy.Plain("no hook has fired in this turn")}
	if mark, ok := s.lastMark(); ok {
		if why := s.MissingTranscript(); why != nil {
			return s.Require(ReasonFiredThisTurn, "", Finding{}, why)
		}
		if t := s.Event.Transcript(); t.Len() > 0 && mark.Lines > t.TurnStart() {
			f = silencedBy(mark.Fire)
			if mark.Agent != s.Event.AgentID {
				f.Detail = lazy.Sprintf("silenced: `%s` fired at event %s, "+
					"at line %d of another agent's transcript, and agents share one mark",
					mark.Hook, mark.ID(), mark.Lines)
			}
		}
	}
	return s.Require(ReasonFiredThisTurn, "", f, nil)
}

// silencedBy is the finding of a hook that an earlier fire in the same turn keeps quiet.
func silencedBy(f Fire) Finding {
	return Finding{Cause: f.ID(), Detail: lazy.Sprintf("silenced: `%s` fired at event %s in this turn", f.Hook, f.ID())}
}

// prolongsTurn reports whether a reply of the running hook would keep the agent from stopping, which our rules allow
// once a turn.
func (s *Scope) prolongsTurn() bool {
	return sessions.IsStop(s.Event.Name) && !s.rules.RepeatsAtStops && !s.Hook().Standalone && !s.Hook().Async
}

// stopHookActive skips a hook at a stop when some hook has already kept the agent going in this turn. A gate or an
// LLM hook still runs if its own fires show that it was not that hook: otherwise a script's block would let the agent
// past a check that never ran. A fixed reminder is not worth putting off the stop a second time.
func stopHookActive(s *Scope) error {
	if !s.prolongsTurn() || string(s.Event.Member("stop_hook_active")) != "true" {
		return nil
	}
	f := Finding{Detail: lazy.Plain("a hook has already kept the agent going in this turn (`stop_hook_active`)")}
	checks := s.Hook().Blocks() || s.Hook().LLM() != nil
	if checks && s.firesLost() == nil && s.Event.Transcript().Len() > 0 {
		last := s.lastPlacedFire()
		if last.Lines <= s.Event.Transcript().TurnStart() {
			return nil
		}
		f = silencedBy(last)
	}
	return s.Require(ReasonFiredThisTurn, "", f, nil)
}
