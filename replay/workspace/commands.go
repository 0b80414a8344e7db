package workspace

import (
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// Planned lists the commands that have yet to run at an event, and how they would be confined. The owner passes
// it to [Workspace.RunCommands] once the user has agreed.
type Planned struct {
	Event    *sessions.Event
	Commands []string
	Mode     sandbox.Mode

	hooks *HookSet // a yes covers no later load's commands
}

// Ran says that an event's commands have run, and that Run has the marks of the new Result.
type Ran struct {
	Run    *playback.Run
	Result *replay.Result
}

// commands is the state of running command hooks.
type commands struct {
	running  bool
	revision int
}

// Running reports whether an event's commands are running.
func (w *Workspace) Running() bool { return w.commands.running }

// Revision counts the times that commands have changed a decision within a replay.
func (w *Workspace) Revision() int { return w.commands.revision }

// PlanCommands finds out which commands would run at an event, and runs none. The owner hears [Planned].
func (w *Workspace) PlanCommands(ev *sessions.Event) {
	if w.commands.running {
		w.say("Commands are still running")
		return
	}
	plan, runner := Planned{Event: ev, hooks: w.hooks}, w.config.Runner
	w.owner.Go(func() Step {
		if runner != nil {
			plan.Mode = runner.Mode()
			for _, p := range runner.Plan(plan.hooks.Hooks, ev) {
				plan.Commands = append(plan.Commands, p.Command)
			}
		}
		return func() { w.owner.Hear(plan) }
	})
}

// RunCommands runs the planned commands. The owner hears [Ran]. No new replay is needed, since no other hook and no
// later event depends on what a command hook does.
func (w *Workspace) RunCommands(plan Planned) {
	switch {
	case plan.hooks != w.hooks:
		w.say("Nothing was run: the hooks changed meanwhile. Press x again")
		return
	case w.growing.renumbering():
		w.say("Nothing was run: the session is being reopened. Press x again")
		return
	}
	run := w.run
	w.commands.running = true
	w.owner.Go(func() Step {
		w.config.Runner.Allow(plan.hooks.Hooks, plan.Event)
		result := run.Explain(plan.Event)
		return func() {
			run.Revise(result)
			w.commands.running = false
			w.commands.revision++
			w.owner.Hear(Ran{run, result})
		}
	})
}
