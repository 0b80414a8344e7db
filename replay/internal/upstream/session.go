package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

// maxDeaths is how often a hook may bring the process down before it is left out.
const maxDeaths = 2

// A session decides the events of one engine, in one process for as long as that lives.
type session struct {
	rt      *Runtime
	ctx     context.Context
	project string

	place  *place
	alone  bool  // its events belong to no session, so that the place can serve another engine
	broken error // why the driver did not start
	deaths map[*engine.Hook]int
}

// Open implements [engine.Decider].
func (rt *Runtime) Open(ctx context.Context, o engine.Options) engine.DeciderSession {
	s := &session{rt: rt, ctx: ctx, deaths: map[*engine.Hook]int{}}
	if o.Machine.Project != nil {
		s.project = o.Machine.Project.Dir()
	}
	return s
}

// Close implements [engine.DeciderSession].
func (s *session) Close() error {
	p := s.place
	if s.alone && p != nil && p.process != nil {
		p = s.rt.swapSpare(p)
	}
	return p.Close()
}

// stand readies the place and its process for an event.
func (s *session) stand(ev *sessions.Event) (err error) {
	if s.broken != nil || s.ctx.Err() != nil {
		return errors.Join(s.broken, s.ctx.Err())
	}
	if s.place == nil {
		err = s.open(ev)
	}
	if err == nil {
		s.place.Copy().Session = ev.Session() // one that is followed is opened again as it grows
		err = s.place.Stand(ev)
	}
	if err == nil && s.place.process == nil {
		err = s.place.start(s.ctx, s.place.Root())
	}
	if err != nil && (s.place == nil || s.place.process == nil) {
		s.broken = fmt.Errorf("captain-hook %s did not start: %w", s.rt.config.Release.Version, err)
		return s.broken
	}
	return err
}

func (s *session) open(ev *sessions.Event) (err error) {
	s.alone = ev.Session() == nil && s.project == "" && !s.rt.config.ForTests
	if s.alone {
		s.place = s.rt.swapSpare(nil)
	}
	if s.place != nil {
		return s.place.request(map[string]any{"do": "forget"}, new(any), loadPatience, nil)
	}
	s.place, err = s.rt.openPlace(ev, s.project)
	return err
}

// wanted is a hook that the driver is to decide. One that is settled is not run again, and counts as having replied so.
type wanted struct {
	Index   int               `json:"index"`
	Off     map[string]string `json:"off,omitempty"`
	Settled bool              `json:"settled,omitempty"`
	Reply   *reply            `json:"reply,omitempty"`
}

// Decide implements [engine.DeciderSession]. A hook that brings the process down gets that as its error. The event is
// then taken up again in a new process, from the hook after it.
func (s *session) Decide(r *engine.Referral) ([]engine.Decision, string, error) {
	reports := map[*engine.Hook]*report{}
	for _, h := range r.Hooks {
		if s.deaths[h] >= maxDeaths {
			err := fmt.Errorf("it is no longer run, since it ended Python at %d earlier events", maxDeaths)
			reports[h] = failed(err)
		}
	}
	for {
		if err := s.stand(r.Event); err != nil {
			return nil, "", err
		}
		stdout, running, err := s.attempt(r, reports)
		if _, died := errors.AsType[deathError](err); died && running != nil && reports[running] == nil {
			reports[running] = failed(err)
			s.deaths[running]++
			continue
		} else if err != nil {
			return nil, "", err
		}
		decisions := make([]engine.Decision, len(r.Hooks))
		for i, h := range r.Hooks {
			decisions[i] = reports[h].decision()
		}
		return decisions, stdout, nil
	}
}

// attempt has the driver decide the hooks that have no report yet. running is the last whose code it started.
func (s *session) attempt(
	r *engine.Referral, reports map[*engine.Hook]*report,
) (stdout string, running *engine.Hook, err error) {
	p, ev := s.place, r.Event
	hooks, byIndex := []wanted{}, map[int]*engine.Hook{}
	for _, h := range r.Hooks {
		index, err := s.indexOf(h)
		if err != nil {
			reports[h] = failed(err)
			continue
		}
		w := wanted{Index: index, Off: r.Off(h)}
		if known := reports[h]; known != nil {
			w.Settled, w.Reply = true, known.Reply
		}
		hooks, byIndex[index] = append(hooks, w), h
	}
	var answer struct {
		Reports map[int]*report
		Stdout  string
	}
	p.process.reword = p.Unstage
	defer context.AfterFunc(s.ctx, p.process.Close)()
	err = p.request(map[string]any{
		"do": "decide", "root": p.Root(), "cwd": p.Cwd(), "name": ev.Name, "event": ev.ID(), "hooks": hooks,
		"payload": json.RawMessage(p.Payload(ev.Payload())),
	}, &answer, 3*s.rt.config.Timeout, func(m *message) any {
		switch {
		case m.Running != nil:
			running = byIndex[*m.Running]
		case m.Report != nil:
			reports[byIndex[m.Hook]] = m.Report
		case m.Ask != nil && byIndex[m.Ask.Hook] != nil:
			return m.Ask.answer(r, byIndex[m.Ask.Hook])
		}
		return nil
	})
	for index, report := range answer.Reports {
		reports[byIndex[index]] = report
	}
	if _, restoring := p.Restore(); err == nil {
		err = restoring
	}
	return answer.Stdout, running, err
}

// indexOf is the number that a hook has in this process, whose files may have been saved since the first load.
func (s *session) indexOf(h *engine.Hook) (int, error) {
	at, now := s.rt.index[h], s.place.loaded.Hooks
	first := s.rt.declared[at]
	if len(now) == len(s.rt.declared) && now[at].Source.Line == first.Source.Line {
		return at, nil
	}
	at = slices.IndexFunc(now, func(d declaration) bool {
		return d.Name == h.Name && d.Source.Line == first.Source.Line
	})
	if at >= 0 {
		return at, nil
	}
	why := "its file no longer declares it"
	if failures := s.place.loaded.Failures; len(failures) > 0 {
		why = fmt.Sprintf("%s did not import on the project as it was: %s: %s",
			failures[0].Module, failures[0].Type, failures[0].Text)
	}
	return 0, &contexts.UnknownError{Reason: contexts.MissingInput, Why: why}
}
