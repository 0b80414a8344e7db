package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/watch"
)

// BrokenError is the error of a reload for hook files with mistakes in them.
type BrokenError struct {
	Problems []replay.Problem
	// Files are those that the failed load read: a change to any of them may mend it.
	Files []string
}

func (e *BrokenError) Error() string {
	var lines []string
	for _, p := range e.Problems {
		lines = append(lines, fmt.Sprintf("%s: %s", p.Source, p.Cause))
	}
	return strings.Join(lines, "\n")
}

// A reloader is the state of loading the hooks again.
type reloader struct {
	watcher *watch.Watcher // nil unless files are being watched
	loading bool
	again   bool      // a file was saved while the hooks were loading
	broken  error     // why the last load failed
	first   questions // those of [Config.Complete]
}

func (r *reloader) brokenPython() bool {
	isPython := func(p replay.Problem) bool { return strings.HasSuffix(p.Source.File, ".py") }
	broken, ok := errors.AsType[*BrokenError](r.broken)
	return ok && slices.ContainsFunc(broken.Problems, isPython)
}

func (r *reloader) close() {
	r.first.close()
	if r.watcher != nil {
		r.watcher.Close()
	}
}

// Reloading reports whether the hooks are being loaded again.
func (w *Workspace) Reloading() bool { return w.reloader.loading }

// Broken is why the last reload failed, or nil. The replay goes on with the hooks as they were.
func (w *Workspace) Broken() error { return w.reloader.broken }

// Watching reports whether saving a hook file reloads the hooks.
func (w *Workspace) Watching() bool { return w.reloader.watcher != nil }

const unwatched = "Saves may go unnoticed, so reload with R: "

// Watch reloads the hooks from now on, whenever one of their files is saved.
func (w *Workspace) Watch() {
	if w.hooks.Reload == nil || len(w.hooks.Files) == 0 {
		return
	}
	watcher, err := watch.New()
	if err != nil {
		w.say(unwatched + err.Error())
		return
	}
	w.reloader.watcher = watcher
	w.watchFiles(w.hooks.Files)
	w.awaitSave()
}

func (w *Workspace) watchFiles(files []string) { w.watchListed(func() []string { return files }) }

// watchListed calls list in a task, since it may have to read folders.
func (w *Workspace) watchListed(list func() []string) {
	watcher := w.reloader.watcher
	if watcher == nil {
		return
	}
	w.owner.Go(func() Step {
		if err := watcher.Add(list()...); err != nil {
			return func() { w.say(unwatched + err.Error()) }
		}
		return nil
	})
}

func (w *Workspace) awaitSave() {
	watcher := w.reloader.watcher
	w.owner.Go(func() Step {
		if !watcher.Wait() {
			return nil
		}
		return func() {
			w.Reload()
			w.awaitSave()
		}
	})
}

// Reload loads the hooks again, one load at a time, and replays the session with them. The owner hears [Reloaded].
func (w *Workspace) Reload() {
	r, load, session := &w.reloader, w.hooks.Reload, w.session
	switch {
	case load == nil:
		w.say("These hooks come from no file, so there is nothing to load again")
		return
	case r.loading || w.run == nil:
		r.again = true
		return
	}
	r.loading, r.again = true, false
	w.owner.Go(func() Step {
		var notices []string
		set, err := load()
		if err == nil {
			set = set.fitted(session)
			notices = set.notices(session)
		}
		return func() { w.reloaded(set, notices, err) }
	})
}

func (w *Workspace) reloaded(set *HookSet, notices []string, err error) {
	r := &w.reloader
	r.loading = false
	if r.again { // this load is out of date already
		w.Reload()
		w.later(baseline{hooks: set}.release)
		return
	}
	r.broken = err
	w.owner.Hear(Reloaded{})
	if broken, ok := errors.AsType[*BrokenError](err); ok {
		w.watchFiles(broken.Files)
	}
	if err != nil {
		return
	}
	if w.hooks.Pending && w.config.Complete != nil {
		w.complete(set, notices)
	} else {
		w.adopt(set, notices, nil)
	}
}

// complete adopts the first set that has all the hooks, once the options that name them are known.
func (w *Workspace) complete(set *HookSet, notices []string) {
	r, session := &w.reloader, w.session
	ctx, cancel := context.WithCancel(context.Background())
	r.loading = true
	if w.choices.given.Verdicts.Default == replay.VerdictsAsk {
		r.first.cancel = cancel
	}
	w.owner.Go(func() Step {
		defer cancel()
		r.first.working.Lock()
		defer r.first.working.Unlock()
		o, more, err := w.config.Complete(ctx, session, set.Hooks)
		return func() {
			r.loading, r.first.cancel = false, nil
			if err != nil {
				_ = set.close() // err is the one to tell
				w.owner.Hear(Loaded{err})
				return
			}
			w.adopt(set, append(notices, more...), &o.Verdicts)
			if r.again {
				w.Reload()
			}
		}
	})
}

// adopt replays the session with a new set. Any verdicts are about its hooks, and join the choices.
func (w *Workspace) adopt(set *HookSet, notices []string, verdicts *replay.Verdicts) {
	w.dropJob()
	retired := w.hooks
	w.hooks, w.notices = set, notices
	if names := w.lacking(); len(names) > 0 && !w.CanGrow() {
		w.notices = append(w.notices, "this session cannot be read again; start anew to see its "+names[0]+" events")
	}
	w.choices.rename(retired.Hooks, set.Hooks)
	if verdicts != nil {
		w.choices.join(*verdicts)
	}
	w.watchFiles(set.Files)
	if retired.Pending {
		w.restart("", retired)
	} else {
		w.restart("Reloaded", retired)
	}
}
