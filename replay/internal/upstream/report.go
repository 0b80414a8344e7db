package upstream

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay/internal/engine"
)

// report is the driver's account of one hook at one event. Bundles store it.
type report struct {
	Outcome    engine.Outcome       `json:"outcome"`
	Reason     engine.Reason        `json:"reason,omitempty"`
	Detail     string               `json:"detail,omitempty"`
	SkippedBy  string               `json:"skipped_by,omitempty"`
	Reply      *reply               `json:"reply,omitempty"`
	Trace      []engine.Step        `json:"trace,omitempty"`
	Blocks     []contexts.Block     `json:"blocks,omitempty"`
	Constructs []contexts.Construct `json:"constructs,omitempty"`
	Requests   []engine.Request     `json:"requests,omitempty"`
	Partial    bool                 `json:"partial,omitempty"`
}

// reply has the fields of captain-hook's HookResult.
type reply struct {
	Action        string          `json:"action"`
	Message       string          `json:"message,omitempty"`
	UpdatedInput  json.RawMessage `json:"updated_input,omitempty"`
	Note          string          `json:"note,omitempty"`
	Approve       *bool           `json:"approve,omitempty"`
	SystemMessage string          `json:"system_message,omitempty"`
}

func failed(err error) *report {
	d := engine.FailedDecision(err)
	return &report{Outcome: d.Outcome, Reason: d.Reason, Detail: d.Detail}
}

func (r *report) decision() engine.Decision {
	if r == nil {
		return engine.FailedDecision(errors.New("captain-hook gave no account of it"))
	}
	d := engine.Decision{Outcome: r.Outcome, Reason: r.Reason, Detail: r.Detail, SkippedBy: r.SkippedBy, Trace: r.Trace}
	d.Blocks, d.Constructs, d.Requests, d.Partial = r.Blocks, r.Constructs, r.Requests, r.Partial
	if r.Reply != nil {
		d.Action, d.Message = r.Reply.Action, cmp.Or(r.Reply.Message, r.Reply.Note)
		var input bytes.Buffer
		_ = json.Compact(&input, r.Reply.UpdatedInput) // most replies have none
		d.UpdatedInput, d.ForPerson = input.String(), r.Reply.SystemMessage
	}
	return d
}
