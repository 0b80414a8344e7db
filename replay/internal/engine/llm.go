package engine

import (
	"math"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay/internal/prose"
	"github.com/hooktui/hooktui/sessions"
)

// LLM is the handler of llm_gate and llm_nudge: it builds a prompt, and fires when the model's verdict says so.
type LLM struct {
	Prompt string
	// Built, if set, is a prompt of several parts that takes the place of Prompt.
	Built *contexts.Prompt
	// Message words the reply from the fields of the verdict.
	Message func(s *Scope, verdict map[string]any) (string, error)
	// Template is the text that Message fills, or "" when Message is the author's own function.
	Template string
	// Blocks makes it a gate, whose verdict field is "block". A nudge's is "fire".
	Blocks  bool
	When    Condition
	Signals *Signals
	// Contexts are the hook's own; the defaults follow them. MaxContext is the budget of each block.
	Contexts   []contexts.Context
	MaxContext int
	// Window is how many lines of the transcript precede the task: 0 for none, or WholeTranscript.
	Window int
	// Diff is "uncommitted", "staged" or a git ref, or "" for no diff.
	Diff string
	// Model is small, medium or large.
	Model string
	// OwnAnswer means that it wants text or fields of its own from the model, or judges the answer with its own code.
	OwnAnswer bool
	// Layers are its context blocks.
	Layers Layers
}

// The usual sizes of a transcript window.
const (
	RecentWindow    = 15
	WholeTranscript = math.MaxInt
)

// latestProse is what the <context> block of a hook without signals holds.
var latestProse = prose.Query{Window: 5, AnyOrigin: true}

// Handle implements [Handler].
func (h *LLM) Handle(s *Scope) (*Reply, error) {
	judgesEveryCall := h.Blocks && s.Event.Tool != "" && s.rules.JudgesEveryCall
	if !judgesEveryCall {
		if err := firedThisTurn(s); err != nil {
			return nil, err
		}
	}
	if err := when(s, h.When); err != nil {
		return nil, err
	}
	scored, err := h.ask(s)
	if err != nil || s.unknown != nil || s.pass == previewing {
		return nil, err
	}
	verdict, err := h.verdict(s, h.form())
	if err != nil {
		return nil, err
	}
	s.noteVerdict(verdict)
	if verdict.Fires || s.rules.PassesConsume {
		s.fire.Consumed = scored
	}
	if !verdict.Fires {
		return nil, nil
	}
	s.MarkTurn()
	message := verdict.message
	if message == "" {
		message, err = h.Message(s, verdict.Fields)
	}
	if err != nil {
		return nil, s.Attempt("message", "", err)
	}
	return &Reply{Action: h.action(), Message: message}, nil
}

func (h *LLM) action() string { return blockOrWarn(h.Blocks) }

// base is the prompt before any context.
func (h *LLM) base() contexts.Prompt {
	if h.Built != nil {
		return *h.Built
	}
	return contexts.Prompt{}.System(h.Prompt)
}

// ask builds the prompt into the decision, and returns the prose that the signals scored.
func (h *LLM) ask(s *Scope) (scored []string, err error) {
	stack := h.Layers.stack(s)
	wantsProse := len(h.Contexts) == 0 || h.When != nil
	var evidence []string
	if h.Signals != nil {
		scored, err = h.Signals.require(s)
		if err == nil {
			evidence, err = h.Signals.evidence(scored...)
		}
		if err != nil {
			return nil, err
		}
	}
	list := s.withoutTranscript(contexts.WithDefaults(h.Contexts), h.Signals != nil || wantsProse)
	if len(evidence) > 0 {
		list = slices.Insert(list, 0, contexts.Context(proseContext{evidence}))
	} else if h.Signals == nil && wantsProse && proseReader(s, latestProse).Any(s.Event, latestProse) {
		list = slices.Insert(list, 0, contexts.Context(proseContext{}))
	}
	s.decision.Stack = stack
	prompt, err := apply(s, h.base(), suppress(stack, list), h.MaxContext)
	if err != nil {
		return nil, err
	}
	d, lines := s.decision, h.Window
	if off, kept := keeps(stack, "diff"); h.Diff != "" && !kept {
		d.Blocks = append(d.Blocks, off)
	} else if h.Diff != "" {
		prompt, err = appendDiff(s, prompt, h.Diff)
		if err != nil {
			return nil, err
		}
	}
	lacksEvidence := func(b contexts.Block) bool { return b.Required && b.Status == contexts.BlockUnknown }
	if slices.ContainsFunc(d.Blocks, lacksEvidence) && s.pass != previewing {
		return nil, s.unknown // whatever the live hook sent, it was not this
	}
	d.Partial = d.Partial || s.unknown != nil
	if off, kept := keeps(stack, WindowTag); lines > 0 && !kept {
		d.Blocks, lines = slices.Insert(d.Blocks, 0, off), 0
	}
	s.send(prompt, lines).envelope = h.Layers.render(s, h, stack)
	return scored, nil
}

// proseContext is the <context> block: the lines that a hook's signals match, or with none the latest prose. That is
// read only if no layer switches the block off.
type proseContext struct{ matched []string }

func (proseContext) Describe() contexts.Slot { return contexts.Slot{Tag: "context"} }

func (c proseContext) Content(subject *contexts.Subject) (contexts.Content, error) {
	lines, detail := c.matched, "the lines that the signals match"
	if lines == nil {
		lines, detail = recentProse(ScopeOf(subject), latestProse), "the latest prose"
	}
	return contexts.Content{Text: strings.Join(lines, "\n"), Origin: sessions.Recorded, Detail: detail}, nil
}

// apply adds contexts to prompt and their blocks to the decision. Each required or failed one is a step.
func apply(s *Scope, prompt contexts.Prompt, list []contexts.Context, maxLen int) (contexts.Prompt, error) {
	applied := contexts.ApplyUnexplained(prompt, s.Subject, list, maxLen)
	d := s.decision
	if d.Blocks == nil {
		d.Blocks = slices.Clip(applied.Blocks)
	} else {
		d.Blocks = append(d.Blocks, applied.Blocks...)
	}
	s.WhenExplained(func() {
		applied.Explain()
		d.Constructs = append(d.Constructs, applied.Constructs...)
	})
	if n := len(applied.Blocks); s.pass == previewing && applied.Stopped && applied.Blocks[n-1].Err == nil {
		return apply(s, applied.Prompt, list[n:], maxLen)
	}
	for i, b := range applied.Blocks {
		d.Partial = d.Partial || b.Status == contexts.BlockUnknown
		var stop error
		if b.Required {
			stop = s.Require(ReasonRequiredContext, "<"+b.Tag+">", findingOf(&applied.Blocks[i]), b.Err)
		} else if b.Status == contexts.BlockError {
			stop = s.Attempt("context", "<"+b.Tag+">", b.Err)
		}
		if stop != nil {
			return prompt, stop
		}
	}
	return applied.Prompt, nil
}

// findingOf says whether a required block has text.
func findingOf(b *contexts.Block) Finding {
	rendered := b.Status == contexts.BlockRendered
	return Finding{Holds: rendered, Detail: lazy.Func(func() string {
		b.Explain()
		if b.Detail == "" && !rendered {
			return "it is empty"
		}
		return b.Detail
	})}
}
