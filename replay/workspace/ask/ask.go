// Package ask gets a model's verdicts in a replay of its own. The engines that are shown get the answers and no judge,
// so nothing that is done with them can call a model or wait for one.
package ask

import (
	"context"
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/judge"
	"github.com/hooktui/hooktui/sessions"
)

// Judge says whom to ask.
type Judge = judge.Options

// Job is a replay whose options ask for verdicts.
type Job struct {
	Judge   Judge
	Hooks   []*replay.Hook
	Options replay.Options
	Events  []*sessions.Event
}

// A Plan counts the calls that a job would make, so that the user can agree to them.
type Plan struct {
	// Calls is the most prompts that will go to the judge, and Cached how many the cache is sure to answer.
	Calls, Cached int
	// Judges names what would be called.
	Judges []string
	// Err says why those calls cannot be made.
	Err error
}

// Plan counts the calls, and makes none.
func (j Job) Plan(ctx context.Context) Plan {
	return Count(j.Judge, func(by replay.Judge) { j.replay(ctx, by) })
}

// Count counts the calls that some replays would make to a judge. They run one at a time, with a stand-in for it.
func Count(to Judge, replays func(by replay.Judge)) Plan {
	c := &counter{client: judge.New(to)}
	replays(c)
	if c.Calls > 0 && to.MaxCalls >= 0 {
		c.Err = c.client.Check()
	}
	return c.Plan
}

// Run makes the calls, and says how many they were. The answers include those of the options.
func (j Job) Run(ctx context.Context) (answers map[replay.Choice][]replay.Answer, calls int) {
	j.Judge.Context = ctx
	client := judge.New(j.Judge)
	answers = j.replay(ctx, client)
	return answers, client.Calls()
}

func (j Job) replay(ctx context.Context, by replay.Judge) map[replay.Choice][]replay.Answer {
	j.Options.Verdicts.Judge = by
	e, room := replay.New(engine.WithoutCommands(j.Hooks), j.Options), new(engine.Room)
	defer e.Close()
	for _, ev := range j.Events {
		if last := j.Options.Verdicts.AskOnly.Event; ctx.Err() != nil || last > 0 && ev.Position > last {
			break
		}
		engine.PassOver(e, ev, room)
	}
	return e.Answers()
}

// passes fits the schema of every kind of verdict.
const passes = `{"block":false,"fire":false,"ok":true,"action":"ok","reason":"","reasoning":""}`

// A counter is a judge that counts calls in place of making them. It answers from the cache up to the first miss. From
// there it lets every prompt pass, which silences the fewest later hooks and so gives the highest count.
type counter struct {
	Plan
	client *judge.Client
}

func (c *counter) Judge(q replay.Inquiry) (string, error) {
	reply, cached := c.client.Cached(q)
	if cached && c.Calls == 0 {
		c.Cached++
		return reply, nil
	}
	if !cached {
		c.Calls++
		if name := c.client.Describe(q.Model); !slices.Contains(c.Judges, name) {
			c.Judges = append(c.Judges, name)
		}
	}
	return passes, nil
}
