// Package live decides one event of a running session, with the engine that replays use and with real inputs.
package live

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/store"
)

// Options say what decides an event.
type Options struct {
	Gates
	// Project is the absolute path of the project's folder.
	Project string
	// Client names the client that sent the payload. With "" the payload shows it.
	Client string
	// Engine has the judge and what the command line sets. The rest is filled in for the event.
	Engine replay.Options
	// Notice is told of trouble that does not change the reply.
	Notice func(text string)
}

// Call is one run of the live hook.
type Call struct {
	options Options
	began   time.Time
	inputs  *inputs
	result  *replay.Result
	answers map[replay.Choice][]replay.Answer // so that deciding again asks the model nothing twice
}

// Begin takes the payload that the client sent. It reads no input yet.
func Begin(payload []byte, o Options) (*Call, error) {
	in, err := newInputs(payload, o.Project, o.Client)
	return &Call{options: o, began: time.Now(), inputs: in, result: &replay.Result{}}, err
}

// Decide runs the hooks, keeps their fires, and returns the reply for the client, or "". After an error there is no
// reply.
func (c *Call) Decide() (string, error) {
	ev := c.inputs.event
	if !slices.ContainsFunc(c.options.Hooks, func(h *replay.Hook) bool { return h.Listens(ev.Name) }) {
		return "", nil
	}
	o := c.options.Engine
	o.Machine.Project, o.Machine.Host = engine.NewProject(c.options.Project), host(ev, c.options.readsFlags)
	o.Verdicts.Default = replay.VerdictsAsk
	c.settle(o)
	c.inputs.saveBookmark()
	failed := failures(c.result)
	if failed == nil || c.result.Stdout == "" {
		return c.result.Stdout, failed
	}
	c.options.Notice(failed.Error()) // the reply tells the person, and the client reads it only if we succeed
	return c.result.Stdout, nil
}

// settle decides the event and keeps its fires. If they cannot be kept, it decides as a machine that counts nothing.
func (c *Call) settle(o replay.Options) {
	lost := c.decideAndKeep(&o)
	if lost != nil {
		c.options.Notice("this session's fires cannot be kept: " + lost.Error())
		o.Machine.Host.FiresLost = lost
		c.decide(o)
	}
}

// decideAndKeep decides without a lock, so that no process waits for another's model call. If another process has fired
// in the meantime, it decides again on top of that, with the inputs and the model's replies that it already has.
// It leaves the fires that it last read in o.
func (c *Call) decideAndKeep(o *replay.Options) error {
	ev := c.inputs.event
	file, err := store.FiresOf(cmp.Or(ev.Field("session_id"), ev.Field("transcript_path")))
	if err != nil {
		return err
	}
	for {
		seen, err := file.Read()
		if err != nil {
			return err
		}
		if seen.Damaged {
			c.options.Notice(file.Path + " is damaged, so this session's fires are counted from zero")
		}
		o.Prior.Fires = seen.Fires
		fires := c.decide(*o)
		if len(fires) == len(seen.Fires) {
			return nil
		}
		if swapped, err := file.Swap(seen, fires); swapped || err != nil {
			return err
		}
	}
}

// decide sets the result, and returns the fires of o with the new ones.
func (c *Call) decide(o replay.Options) []replay.Fire {
	ev := c.inputs.event
	o.Verdicts.Answers = c.answers
	e := replay.New(engine.Unspent(c.options.Hooks, o.Prior.Fires, ev.AgentID), o)
	c.result = e.Replay(ev)
	c.answers = e.Answers()
	return e.Fires()
}

// failures has an error for each hook that could not do its job.
func failures(r *replay.Result) (all error) {
	for _, d := range r.Decisions {
		if d.Outcome == replay.Error || d.Outcome == replay.Unknown {
			all = errors.Join(all, fmt.Errorf("%s (%s): %s", d.Hook.Name, d.Hook.Source, d.Detail))
		}
	}
	return all
}
