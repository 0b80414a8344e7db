package engine

import (
	"math"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay/internal/window"
	"github.com/hooktui/hooktui/sessions"
)

// LLM is the handler of llm_gate and llm_nudge: it builds a prompt, and fires when the model's verdict says so.
type LLM struct {
	Prompt string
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
	// Layers are its context blocks.
	Layers Layers
}

// The usual sizes of a transcript window.
const (
	RecentWindow    = 15
	WholeTranscript = math.MaxInt
)

// proseEntries is how much prose the <context> block of a hook without signals holds.
const proseEntries = 5

// Handle implements [Handler].
func (h *LLM) Handle(s *Scope) (*Reply, error) {
	if everyCall := h.Blocks && s.Event.Tool != "" && s.rules.JudgesEveryCall; !everyCall {
		if err := firedThisTurn(s); err != nil {
			return nil, err
		}
	}
	if err := when(s, h.When); err != nil {
		return nil, err
	}
	scored, err := h.ask(s)
	if err != nil || s.doubt != nil || s.mode.preview {
		return nil, err
	}
	verdict, err := h.verdict(s, h.form())
	if err != nil {
		return nil, err
	}
	s.decision.Verdict = verdict
	s.trace(verdict.step())
	if !verdict.Fires {
		return nil, nil
	}
	s.fire.Consumed = scored
	s.MarkTurn()
	reply := &Reply{Action: h.action(), Message: verdict.message}
	if reply.Message == "" {
		if reply.Message, err = h.Message(s, verdict.Fields); err != nil {
			return nil, s.Attempt("message", "", err)
		}
	}
	return reply, nil
}

func (h *LLM) action() string { return blockOrWarn(h.Blocks) }

// ask builds the prompt into the decision, and returns the prose that the signals scored.
func (h *LLM) ask(s *Scope) (scored []string, err error) {
	stack := h.Layers.stack(s)
	wantsProse := len(h.Contexts) == 0 || h.When != nil
	var evidence []string
	if h.Signals != nil {
		if scored, err = h.Signals.require(s); err != nil {
			return nil, err
		}
		if evidence, err = h.Signals.evidence(scored...); err != nil {
			return nil, err
		}
	} else if _, off := stack.Suppresses("context"); wantsProse && !(off && s.Brief) {
		evidence = recentProse(s, proseEntries, true)
	}
	list := s.withoutTranscript(contexts.WithDefaults(h.Contexts), h.Signals != nil || wantsProse)
	if len(evidence) > 0 {
		content := contexts.Content{Text: strings.Join(evidence, "\n"), Origin: sessions.Recorded, Detail: "the latest prose"}
		if h.Signals != nil {
			content.Detail = "the lines that the signals match"
		}
		list = slices.Insert(list, 0, contexts.Context(contexts.Fixed{Slot: contexts.Slot{Tag: "context"}, Value: content}))
	}
	s.decision.Stack = stack
	prompt, err := apply(s, contexts.Prompt{}.System(h.Prompt), suppress(stack, list), h.MaxContext)
	if err != nil {
		return nil, err
	}
	d, lines := s.decision, h.Window
	if off, kept := keeps(stack, "diff"); h.Diff != "" && !kept {
		d.Blocks = append(d.Blocks, off)
	} else if h.Diff != "" {
		if prompt, err = appendDiff(s, prompt, h.Diff); err != nil {
			return nil, err
		}
	}
	lacksEvidence := func(b contexts.Block) bool { return b.Required && b.Status == contexts.BlockUnknown }
	if slices.ContainsFunc(d.Blocks, lacksEvidence) && !s.mode.preview {
		return nil, s.doubt // whatever the live hook sent, it was not this
	}
	d.Partial = d.Partial || s.doubt != nil
	if off, kept := keeps(stack, WindowTag); lines > 0 && !kept {
		d.Blocks, lines = slices.Insert(d.Blocks, 0, off), 0
	}
	s.send(prompt, lines)
	if envelope := h.Layers.render(s, h, stack); envelope != "" && !s.Brief {
		d.Prompt += "\n\n" + envelope
	} else if envelope != "" && s.mode.survey {
		d.PromptChars += len("\n\n") + py.Len(envelope)
	}
	return scored, nil
}

// apply adds contexts to prompt and their blocks to the decision. Each required or failed one is a step.
func apply(s *Scope, prompt contexts.Prompt, list []contexts.Context, maxLen int) (contexts.Prompt, error) {
	applied := contexts.ApplyContexts(prompt, s.Subject, list, maxLen)
	d := s.decision
	if d.Constructs = append(d.Constructs, applied.Constructs...); d.Blocks == nil {
		d.Blocks = slices.Clip(applied.Blocks)
	} else {
		d.Blocks = append(d.Blocks, applied.Blocks...)
	}
	if n := len(applied.Blocks); s.mode.preview && applied.Stopped && applied.Blocks[n-1].Err == nil {
		return apply(s, applied.Prompt, list[n:], maxLen)
	}
	for _, b := range applied.Blocks {
		d.Partial = d.Partial || b.Status == contexts.BlockUnknown
		f := Finding{Holds: b.Status == contexts.BlockRendered, Detail: b.Detail}
		if f.Detail == "" && !f.Holds {
			f.Detail = "it is empty"
		}
		var stop error
		if b.Required {
			stop = s.Require(ReasonRequiredContext, "<"+b.Tag+">", f, b.Err)
		} else if b.Status == contexts.BlockError {
			stop = s.Attempt("context", "<"+b.Tag+">", b.Err)
		}
		if stop != nil {
			return prompt, stop
		}
	}
	return applied.Prompt, nil
}

// send puts the final text into the decision: the prompt, behind a window of that many lines of the transcript.
func (s *Scope) send(prompt contexts.Prompt, lines int) {
	d := s.decision
	if d.asked = true; s.Brief {
		if s.mode.survey {
			d.PromptChars, d.window = prompt.Len(), lines
		}
		return
	}
	d.Prompt, s.task = prompt.String(), task{Prompt: prompt}
	if lines <= 0 {
		return
	}
	t := s.Event.Transcript()
	block := window.Render(t, lines, s.rules.WindowOfMessages)
	block.Tag = WindowTag
	s.doubtWindow(&block)
	d.Blocks = slices.Insert(d.Blocks, 0, block)
	lead := beforeTask(t, block.Text)
	s.task.at = len(lead)
	d.Prompt = lead + d.Prompt + afterTask
}

const afterTask = "\n</task>"

func beforeTask(t sessions.Transcript, window string) string {
	open := "<transcript>"
	if t.Path() != "" {
		open = `<transcript path="` + t.Path() + `">`
	}
	return open + "\n" + window + "\n</transcript>\n\n<task>\n"
}
