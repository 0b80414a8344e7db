package settings

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/lazy"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/replay/settings/internal/filter"
	"github.com/hooktui/hooktui/sessions"
)

// handler is one entry of a group's `hooks`.
type handler struct {
	*protocol.Entry
	place
	rule filter.Rule
}

// place is what hooktui adds to the entries of one file.
type place struct {
	client         protocol.Client
	project, today string
	kept           *keptActivity
	// inert means that the handlers came as text, as in a bundle, which must not pick what runs.
	inert bool
	sent  *sent
}

// recordedCommand is a command that a transcript names, as a handler that can be read and never run.
func recordedCommand(text string) *handler {
	return &handler{
		Entry: &protocol.Entry{Kind: protocol.KindCommand, Text: text},
		place: place{client: clients.Default(), inert: true},
	}
}

// handlerOf returns the handler of a hook that this package loaded, and nil for any other hook.
func handlerOf(hook *replay.Hook) *handler {
	h, _ := hook.Handler.(*handler)
	return h
}

// onTools reports whether the handler's matcher is tested on a tool's name.
func (h *handler) onTools() bool {
	field, _ := h.client.MatchedField(h.Event)
	return field == protocol.ToolName
}

// shown is the handler as the client's records name it.
func (h *handler) shown() string {
	if len(h.Args) == 0 {
		return h.Text
	}
	return h.Text + " " + strings.Join(h.Args, " ")
}

func (h *handler) AsksModel() bool {
	return h.Kind == protocol.KindPrompt || h.Kind == protocol.KindAgent
}

func (h *handler) Handle(s *engine.Scope) (*engine.Reply, error) {
	d := s.Decision()
	for _, c := range h.checks(s.Event) {
		if err := s.Require(c.step, c.subject, c.finding, c.unknown); err != nil {
			h.compareSkipped(s, c.step)
			return nil, err
		}
	}
	if twin := h.twin(s.Listeners(), s.Event); twin != nil {
		detail := lazy.Sprintf("the client runs identical handlers once, and %s at %s is the same",
			twin.Name, twin.Source)
		return nil, s.Require(replay.ReasonDuplicate, "", engine.Finding{Detail: detail}, nil)
	}
	h.attribute(s)
	if h.Refusal != "" {
		return nil, errors.New("the client does not run it: " + h.Refusal)
	}
	if h.AsksModel() {
		return h.ask(s)
	}
	s.WhenExplained(func() { d.Stdin = cmp.Or(d.Stdin, string(s.Event.Payload())) })
	t := h.trialAt(s)
	if s.Hook().Focus != nil {
		reply, err := modelFocus(s)
		if t.Hook == nil {
			return reply, err
		}
	}
	d.Stdin, d.Run = t.Stdin, t.Run
	if t.Err != nil {
		return nil, s.Attempt("run", "", t.Err)
	}
	if t.effect.Outcome == sessions.RunError {
		_ = s.Attempt("run", "", errors.New(t.Run.Effect)) // replyOf gives the error, with its cause
	} else {
		s.Note("run", t.Run.Effect)
	}
	h.compareRun(s, t.effect)
	return replyOf(t.effect)
}

// ask shows the text that the client gives the model. On a stop it follows the conversation and a lead-in of the
// client's.
func (h *handler) ask(s *engine.Scope) (*engine.Reply, error) {
	d := s.Decision()
	recorded := ""
	if i := slices.IndexFunc(d.Recorded, sessions.HookRun.Blocks); i >= 0 {
		recorded = cmp.Or(d.Recorded[i].Message, "(no reason was recorded)")
	}
	detail := "the whole message; the payload lacks what a transcript does not hold"
	if h.Kind == protocol.KindAgent {
		detail = "the task of an agent that can use tools; the payload lacks what a transcript does not hold"
	} else if sessions.IsStop(h.Event) {
		detail = "the client sends the conversation first, " +
			"and puts a lead-in of its own and `Condition: ` before this text"
	}
	s.Note("prompt", detail)
	verdict, err := s.Ask(func() string { return fillIn(h.Text, string(s.Event.Payload())) }, h.Model, recorded)
	if err != nil {
		return nil, err
	}
	if !verdict.Fires {
		if recorded != "" {
			d.Disagreement = "the model is taken to pass, but the transcript shows that this hook blocked"
		}
		return nil, nil
	}
	if verdict.Origin == replay.OriginModel {
		reason, _ := verdict.Fields["reason"].(string)
		return &engine.Reply{Action: replay.Block, Message: cmp.Or(reason, "(the model gave no reason)")}, nil
	}
	return &engine.Reply{Action: replay.Block, Message: cmp.Or(recorded, "(the model's reason)")}, nil
}

// fillIn puts the payload in place of $ARGUMENTS, or after a prompt that has no such placeholder.
func fillIn(prompt, payload string) string {
	if strings.Contains(prompt, "$ARGUMENTS") {
		return strings.ReplaceAll(prompt, "$ARGUMENTS", payload)
	}
	return prompt + "\n\nARGUMENTS: " + payload
}

// replyOf is the hook's reply, given what the client makes of its command's output.
func replyOf(e protocol.Effect) (*engine.Reply, error) {
	if e.Outcome == sessions.RunError {
		return nil, errors.New(e.Words + ": " + e.Message)
	}
	return engine.ReplyOf(e.HookRun), nil
}
