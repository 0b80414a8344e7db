package upstream

import (
	"encoding/json"
	"fmt"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/python/model"
)

// question is what the driver asks while a hook runs: a "verdict", a "diff", the file "before" an edit, or the "tasks".
type question struct {
	What string
	Hook int

	Request         engine.Request
	Schema          json.RawMessage
	Model, Template string
	Source          string
}

// answer gives the value that was asked for, or the report of a hook that cannot have it.
func (q *question) answer(r *engine.Referral, h *engine.Hook) any {
	var value any
	var err error
	switch q.What {
	case "verdict":
		value, err = q.verdict(r, h)
	case "diff":
		r.Within(h, func(s *engine.Scope) { value, err = s.WholeDiff(q.Source) })
	case "tasks":
		r.Within(h, func(s *engine.Scope) { value, err = model.Answers()["tasks"](s, nil) })
	case "before":
		before := r.Event.Before()
		value = before.Text
		if !before.Known() {
			err = &contexts.UnknownError{Reason: contexts.MissingInput, Why: before.Note}
		}
	default:
		err = fmt.Errorf("internal error: the driver asked for %q", q.What)
	}
	if err != nil {
		return failed(err)
	}
	return map[string]any{"value": value}
}

func (q *question) verdict(r *engine.Referral, h *engine.Hook) (any, error) {
	query := engine.Query{Request: q.Request, Model: q.Model, Template: q.Template}
	if string(q.Schema) != "null" {
		query.Schema = q.Schema
	}
	v, recorded, err := r.Verdict(h, query)
	if err != nil {
		return nil, err
	}
	answer := map[string]any{"fires": v.Fires, "message": recorded, "reasoning": v.Fields["reasoning"]}
	if v.Origin == engine.OriginModel {
		answer["fields"] = v.Fields
	}
	return answer, nil
}
