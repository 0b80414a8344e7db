package engine

import (
	"strings"

	"github.com/hooktui/hooktui/internal/py"
)

// FixedReply is the handler of hook, block_command and warn_command: a fixed message, as written.
// It runs even after another hook has blocked the event.
type FixedReply Reply

// Handle implements [Handler].
func (n FixedReply) Handle(*Scope) (*Reply, error) {
	if n.Message == "" {
		return nil, nil
	}
	return new(Reply(n)), nil
}

func (n FixedReply) action() string { return n.Action }

// Nudge is the handler of nudge and gate: a fixed message behind a predicate and signals, each optional.
type Nudge struct {
	Message string
	// Blocks makes it a gate, which puts off a stop at most once a turn.
	Blocks  bool
	When    Condition
	Signals *Signals
}

// Handle implements [Handler].
func (n *Nudge) Handle(s *Scope) (*Reply, error) {
	reply := &Reply{Action: n.action(), Message: py.Normalise(n.Message)}
	if n.Blocks {
		if err := firedThisTurn(s); err != nil {
			return nil, err
		}
	}
	if err := when(s, n.When); err != nil {
		return nil, err
	}
	if n.Signals != nil {
		scored, err := n.Signals.require(s)
		if err != nil {
			return nil, err
		}
		lines, err := n.Signals.evidence(strings.Join(scored, "\n"))
		if err != nil {
			return nil, err
		}
		s.fire.Consumed, s.fire.Echoes = scored, sentences(reply.Message)
		if len(lines) > 0 {
			reply.Message += "\n\nTriggered by: " + strings.Join(lines, "; ")
		}
	}
	if n.Blocks || n.Signals != nil {
		s.MarkTurn()
	}
	return reply, nil
}

func (n *Nudge) action() string { return blockOrWarn(n.Blocks) }

func blockOrWarn(blocks bool) string {
	if blocks {
		return Block
	}
	return Warn
}

func when(s *Scope, c Condition) error {
	if c == nil {
		return nil
	}
	f, err := c.Check(s)
	return s.Require(ReasonWhen, c.String(), f, err)
}
