package core

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// extraHint says how to see an extra event that the session was opened without.
const extraHint = "without --all-events, such an event is shown only where a hook listens to it or a run is recorded"

// At is the event with that id, or nil.
func (s *Session) At(id EventID) *Event {
	events := s.contents.Events
	i, found := slices.BinarySearchFunc(events, id, func(e *Event, id EventID) int { return e.ID().Compare(id) })
	if !found {
		return nil
	}
	return events[i]
}

// Find is the event that ref names: a number such as 12 or 12.1, a tool_use_id (its PreToolUse), or NAME:N for the Nth
// event of that name, as in Stop:2 and Stop:last.
func (s *Session) Find(ref string) (*Event, error) {
	ref, events := strings.TrimSpace(ref), s.contents.Events
	if s.alias != (EventID{}) && ref != "" && (ref == s.alias.String() || ref == events[0].ToolUseID) {
		return events[0], nil
	}
	if strings.EqualFold(ref, "last") {
		return nth(events, ref, "event")
	}
	if _, err := strconv.Atoi(ref); err == nil || errors.Is(err, strconv.ErrRange) {
		return nth(s.only(func(e *Event) bool { return e.Sub == 0 }), ref, "event")
	}
	if id, ok := parseSubID(ref); ok {
		if e := s.At(id); e != nil {
			return e, nil
		}
		return nil, fmt.Errorf("there is no event %s%s", id, s.hint(ExtraEventNames()...))
	}
	for _, e := range events {
		if ref != "" && e.Name == PreToolUse && e.ToolUseID == ref {
			return e, nil
		}
	}
	for _, c := range s.contents.Unhooked {
		if ref != "" && c.ToolUseID == ref {
			return nil, fmt.Errorf("the %s call %s fired no hook: %s", c.Tool, ref, c.Why)
		}
	}
	return s.findByName(ref)
}

func (s *Session) findByName(ref string) (*Event, error) {
	names := AllEventNames()
	name, which, counted := strings.Cut(ref, ":")
	known := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
	switch {
	case known < 0 && counted:
		return nil, fmt.Errorf("no event is called %q: the names are %s", name, strings.Join(names, ", "))
	case known < 0:
		return nil, fmt.Errorf("no event or tool_use_id %q in this session: "+
			"give a number from 1 to %d, a tool_use_id, or NAME:N as in Stop:2 or Stop:last", ref, s.LastNumber())
	}
	name = names[known]
	switch hint := s.hint(name); {
	case !counted:
		return nil, fmt.Errorf("say which %s: %[1]s:1 is the first and %[1]s:last the last", name)
	case hint != "": // counting those that happen to be shown would give another event than it does with the flag
		return nil, fmt.Errorf("the %s events cannot be counted%s", name, hint)
	}
	return nth(s.only(func(e *Event) bool { return e.Name == name }), which, name+" event")
}

// LastNumber is the highest number that an event has, or 0.
func (s *Session) LastNumber() int {
	if events := s.contents.Events; len(events) > 0 {
		return events[len(events)-1].Number
	}
	return 0
}

// hint is a clause for an error if the session lacks any of these kinds of event, and else "".
func (s *Session) hint(names ...string) string {
	if slices.ContainsFunc(names, s.Lacks) {
		return ": " + extraHint
	}
	return ""
}

// Lacks reports whether name is a kind of extra event that the session was not opened with.
func (s *Session) Lacks(name string) bool {
	return IsExtra(name) && s.alias == EventID{} && (s.extra == nil || !s.extra(name))
}

func (s *Session) only(keep func(*Event) bool) []*Event {
	return slices.DeleteFunc(slices.Clone(s.contents.Events), func(e *Event) bool { return !keep(e) })
}

func nth(events []*Event, which, what string) (*Event, error) {
	n, _ := strconv.Atoi(which)
	switch {
	case len(events) == 0:
		return nil, fmt.Errorf("this session has no %s", what)
	case strings.EqualFold(which, "last"):
		return events[len(events)-1], nil
	case n < 1 || n > len(events):
		return nil, fmt.Errorf("there is no %s %q: give a number from 1 to %d, or last", what, which, len(events))
	}
	return events[n-1], nil
}
