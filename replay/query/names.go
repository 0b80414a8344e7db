package query

import (
	"maps"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/workspace/playback"
	"github.com/hooktui/hooktui/sessions"
)

var (
	keys     = [...]string{"event", "tool", "file", "hook", "outcome", "reason"}
	outcomes = [...]string{
		"fired", "blocked", "asked", "passed", "skipped", "unknown", "error", "clipped", "disagrees",
		"recorded", "silent",
	}
	// nicknames are the words by which the timeline shows events.
	nicknames = [...][2]string{
		{"pre", sessions.PreToolUse}, {"post", sessions.PostToolUse}, {"fail", sessions.PostToolUseFailure},
		{"ask", sessions.PermissionRequest}, {"prompt", sessions.UserPromptSubmit},
	}
)

// Names are what a query can name in one session.
type Names struct {
	tools []string
	hooks []*replay.Hook
}

// NamesOf gathers the names of a session's tools and of the hooks.
func NamesOf(s *sessions.Session, hooks []*replay.Hook) Names {
	tools := map[string]bool{}
	for _, ev := range s.Events() {
		if ev.Tool != "" {
			tools[ev.Tool] = true
		}
	}
	for _, call := range s.Unhooked() {
		tools[call.Tool] = true
	}
	return Names{slices.Sorted(maps.Keys(tools)), hooks}
}

// values lists what a key takes. It is empty for a key that takes any text.
func (n Names) values(key string) []string {
	switch key {
	case "event":
		return sessions.AllEventNames()
	case "tool":
		return n.tools
	case "hook":
		names := make([]string, len(n.hooks))
		for i, hook := range n.hooks {
			names[i] = hook.Name
		}
		return names
	case "outcome":
		return outcomes[:]
	case "reason":
		return playback.Reasons()
	}
	return nil
}

// pick resolves a value to the name that equals it, or else to the names in which it starts a word. For example,
// "edits" picks the hook review_edits.
func (n Names) pick(key, value string) []string {
	for _, nickname := range nicknames {
		if key == "event" && strings.EqualFold(value, nickname[0]) {
			return []string{nickname[1]}
		}
	}
	names := n.starting(key, value)
	whole := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.EqualFold(name, value) })
	if len(whole) > 0 {
		return whole
	}
	return names
}

func (n Names) starting(key, value string) (names []string) {
	value = strings.ToLower(value)
	for _, name := range n.values(key) {
		lower := strings.ToLower(name)
		for i := range len(lower) {
			if (i == 0 || strings.IndexByte("_-.:/ ", lower[i-1]) >= 0) && strings.HasPrefix(lower[i:], value) {
				names = append(names, name)
				break
			}
		}
	}
	return names
}

// Complete lists the keys or values that could stand for the last part of a query, and gives the query up to that part.
func (n Names) Complete(query string) (head string, choices []string) {
	if strings.Count(query, `"`)%2 == 1 {
		return query, nil
	}
	word := strings.TrimPrefix(query[strings.LastIndexByte(query, ' ')+1:], "!")
	key, value, keyed := strings.Cut(word, ":")
	if keyed {
		word = value[strings.LastIndexByte(value, ',')+1:]
		for _, name := range n.starting(strings.ToLower(key), word) {
			if strings.ContainsAny(name, " ,") {
				name = `"` + name + `"`
			}
			choices = append(choices, name)
		}
	}
	for _, key := range keys {
		if !keyed && strings.HasPrefix(key, strings.ToLower(word)) {
			choices = append(choices, key+":")
		}
	}
	return strings.TrimSuffix(query, word), choices
}
