package workspace

import "time"

// An Owner lends a workspace its goroutines, and is told what changes. A workspace calls it only from its own
// methods and from a [Step], so always on the owner's goroutine.
type Owner interface {
	// Go runs the task on another goroutine, and then its step, unless that is nil, on the owner's.
	Go(Task)
	// Hear is told of a change that has just been made.
	Hear(News)
}

// A Task is slow work, such as replaying some events. It changes nothing in the workspace: its Step does that.
type Task func() Step

// A Step takes in the result of a [Task].
type Step func()

// News is one of [Loaded], [Replayed], [Restarted], [Compared], [Reloaded], [Ran], [Polled], [Question] and
// [Remark].
type News interface{ news() }

// Loaded says that the first replay has begun, or why it could not.
type Loaded struct{ Err error }

// Replayed says that the replay has gone past the event with the number From.
type Replayed struct{ From int }

// Reloaded says that a load of the hooks has ended. Unless [Workspace.Broken] has an error, [Restarted] follows.
type Reloaded struct{}

// Compared says that the replay's changes are all known. Cause is what led to them, such as "Flip undone".
type Compared struct{ Cause string }

// Polled says that a look at the transcript has ended, and how long it took. If the session has grown,
// [Workspace.Adopt] takes it. Otherwise Notice may say why the transcript cannot be read.
type Polled struct {
	Grown  bool
	Notice string
	Cost   time.Duration
}

// A Remark is a sentence for the user, such as why a request did nothing.
type Remark string

func (Loaded) news()    {}
func (Replayed) news()  {}
func (Restarted) news() {}
func (Compared) news()  {}
func (Reloaded) news()  {}
func (Ran) news()       {}
func (Polled) news()    {}
func (Question) news()  {}
func (Remark) news()    {}

func (w *Workspace) say(text string) { w.owner.Hear(Remark(text)) }

// later does slow work that has no result, such as closing an engine.
func (w *Workspace) later(work func()) {
	w.owner.Go(func() Step {
		work()
		return nil
	})
}
