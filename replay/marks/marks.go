// Package marks keeps a person's judgements of where a hook should fire, and grades a replay against them.
package marks

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/sessions"
)

// The values of [Mark.Should].
const (
	Fire = "fire"
	Pass = "pass"
)

// Mark says what one hook should do at one event.
type Mark struct {
	Hook   Hook   `json:"hook"`
	Should string `json:"should"`
	// Transcript is the session's file. Event is the number that the event had, which only people go by.
	Transcript string `json:"transcript"`
	Event      string `json:"event"`
	Place      Place  `json:"at"`
}

// Hook names a hook. A name that is a hash of the prompt changes with each edit, so the hook is also known as the Nth
// of its kind in its file.
type Hook struct {
	Name string `json:"name"`
	File string `json:"file,omitempty"`
	Kind string `json:"kind,omitempty"`
	Nth  int    `json:"nth,omitempty"`
}

// Place identifies an event even after its number has changed, as it does when a subagent's file comes late.
type Place struct {
	Session   string `json:"session"`
	Name      string `json:"name"`
	ToolUseID string `json:"tool_use_id,omitempty"`
	// Agent and Line are for an event that has no call.
	Agent string `json:"agent,omitempty"`
	Line  int    `json:"line,omitempty"`
}

// PlaceOf is the place of a session's event.
func PlaceOf(s *sessions.Session, ev *sessions.Event) Place {
	p := Place{Session: cmp.Or(s.ID(), filepath.Base(s.Path())), Name: ev.Name, ToolUseID: ev.ToolUseID}
	if p.ToolUseID == "" {
		p.Agent, p.Line = ev.AgentID, ev.Line
	}
	return p
}

// New makes a mark for h, which is one of the hooks.
func New(s *sessions.Session, ev *sessions.Event, hooks []*replay.Hook, h *replay.Hook, should string) (Mark, error) {
	if s.Path() == "" {
		return Mark{}, errors.New("a mark needs a transcript that is a file, to be checked again later")
	}
	name := Hook{Name: h.Name, File: filepath.Base(h.Source.File), Kind: h.Kind}
	name.Nth = slices.Index(name.alike(hooks), h) + 1
	path, err := filepath.Abs(s.Path())
	return Mark{name, should, path, ev.ID().String(), PlaceOf(s, ev)}, err
}

// alike are the hooks of this kind in this file.
func (name Hook) alike(hooks []*replay.Hook) []*replay.Hook {
	return slices.DeleteFunc(slices.Clone(hooks), func(h *replay.Hook) bool {
		return h.Kind != name.Kind || filepath.Base(h.Source.File) != name.File
	})
}

var hashed = regexp.MustCompile(`_[0-9a-f]{8}$`)

// In returns the hook that the name stands for, or nil.
func (name Hook) In(hooks []*replay.Hook) *replay.Hook {
	if i := slices.IndexFunc(hooks, func(h *replay.Hook) bool { return h.Name == name.Name }); i >= 0 {
		return hooks[i]
	}
	alike := name.alike(hooks)
	if !hashed.MatchString(name.Name) || name.Nth < 1 || name.Nth > len(alike) {
		return nil
	}
	return alike[name.Nth-1]
}

// inRenamedFile is [Hook.In] for a version whose one file has another name, as old.yaml has beside new.yaml. The name
// must stand for a hook of the other version.
func (name Hook) inRenamedFile(hooks, other []*replay.Hook) *replay.Hook {
	if len(hooks) == 0 || name.In(other) == nil ||
		slices.ContainsFunc(hooks, func(h *replay.Hook) bool { return h.Source.File != hooks[0].Source.File }) {
		return nil
	}
	name.File = filepath.Base(hooks[0].Source.File)
	if _, own, derived := strings.Cut(name.Name, ":"); derived {
		name.Name = strings.TrimSuffix(name.File, filepath.Ext(name.File)) + ":" + own
	}
	return name.In(hooks)
}

// Find is the index of the mark that a hook has at a place, or -1.
func Find(all []Mark, at Place, hooks []*replay.Hook, h *replay.Hook) int {
	return slices.IndexFunc(all, func(m Mark) bool { return m.Place == at && m.Hook.In(hooks) == h })
}

// Transcripts lists the files that the marks are about, each once.
func Transcripts(all []Mark) (paths []string) {
	for _, m := range all {
		if !slices.Contains(paths, m.Transcript) {
			paths = append(paths, m.Transcript)
		}
	}
	return paths
}
