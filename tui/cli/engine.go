package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// engineFlags say which hooks to replay and what to take for granted.
type engineFlags struct {
	hookFlags
	verdicts   string
	fire, pass []string
}

func (f *engineFlags) register(cmd *cobra.Command) {
	f.hookFlags.register(cmd)
	f.verdicts = replay.VerdictsRecorded
	choiceFlag(cmd, &f.verdicts, "verdict", "what the model is taken to answer", replay.VerdictsRecorded, replay.VerdictsPass, replay.VerdictsFire)
	cmd.Flags().StringArrayVar(&f.fire, "fire", nil, "take the model to fire for `HOOK@EVENT`")
	cmd.Flags().StringArrayVar(&f.pass, "pass", nil, "take the model to pass for `HOOK@EVENT`")
}

func (f *engineFlags) engine(s *sessions.Session, hooks []*replay.Hook) (*replay.Engine, error) {
	o := replay.Options{Verdicts: f.verdicts, Chosen: map[replay.Choice]bool{}}
	for fires, refs := range map[bool][]string{true: f.fire, false: f.pass} {
		for _, ref := range refs {
			c, err := parseChoice(s, hooks, ref)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", ref, err)
			}
			if earlier, ok := o.Chosen[c]; ok && earlier != fires {
				return nil, fmt.Errorf("%s@%d is given to both --fire and --pass", c.Hook, c.Event)
			}
			o.Chosen[c] = fires
		}
	}
	if dir := f.projectDir(); f.project != "" || repo.Holds(dir, s.Root()) {
		var err error
		if o.Project, err = replay.OpenProject(dir); err != nil {
			return nil, err
		}
	}
	return replay.New(hooks, o), nil
}

func parseChoice(s *sessions.Session, hooks []*replay.Hook, ref string) (replay.Choice, error) {
	at := strings.LastIndexByte(ref, '@')
	if at < 1 {
		return replay.Choice{}, fmt.Errorf("expected HOOK@EVENT, such as review@Stop:2")
	}
	h, err := replay.FindHook(hooks, ref[:at])
	if err != nil {
		return replay.Choice{}, err
	}
	ev, err := s.Find(ref[at+1:])
	if err != nil {
		return replay.Choice{}, err
	}
	if !h.AsksModel() {
		return replay.Choice{}, fmt.Errorf("%s is a %s, which asks no model", h.Name, h.Kind)
	}
	return replay.Choice{Hook: h.Name, Event: ev.Number}, mustListen(h, ev)
}

func mustListen(h *replay.Hook, ev *sessions.Event) error {
	if h.Listens(ev.Name) {
		return nil
	}
	return fmt.Errorf("event %d is a %s, and %s listens to %s", ev.Number, ev.Name, h.Name, strings.Join(h.Events, " and "))
}

// replayed is an open session with an engine that has seen none of it.
type replayed struct {
	*sessions.Session
	engine *replay.Engine
}

// open readies a replay that prints. The caller closes it.
func (f *engineFlags) open(cmd *cobra.Command, open opener) (*replayed, error) {
	set, err := f.loadOrExamples()
	if err != nil {
		return nil, err
	}
	s, err := open(sessions.Options{})
	if err != nil {
		return nil, err
	}
	printNotices(cmd, s)
	if set.fallback {
		notice(cmd.ErrOrStderr(), "this project has no hooks, so these are the example gates; name yours with --hooks")
	}
	engine, err := f.engine(s, set.hooks)
	if err != nil {
		s.Close()
		return nil, err
	}
	return &replayed{s, engine}, nil
}

// at replays the session up to one event, and that event in full.
func (r *replayed) at(ev *sessions.Event) *replay.Result {
	for _, earlier := range r.Events()[:ev.Number-1] {
		r.engine.Advance(earlier)
	}
	return r.engine.Replay(ev)
}
