// Package live decides one event of a running session, with the engine that replays use and with real inputs.
package live

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hooktui/hooktui/contexts"
	"github.com/hooktui/hooktui/replay"
)

// Options say what decides an event.
type Options struct {
	Gates
	// Project is the absolute path of the project's folder.
	Project string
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
}

// Begin takes the payload that the client sent. It reads no input yet.
func Begin(payload []byte, o Options) (*Call, error) {
	in, err := newInputs(payload, o.Project, o.Notice)
	return &Call{options: o, began: time.Now(), inputs: in, result: &replay.Result{}}, err
}

// Decide runs the hooks, keeps their fires, and returns the reply for the client, or "". After an error there is no reply.
func (c *Call) Decide() (string, error) {
	ev := c.inputs.event
	if !slices.ContainsFunc(c.options.Hooks, func(h *replay.Hook) bool { return h.Listens(ev.Name) }) {
		return "", nil
	}
	o := c.options.Engine
	project, err := replay.OpenProject(c.options.Project)
	if err != nil {
		return "", err
	}
	o.Project, o.Host = project, host(ev, c.options.readsFlags)
	o.Verdicts, o.Judge = replay.VerdictsAsk, &repeater{o.Judge, map[string]string{}}
	if err := c.settle(o); err != nil {
		return "", err
	}
	// The client reads a reply only from a hook that succeeded, so one hook's failure must not cost another's reply.
	failed := failures(c.result)
	if failed == nil || c.result.Stdout == "" {
		return c.result.Stdout, failed
	}
	c.options.Notice(failed.Error())
	return c.result.Stdout, nil
}

// settle decides without a lock, so that no process waits for another's model call. If another process has fired in
// the meantime, it decides again on top of that, with the inputs and the model's replies that it already has.
func (c *Call) settle(o replay.Options) error {
	ev := c.inputs.event
	file, err := firesOf(cmp.Or(ev.Field("session_id"), ev.Field("transcript_path")))
	if err != nil {
		return err
	}
	for {
		seen, err := file.read()
		if err != nil {
			return err
		}
		if seen.damaged {
			c.options.Notice(file.path + " is damaged, so this session's fires are counted from zero")
		}
		o.Fires = seen.fires
		engine := replay.New(unspent(c.options.Hooks, seen.fires, ev.AgentID), o)
		result, fires := engine.Replay(ev), engine.Fires()
		settled := len(fires) == len(seen.fires)
		if !settled {
			if settled, err = file.swap(seen, fires); err != nil {
				return fmt.Errorf("the session's fires cannot be kept: %w", err)
			}
		}
		if settled {
			c.result = result
			return nil
		}
	}
}

// unspent leaves out the hooks that have used up their fires. The engine would skip them too, but only after their
// conditions, which may read the whole transcript. A focus hook stays, since other hooks' blocks go by its settings.
func unspent(hooks []*replay.Hook, fires []replay.Fire, agent string) []*replay.Hook {
	used := map[string]int{}
	for _, f := range fires {
		if f.Counts && f.Agent == agent {
			used[f.Hook]++
		}
	}
	return slices.DeleteFunc(slices.Clone(hooks), func(h *replay.Hook) bool {
		return h.MaxFires != nil && used[h.Name] >= *h.MaxFires && h.Focus == nil
	})
}

// failures has an error for each hook that could not do its job. One that lacks an input, such as a file that cannot be
// read, has only skipped.
func failures(r *replay.Result) (all error) {
	for _, d := range r.Decisions {
		if d.Outcome == replay.Error || d.Outcome == replay.Unknown && d.Reason != contexts.MissingInput {
			all = errors.Join(all, fmt.Errorf("%s (%s): %s", d.Hook.Name, d.Hook.Source, d.Detail))
		}
	}
	return all
}

// repeater keeps a judge's verdicts, so that deciding an event again asks nothing twice.
type repeater struct {
	judge    replay.Judge
	verdicts map[string]string
}

func (r *repeater) Judge(q replay.Inquiry) (string, error) {
	if reply, ok := r.verdicts[q.Digest()]; ok {
		return reply, nil
	}
	reply, err := r.judge.Judge(q)
	if _, invalid := q.Parse(reply); err == nil && invalid == nil {
		r.verdicts[q.Digest()] = reply
	}
	return reply, err
}
