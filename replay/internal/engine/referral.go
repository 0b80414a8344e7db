package engine

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/sessions"
)

// Referral is one event that a [DeciderSession] is to decide, with what it may ask of the engine meanwhile.
type Referral struct {
	Event *sessions.Event
	Hooks []*Hook

	engine *Engine
	asked  map[*Hook]*Decision // the engine's part of each decision: verdicts, answers and context blocks
}

// The values of [Request.To].
const (
	ToClassifier = "classifier"
	ToModel      = "model"
)

// Request is something that a hook sent out. Newer releases of captain-hook ask a fast classifier first, and the model
// only if that is not enough.
type Request struct {
	To string `json:"to"`
	// Questions, by the field that each decides, and State, which is the evidence, are a classifier's.
	Questions map[string]string `json:"questions"`
	State     string            `json:"state"`
	Prompt    string            `json:"prompt"`
}

// MarshalJSON writes the fields of the request's own kind, empty ones too.
func (q Request) MarshalJSON() ([]byte, error) {
	if q.To == ToClassifier {
		return json.Marshal(map[string]any{"to": q.To, "questions": q.Questions, "state": q.State})
	}
	return json.Marshal(map[string]any{"to": q.To, "prompt": q.Prompt})
}

// Text is the request as one text. For a classifier that is the state, and then each question in a tag.
func (q Request) Text() string {
	parts := []string{cmp.Or(q.Prompt, q.State)}
	for _, field := range slices.Sorted(maps.Keys(q.Questions)) {
		parts = append(parts, `<question field="`+field+"\">\n"+q.Questions[field]+"\n</question>")
	}
	return strings.TrimPrefix(strings.Join(parts, "\n\n"), "\n\n")
}

// Query is a request whose verdict a decider wants.
type Query struct {
	Request Request
	// Schema is the JSON schema of the answer, or nil for free text.
	Schema []byte
	// Model is as for an [LLM]. Template is as [Question.Message].
	Model, Template string
}

// Within lends work a scope in which the hook is running.
func (r *Referral) Within(h *Hook, work func(s *Scope)) {
	r.engine.mu.Lock()
	defer r.engine.mu.Unlock()
	if r.asked[h] == nil {
		r.asked[h] = &Decision{Hook: h}
	}
	s := r.engine.scope(&contexts.Subject{Event: r.Event}, recording)
	s.begin(r.asked[h])
	work(s)
}

// Off lists the tags that the user has switched off in the hook's prompts, each with a sentence that says so.
func (r *Referral) Off(h *Hook) map[string]string {
	o := r.engine.options
	var off map[string]string
	for _, e := range slices.Concat(o.Blocks, o.Toggled(h)) {
		if block, kept := keeps(r.stack(h), e.Key); !kept {
			if off == nil {
				off = map[string]string{}
			}
			off[e.Key] = block.Detail
		}
	}
	return off
}

func (r *Referral) stack(h *Hook) blocks.Stack {
	o := r.engine.options
	return blocks.Stack{}.With(blocks.CommandLine, o.Blocks...).With(blocks.Live, o.Toggled(h)...)
}

// Verdict is the answer that the replay's options call for, and the hook's message if the transcript shows it. Only a
// verdict that a model gave has Fields.
func (r *Referral) Verdict(h *Hook, q Query) (v *Verdict, recorded string, err error) {
	r.Within(h, func(s *Scope) {
		d := s.decision
		llm := &LLM{Blocks: h.Action() != Warn, Message: worded(q.Template)}
		d.Stack = r.stack(h)
		draft := s.send(contexts.Prompt{}, 0)
		draft.verbatim, draft.envelope = q.Request.Text, new(Layers).render(s, llm, d.Stack)
		f := llm.form()
		if _, chosen := r.engine.options.Verdicts.Chosen[s.choice()]; s.judged() && !chosen {
			f = form{given: string(q.Schema)}
		}
		if f == (form{}) {
			err = &contexts.UnknownError{
				Reason: contexts.Unsupported, Why: "it wants free text from the model, and a judge gives only verdicts",
			}
			return
		}
		if v, err = s.takeVerdict(f, q.Model, func() string { return llm.recordedMessage(s) }); err == nil {
			recorded, d.Verdict = v.message, v
			s.NoteOn("verdict", v.Origin, v.describe().Appendf("%s", classifierNote[q.Request.To]))
		}
		s.explain()
	})
	return v, recorded, err
}

var classifierNote = map[string]string{ToClassifier: " (in place of the classifier)"}

// complete adds the engine's part to a decider's decision, and puts its requests into words.
func (r *Referral) complete(d *Decision) {
	if last := len(d.Requests) - 1; last >= 0 && d.Prompt == "" {
		d.Prompt = d.Requests[last].Text()
	}
	for i := 0; i < len(d.Requests)-1; i++ {
		d.EarlierPrompts = append(d.EarlierPrompts, d.Requests[i].Text())
	}
	own := r.asked[d.Hook]
	if own == nil {
		return
	}
	d.Diff, d.DiffSource = own.Diff, own.DiffSource
	if own.draft == nil {
		return
	}
	d.System, d.Layered, d.Stack, d.Facts = own.System, own.Layered, own.Stack, own.Facts
	d.Verdict, d.Answers, d.Trace = own.Verdict, own.Answers, append(d.Trace, own.Trace...)
	if own.draft.envelope != "" {
		d.Prompt = own.Prompt
	}
	d.Layered = slices.DeleteFunc(d.Layered, func(b blocks.Block) bool {
		return !b.InPrompt() && slices.ContainsFunc(d.Blocks, func(c contexts.Block) bool { return c.Tag == b.Key })
	})
	if d.Verdict != nil && d.Verdict.Origin == OriginModel { // only the hook knows what an answer of its own form means
		d.Verdict.Fires = d.Outcome == Fired
	}
}
