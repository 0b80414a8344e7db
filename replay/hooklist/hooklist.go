// Package hooklist is what `hooktui hooks` prints: each hook, and what is wrong with it.
package hooklist

import (
	"slices"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/lint"
	"github.com/hooktui/hooktui/sessions"
)

// Listing is a set of hooks, and what is wrong with them.
type Listing struct {
	// Problems are those of files and entries that became no hook.
	Problems  []replay.Problem
	NotLoaded []NotLoaded

	hooks      []listed
	unrecorded []string
	notes      []string // about all the hooks of one kind
}

// listed is a hook with all its problems.
type listed struct {
	Hook     *replay.Hook
	Problems []replay.Problem
}

// NotLoaded is a file or folder of hooks that was left alone. Why is a sentence that says what would load it.
type NotLoaded struct {
	Path string `json:"path"`
	Why  string `json:"why"`
}

// Of checks the hooks, under that value of [replay.Options.Upstream].
func Of(hooks []*replay.Hook, upstream string) Listing {
	l := Listing{unrecorded: unrecorded(hooks)}
	if replay.Release(hooks, upstream) != "" {
		l.notes = append(l.notes, "captain-hook lets a call go ahead and tells nobody when a hook raises or its model gives no verdict.")
	}
	for _, h := range hooks {
		l.hooks = append(l.hooks, listed{h, lint.CheckUnder(h, upstream)})
	}
	return l
}

// unrecorded lists the events that the hooks listen to and that transcripts never or seldom show. Nothing is wrong
// with such a hook, but a replay has little to say about it.
func unrecorded(hooks []*replay.Hook) []string {
	scarce := []string{sessions.Notification, sessions.PermissionRequest, sessions.SessionEnd}
	var names []string
	for _, h := range hooks {
		if slices.ContainsFunc(h.Problems, func(p replay.Problem) bool { return p.Dead }) {
			continue // its event may be no event at all
		}
		for _, name := range h.Events {
			if slices.Contains(scarce, name) || !slices.Contains(sessions.EventNames(), name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Tally counts the dead and the doubtful: each hook once, and each problem that belongs to no hook.
func (l Listing) Tally() (dead, doubtful int) {
	count := map[string]int{}
	for _, h := range l.hooks {
		count[health(h.Problems...)]++
	}
	for _, p := range l.Problems {
		count[health(p)]++
	}
	return count["dead"], count["doubtful"]
}

func health(problems ...replay.Problem) string {
	switch {
	case slices.ContainsFunc(problems, func(p replay.Problem) bool { return p.Dead }):
		return "dead"
	case len(problems) > 0:
		return "doubtful"
	}
	return "ok"
}
