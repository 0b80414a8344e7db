package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/sessions"
)

// engineFlags say which hooks to replay and what to take for granted.
type engineFlags struct {
	hookFlags
	commandFlags
	allEvents  bool
	verdicts   string
	fire, pass []string
	blocks     []blocks.Entry
	// demo has the words that open a built-in session, such as "demo scripts", and is nil for any other session.
	demo []string
	// scratch is the folder of a demo's project, which lasts only as long as the command.
	scratch string
	// tail watches the transcript. It is nil for a session that is no file, and in commands that cannot follow one.
	tail *follow.Tail
	// narrowed says that one hook or event is printed, so that a list of the other hooks would be in the way.
	narrowed bool
}

// registerForAll leaves out the flags that name an event, and so are about one session.
func (f *engineFlags) registerForAll(cmd *cobra.Command, verdicts ...string) {
	f.hookFlags.register(cmd)
	f.commandFlags.register(cmd)
	f.verdicts = replay.VerdictsRecorded
	choiceFlag(cmd, &f.verdicts, "verdict", "what the model is taken to answer",
		append([]string{replay.VerdictsRecorded, replay.VerdictsPass, replay.VerdictsFire}, verdicts...)...)
	blockFlags(cmd, &f.blocks)
	allEventsFlag(cmd, &f.allEvents)
}

func allEventsFlag(cmd *cobra.Command, all *bool) {
	cmd.Flags().BoolVar(all, "all-events", false,
		"also derive the extra events, such as PostToolBatch, where no hook listens to them")
}

// withExtra makes an opener, and the tail, derive the extra events that these hooks and the flags call for.
func (f *engineFlags) withExtra(open opener, hooks []*replay.Hook) opener {
	extra := replay.ExtraEvents(hooks, f.allEvents)
	if f.tail != nil {
		f.tail.Extra = extra
	}
	return func(o sessions.Options) (*sessions.Session, error) {
		o.Extra = extra
		return open(o)
	}
}

// register takes the further words of --verdict that the command can serve.
func (f *engineFlags) register(cmd *cobra.Command, verdicts ...string) {
	f.registerForAll(cmd, verdicts...)
	cmd.Flags().StringArrayVar(&f.fire, "fire", nil, "take the model to fire for `HOOK@EVENT`")
	cmd.Flags().StringArrayVar(&f.pass, "pass", nil, "take the model to pass for `HOOK@EVENT`")
}

// options turns the flags into an engine's options for a session.
func (f *engineFlags) options(s *sessions.Session, hooks []*replay.Hook) (o replay.Options, err error) {
	o = replay.Options{Upstream: f.upstream, Blocks: f.blocks}
	o.Verdicts = replay.Verdicts{Default: f.verdicts, Chosen: map[replay.Choice]bool{}}
	for fires, refs := range map[bool][]string{true: f.fire, false: f.pass} {
		for _, ref := range refs {
			c, err := parseChoice(s, hooks, ref)
			if err != nil {
				return o, fmt.Errorf("%s: %w", ref, err)
			}
			if earlier, ok := o.Verdicts.Chosen[c]; ok && earlier != fires {
				return o, fmt.Errorf("%s@%s is given to both --fire and --pass", c.Hook, s.Events()[c.Event-1].ID())
			}
			o.Verdicts.Chosen[c] = fires
		}
	}
	o.Machine.Project, err = f.openProject(s)
	if f.bundle != nil {
		o = f.bundle.Options(o, hooks)
	}
	return o, err
}

// openProject is nil unless the project was named, or the session belongs to it.
func (f *hookFlags) openProject(s *sessions.Session) (*replay.Project, error) {
	if dir := f.projectDir(); f.project != "" || f.bundle == nil && repo.Holds(dir, s.Root()) {
		s.UseProject(dir)
		return replay.OpenProject(dir)
	}
	return nil, nil
}

// findNamed looks up the values of --event and --hook. One that was not given is nil.
func findNamed(
	s *sessions.Session, hooks []*replay.Hook, event, hook string,
) (ev *sessions.Event, h *replay.Hook, err error) {
	if event != "" {
		ev, err = s.Find(event)
	}
	if hook != "" && err == nil {
		h, err = replay.FindHook(hooks, hook)
	}
	return ev, h, err
}

// narrow keeps the event and the hook that --event and --hook name. For one that was not given, it keeps all.
func narrow(
	s *sessions.Session, hooks []*replay.Hook, event, hook string,
) ([]*sessions.Event, []*replay.Hook, error) {
	events := s.Events()
	ev, h, err := findNamed(s, hooks, event, hook)
	if ev != nil {
		events = []*sessions.Event{ev}
	}
	if h != nil {
		hooks = []*replay.Hook{h}
	}
	return events, hooks, err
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
	return replay.Choice{Hook: h.Name, Event: ev.Position}, mustListen(h, ev)
}

func mustListen(h *replay.Hook, ev *sessions.Event) error {
	if h.Listens(ev.Name) {
		return nil
	}
	return fmt.Errorf("event %s is a %s, and %s listens to %s", ev.ID(), ev.Name, h.Name,
		strings.Join(h.Events, " and "))
}
