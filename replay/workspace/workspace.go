// Package workspace holds what a user debugs: a session, a set of hooks, the user's choices, and the replay that
// follows from the three. When one of them changes, the workspace starts another replay and keeps the rest.
//
// The debugger gives a workspace an [Owner], and the replay then runs in the background. A command that prints gives
// it none, and asks for one event after another with [Workspace.Decide].
package workspace

import (
	"context"
	"errors"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/export"
	"github.com/hooktui/hooktui/replay/judge"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/replay/workspace/follow"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

// Config is what a workspace starts from. Only Hooks is required. Its functions may be called on any goroutine.
type Config struct {
	// Hooks is the first load of the hooks. The workspace closes it.
	Hooks *HookSet
	// Options gives the options of the first replay. Their flips, toggles and answers become the first choices.
	Options func(*sessions.Session, []*replay.Hook) (replay.Options, error)
	// Complete gives the options again once a pending set has all its hooks, with notices about them. Their flips and
	// answers join the choices. It may call a judge, until its context ends. Its error is heard as [Loaded].
	Complete func(context.Context, *sessions.Session, []*replay.Hook) (replay.Options, []string, error)
	// Project gives the project of a session whose root folder has changed as it grew.
	Project func(*sessions.Session) (*replay.Project, error)
	// Runner runs command hooks. The workspace closes it.
	Runner *settings.Runner
	// IsOwn reports whether a session is the user's own. Without it, none is.
	IsOwn func(*sessions.Session) bool
	// Judge is whom the user can ask for a verdict.
	Judge *judge.Options
	// Tail reopens the session when its transcript has grown.
	Tail *follow.Tail
}

// A HookSet is one load of the hooks. Any of its functions may be nil, and may be called on any goroutine.
type HookSet struct {
	Hooks []*replay.Hook
	// Label says where the hooks are from, such as "gates.yaml". Examples means that they are the built-in ones.
	Label    string
	Examples bool
	// Spare means that nobody asked for these hooks, so they are dropped if the session's own hooks did anything.
	Spare bool
	// Pending means that hooks which are slow to load have been left out, for a first Reload to bring in.
	Pending bool
	// Files are the files and folders whose change calls for Reload. They need not exist.
	Files []string
	// Export says how to start the replay again with these hooks.
	Export export.Setup
	// Notices says in sentences which hooks did not load, and which ones the transcript recorded.
	Notices func(*sessions.Session) []string
	// Reload loads the hooks again, and asks no question. Mistakes in hook files are a [BrokenError].
	Reload func() (*HookSet, error)
	// Close releases the hooks, once their engines are closed.
	Close func() error
}

func (h *HookSet) notices(s *sessions.Session) []string {
	if h.Notices == nil {
		return nil
	}
	return h.Notices(s)
}

func (h *HookSet) close() error {
	if h == nil || h.Close == nil {
		return nil
	}
	return h.Close()
}

// A Workspace is one session under one set of hooks. Only one goroutine may use it.
type Workspace struct {
	config Config
	owner  Owner // nil in a workspace that prints

	session *sessions.Session // nil until Load or Open
	hooks   *HookSet
	notices []string // about the hooks
	choices choices
	run     *playback.Run // nil until the first options are known

	baseline  baseline
	reloader  reloader
	questions questions
	commands  commands
	growing   growing
	stepper   stepper
	scouting  scouting
}

// New makes a workspace that replays in the background. Give it a session with [Workspace.Load].
func New(c Config, owner Owner) *Workspace {
	return &Workspace{config: c, owner: owner, hooks: c.Hooks}
}

// Load takes the session, and begins the first replay. The owner hears [Loaded].
func (w *Workspace) Load(s *sessions.Session) {
	w.session = s
	w.owner.Go(func() Step {
		o, err := w.config.options(s)
		if err != nil {
			return func() { w.owner.Hear(Loaded{err}) }
		}
		set := w.config.Hooks.fitted(s)
		notices := set.notices(s)
		return func() {
			w.hooks, w.notices, w.choices = set, notices, choicesOf(o)
			w.run = w.config.newRun(s, w.hooks, &w.choices)
			w.owner.Hear(Loaded{})
			w.play(w.tellUnused)
			if w.reloader.again || set.Pending {
				w.Reload()
			}
		}
	})
}

func (c Config) options(s *sessions.Session) (replay.Options, error) {
	if c.Options == nil {
		return replay.Options{}, nil
	}
	return c.Options(s, c.Hooks.Hooks)
}

func (c Config) newRun(s *sessions.Session, set *HookSet, chosen *choices) *playback.Run {
	o := chosen.options()
	if c.Runner != nil {
		c.Runner.Use(settings.Scene{Session: s, Project: o.Machine.Project, Hooks: set.Hooks})
		o.Machine.Commands = c.Runner
	}
	return playback.New(replay.New(set.Hooks, o), s.Events())
}

// Session is the session as it was last read, or nil before the first one.
func (w *Workspace) Session() *sessions.Session { return w.session }

// HookSet is the last load of the hooks that succeeded.
func (w *Workspace) HookSet() *HookSet { return w.hooks }

// Run is the current replay, with its engine and its marks. It is nil until the owner has heard [Loaded].
func (w *Workspace) Run() *playback.Run { return w.run }

// Notices are sentences about the hooks, such as which of them did not load.
func (w *Workspace) Notices() []string { return w.notices }

// Close ends the work in flight, and releases the engines and the hooks. It leaves the current session open, since a
// task of the owner's may still be reading it.
func (w *Workspace) Close() error {
	var err error
	if w.config.Runner != nil {
		err = w.config.Runner.Close() // first, or an engine would wait for the command
	}
	w.questions.close()
	w.reloader.close()
	w.baseline.release()
	w.growing.close()
	w.run.Close()
	return errors.Join(err, w.hooks.close())
}
