package python

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/python/model"
)

// callContext answers what Python asks during one request: while a file loads, or else while a callback runs.
type callContext struct {
	loading *loading

	scope   *engine.Scope
	session *session
	effects []effect
}

// When a question may be asked.
type occasion int

const (
	always occasion = iota
	atLoad
	atEvent
	// deciding is atEvent for a question that changes the decision.
	deciding
)

type question struct {
	occasion
	answer func(c *callContext, args json.RawMessage) (any, error)
}

func ask[Args any](when occasion, answer func(c *callContext, args Args) (any, error)) question {
	return question{when, func(c *callContext, raw json.RawMessage) (any, error) {
		var args Args
		if err := json.Unmarshal(raw, &args); err != nil {
			return nil, fmt.Errorf("an argument has the wrong type: %w", err)
		}
		return answer(c, args)
	}}
}

// The table is filled on first use, and not by its declaration, which would refer to itself.
var (
	questions     map[string]question
	questionsOnce sync.Once
)

func fillQuestions() {
	all := map[string]question{
		"declare": ask(atLoad, func(c *callContext, d declaration) (any, error) { return nil, c.loading.declare(d) }),
		"ignored": ask(atLoad, func(c *callContext, k ignoredKeywords) (any, error) {
			c.loading.ignore(k)
			return nil, nil
		}),
		"unused": ask(atLoad, func(c *callContext, s unusedSetting) (any, error) {
			c.loading.passOver(s)
			return nil, nil
		}),
		"depends": ask(always, func(c *callContext, args struct{ File string }) (any, error) {
			if c.loading != nil {
				c.loading.files = append(c.loading.files, args.File)
			}
			return nil, nil
		}),

		"render": ask(always, render), "fill": ask(always, fill), "clip": ask(always, clip),
		"pin_pattern": ask(always, pinPattern),
		"excerpt":     ask(always, excerptAround), "excerpt_block": ask(always, excerptBlock),

		"payload": ask(atEvent, payload), "field": ask(atEvent, field), "file": ask(atEvent, heldFile),
		"script": ask(atEvent, script),
		"check":  ask(atEvent, check), "content": ask(atEvent, content),

		"question": ask(deciding, askModel), "evaluate": ask(deciding, evaluate), "diff": ask(deciding, diff),
		"fired_this_turn": ask(deciding, firedThisTurn), "record_fire": ask(deciding, recordFire),
	}
	for op, answer := range model.Answers() {
		all[op] = question{always,
			func(c *callContext, args json.RawMessage) (any, error) { return answer(c.scope, args) }}
	}
	questions = all
}

func (c *callContext) answer(op string, args json.RawMessage) (any, error) {
	questionsOnce.Do(fillQuestions)
	q, known := questions[op]
	switch {
	case !known:
		return nil, fmt.Errorf("hooktui has no answer to %q", op)
	case q.occasion == atLoad && c.loading == nil:
		return nil, errors.New("hooks can be declared only while files load")
	case q.occasion >= atEvent && c.scope == nil:
		return nil, errors.New("there is no event while files load")
	case q.occasion == deciding:
		c.effects = append(c.effects, effect{op, args})
	}
	return q.answer(c, args)
}
