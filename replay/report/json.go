package report

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/contexts/focus"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// encoder turns results into lines.
type encoder struct {
	out     []byte
	json    *json.Encoder
	scratch bytes.Buffer
}

func newEncoder() *encoder {
	e := &encoder{}
	e.json = json.NewEncoder(&e.scratch)
	e.json.SetEscapeHTML(false)
	return e
}

type eventJSON struct {
	Event    int    `json:"event"`
	Sub      int    `json:"sub,omitempty"`
	Name     string `json:"name"`
	Time     string `json:"time,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Rewound  bool   `json:"rewound,omitempty"`
	Injected bool   `json:"injected,omitempty"`
	Inferred bool   `json:"inferred,omitempty"`
	Captured bool   `json:"captured,omitempty"`
}

type resultJSON struct {
	Edit         *editJSON         `json:"edit,omitempty"`
	Edits        []editJSON        `json:"edits,omitempty"`
	Recorded     []runJSON         `json:"recorded,omitempty"`
	Delivered    []deliveryJSON    `json:"delivered,omitempty"`
	Doubts       map[string]string `json:"uncertain_payload,omitempty"`
	Effect       replay.Effect     `json:"effect,omitempty"`
	EffectOrigin string            `json:"effect_origin,omitempty"`
	Hooks        []decisionJSON    `json:"hooks,omitempty"`
	Stdout       string            `json:"stdout,omitempty"`
}

type editJSON struct {
	Path   string    `json:"path"`
	Before inputJSON `json:"before"`
	After  inputJSON `json:"after"`
}

type inputJSON struct {
	Text   *string         `json:"text,omitempty"`
	Origin sessions.Origin `json:"origin"`
	Detail string          `json:"detail,omitempty"`
}

type decisionJSON struct {
	Name       string           `json:"name"`
	Source     string           `json:"source"`
	Outcome    replay.Outcome   `json:"outcome"`
	Reason     string           `json:"reason,omitempty"`
	Detail     string           `json:"detail,omitempty"`
	Upstream   *replay.Upstream `json:"upstream,omitempty"`
	Trace      []stepJSON       `json:"trace"`
	Introduced []constructJSON  `json:"introduced,omitempty"`
	Window     *windowJSON      `json:"window,omitempty"`
	Blocks     []blockJSON      `json:"blocks,omitempty"`
	Uncertain  []string         `json:"uncertain,omitempty"`
	System     string           `json:"system,omitempty"`
	Prompt     *string          `json:"prompt,omitempty"`
	Earlier    []string         `json:"earlier_prompts,omitempty"`
	Requests   []replay.Request `json:"requests,omitempty"`
	Partial    bool             `json:"partial,omitempty"`
	Verdict    *verdictJSON     `json:"verdict,omitempty"`
	Replies    []engine.Attempt `json:"replies,omitempty"`
	Action     string           `json:"action,omitempty"`
	Message    string           `json:"message,omitempty"`
	extrasJSON

	Stdin        string       `json:"stdin,omitempty"`
	Run          *commandJSON `json:"run,omitempty"`
	Recorded     []runJSON    `json:"recorded,omitempty"`
	Silent       bool         `json:"silent,omitempty"`
	Disagreement string       `json:"disagreement,omitempty"`

	Focus *focus.Report `json:"focus,omitempty"`
}

type commandJSON struct {
	Stdout     string   `json:"stdout"`
	Stderr     string   `json:"stderr"`
	ExitCode   int      `json:"exit_code"`
	DurationMS int64    `json:"duration_ms"`
	TimedOut   bool     `json:"timed_out,omitempty"`
	Truncated  bool     `json:"truncated,omitempty"`
	Effect     string   `json:"effect"`
	Changed    []string `json:"changed"`
	Uncertain  []string `json:"uncertain"`
	Clean      bool     `json:"started_clean,omitempty"`
	FromBundle bool     `json:"from_bundle,omitempty"`
	Outdated   []string `json:"outdated,omitempty"`
}

type stepJSON struct {
	Step     string `json:"step"`
	Subject  string `json:"subject,omitempty"`
	OK       *bool  `json:"ok"`
	Detail   string `json:"detail,omitempty"`
	Cause    int    `json:"cause,omitempty"`
	CauseSub int    `json:"cause_sub,omitempty"`
}

type constructJSON struct {
	Tag     string `json:"tag"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Text    string `json:"text"`
	File    string `json:"file,omitempty"`
}

type windowJSON struct {
	Chars  int    `json:"chars"`
	Detail string `json:"detail"`
}

type blockJSON struct {
	Tag      string          `json:"tag"`
	Status   string          `json:"status"`
	Required bool            `json:"required,omitempty"`
	Text     string          `json:"text,omitempty"`
	Chars    int             `json:"chars"`
	Clipped  int             `json:"clipped"`
	Origin   sessions.Origin `json:"origin,omitempty"`
	Detail   string          `json:"detail,omitempty"`
	*layerJSON
}

type verdictJSON struct {
	Fires  bool   `json:"fires"`
	Origin string `json:"origin"`
}

// add appends one result as a line. The payload is copied in as it is, since it is JSON already and may be huge.
func (e *encoder) add(r *replay.Result) {
	ev := r.Event
	head := eventJSON{
		Event: ev.Number, Sub: ev.Sub, Name: ev.Name, File: ev.File, Line: ev.Line,
		Rewound: ev.Rewound, Injected: ev.Injected, Inferred: ev.Inferred, Captured: ev.Captured(),
	}
	if !ev.Time.IsZero() {
		head.Time = ev.Time.UTC().Format("2006-01-02T15:04:05.000Z")
	}
	e.out = append(append(e.out, '{'), e.members(head)...)
	e.out = ev.AppendPayload(append(e.out, `,"payload":`...))
	if rest := e.members(result(r)); len(rest) > 0 {
		e.out = append(append(e.out, ','), rest...)
	}
	e.out = append(e.out, "}\n"...)
}

// members returns an object's JSON without its braces. The next call overwrites the result.
func (e *encoder) members(object any) []byte {
	e.scratch.Reset()
	_ = e.json.Encode(object) // these types hold nothing that cannot be encoded
	return e.scratch.Bytes()[1 : e.scratch.Len()-len("}\n")]
}

func result(r *replay.Result) resultJSON {
	ev := r.Event
	out := resultJSON{Stdout: r.Stdout, Recorded: runs(ev.Recorded()), Doubts: ev.Doubts()}
	out.Delivered = deliveries(ev.Delivered())
	out.Effect, out.EffectOrigin = effect(r)
	if ev.Name == sessions.PreToolUse && ev.Path() != "" && ev.Tool != "Read" {
		var edits []editJSON
		for _, file := range ev.PerFile() {
			edits = append(edits, editJSON{file.Path(), input(file.Before()), input(file.Left())})
		}
		out.Edit = &edits[0]
		if ev.Kind() == sessions.KindPatch {
			out.Edits = edits
		}
	}
	for i := range r.Decisions {
		out.Hooks = append(out.Hooks, decision(&r.Decisions[i]))
	}
	return out
}

func input(in sessions.Input) inputJSON {
	if !in.Known() {
		return inputJSON{Origin: sessions.Unknown, Detail: in.Note}
	}
	return inputJSON{Text: &in.Text, Origin: in.Origin}
}

func decision(d *replay.Decision) decisionJSON {
	out := decisionJSON{
		Name: d.Hook.Name, Source: d.Hook.Source.String(), Outcome: d.Outcome, Reason: string(d.Reason),
		Detail: d.Detail, Upstream: d.Upstream, Requests: d.Requests,
		Trace: []stepJSON{}, System: d.System, Action: d.Action, Message: d.Message,
		Stdin: d.Stdin, Recorded: runs(d.Recorded), Disagreement: d.Disagreement, Focus: d.Focus,
		Silent: d.Silent, extrasJSON: extras(d.Extras, d.Message),
	}
	if r := d.Run; r != nil {
		out.Run = &commandJSON{r.Stdout, r.Stderr, r.ExitCode,
			r.Duration.Milliseconds(), r.TimedOut, r.Truncated, r.Effect,
			r.Changed(), append([]string{}, r.Uncertain...), r.Clean, d.Hook.RanElsewhere, r.Outdated}
	}
	for _, step := range d.Trace {
		line := stepJSON{
			Step: step.Step, Subject: step.Subject, Detail: step.Detail,
			Cause: step.Cause.Number, CauseSub: step.Cause.Sub,
		}
		if step.OK != replay.Maybe {
			line.OK = new(step.OK == replay.Yes)
		}
		out.Trace = append(out.Trace, line)
	}
	for _, c := range d.Constructs {
		if c.Status == contexts.ConstructIntroduced {
			out.Introduced = append(out.Introduced, constructJSON{c.Tag, c.Line, c.EndLine, c.Text, c.File})
		}
	}
	for i, b := range d.Blocks {
		if i == 0 && b.Tag == replay.WindowTag && b.Status == contexts.BlockRendered {
			out.Window = &windowJSON{b.Chars, b.Detail}
		} else {
			out.Blocks = append(out.Blocks,
				blockJSON{b.Tag, b.Status, b.Required, b.Text, b.Chars, b.Clipped, b.Origin, b.Detail, nil})
		}
	}
	out.Blocks = append(out.Blocks, layeredJSON(d)...)
	if d.Diff != nil {
		out.Uncertain = d.Diff.Uncertain
	}
	if d.Asked() {
		out.Partial = d.Partial
		for i, prompt := range append(slices.Clip(d.EarlierPrompts), d.Prompt) {
			if d.Classified(i) {
				continue
			}
			if out.Prompt != nil {
				out.Earlier = append(out.Earlier, *out.Prompt)
			}
			out.Prompt = &prompt
		}
	}
	for _, a := range d.Answers {
		out.Replies = append(out.Replies, a.Attempts...)
	}
	if d.Verdict != nil {
		out.Verdict = &verdictJSON{d.Verdict.Fires, d.Verdict.Origin}
	}
	return out
}
