package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// frozen is a hook with one decision of the real package. Bundles store it, so its JSON must stay readable.
type frozen struct {
	Release string      `json:"release"`
	Hook    declaration `json:"hook"`
	Report  report      `json:"report"`
	System  string      `json:"system,omitempty"`
	// Prompt is set where context blocks have been added to the last request.
	Prompt  string         `json:"prompt,omitempty"`
	Verdict *frozenVerdict `json:"verdict,omitempty"`
	// Stdout is set where no other hook had a part in it.
	Stdout string `json:"stdout,omitempty"`
}

type frozenVerdict struct {
	Fires  bool   `json:"fires"`
	Origin string `json:"origin"`
}

func (d declaration) freezer(release string, h *engine.Hook) engine.Freezer {
	return func(e *engine.Engine, ev *sessions.Event) json.RawMessage {
		f := frozen{Release: release, Hook: d}
		f.Hook.Tests = nil
		result := e.Explain(ev)
		f.Stdout = result.Stdout
		for _, decision := range result.Decisions {
			if decision.Hook == h {
				f.keep(decision)
			} else if decision.Outcome == engine.Fired {
				f.Stdout = ""
			}
		}
		data, _ := json.Marshal(f) // all of it came from JSON
		return data
	}
}

func (f *frozen) keep(d engine.Decision) {
	f.Report = report{
		Outcome: d.Outcome, Reason: d.Reason, Detail: d.Detail, SkippedBy: d.SkippedBy, Trace: d.Trace,
		Blocks: d.Blocks, Constructs: d.Constructs, Requests: d.Requests, Partial: d.Partial,
	}
	if d.Outcome == engine.Fired {
		f.Report.Reply = &reply{
			Action: d.Action, Message: d.Message, UpdatedInput: json.RawMessage(d.UpdatedInput),
			SystemMessage: d.ForPerson,
		}
	}
	f.System = d.System
	if len(d.Requests) > 0 && d.Prompt != d.Requests[len(d.Requests)-1].Text() {
		f.Prompt = d.Prompt
	}
	if d.Verdict != nil {
		f.Verdict = &frozenVerdict{d.Verdict.Fires, d.Verdict.Origin}
	}
}

// Thaw makes the hook that [engine.Freeze] wrote. It runs no code, and gives the stored decision whatever is asked.
func Thaw(data json.RawMessage) (*engine.Hook, error) {
	f := new(frozen)
	if err := json.Unmarshal(data, f); err != nil {
		return nil, err
	}
	outcomes := []engine.Outcome{engine.Fired, engine.Passed, engine.Skipped, engine.Unknown, engine.Error}
	if f.Release == "" || !slices.Contains(outcomes, f.Report.Outcome) {
		return nil, errors.New("it holds no decision")
	}
	return f.Hook.hook(f.Release, f), nil
}

// Open implements [engine.Decider].
func (f *frozen) Open(context.Context, engine.Options) engine.DeciderSession { return f }

// Decide implements [engine.DeciderSession].
func (f *frozen) Decide(*engine.Referral) ([]engine.Decision, string, error) {
	d := f.Report.decision()
	d.System, d.Prompt = f.System, f.Prompt
	if f.Verdict != nil {
		d.Verdict = &engine.Verdict{Fires: f.Verdict.Fires, Origin: f.Verdict.Origin}
	}
	return []engine.Decision{d}, f.Stdout, nil
}

// Close implements [engine.DeciderSession].
func (*frozen) Close() error { return nil }
